name: hivec-clients
channels: [conda-forge, nodefaults]
dependencies:
  - python=3.11
  - impyla=0.21.0
  - pyhive=0.7.0
  - sqlalchemy=2.0
