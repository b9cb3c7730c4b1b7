name: hivec-pyiceberg
channels: [conda-forge, nodefaults]
dependencies:
  - python=3.13
  - pyiceberg=0.11.1
  - pyarrow=25.0.0
  - sqlalchemy=2.1.4
  - thrift=0.20.0
