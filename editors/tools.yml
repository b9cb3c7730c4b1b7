name: hivec-editors
channels: [conda-forge, nodefaults]
dependencies:
  - nvim=0.12.2
  - selene=0.29.0
  - stylua=2.5.2
