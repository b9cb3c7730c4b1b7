format_version: 1
sequences:
  databases: 11
  tables: 16
  partitions: 6
  storage_descriptors: 21
