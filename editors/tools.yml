name: hivec-editors
channels: [conda-forge, nodefaults]
dependencies:
  - nodejs=24.16.0
  - nvim=0.12.2
  - selene=0.29.0
  - stylua=2.5.2
