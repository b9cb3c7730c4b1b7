name: hivec-jdk17
channels: [conda-forge, nodefaults]
dependencies:
  - openjdk=17
