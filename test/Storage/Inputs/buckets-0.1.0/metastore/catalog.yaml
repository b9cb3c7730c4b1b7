format_version: 1
sequences:
  databases: 6
  tables: 6
  partitions: 1
  storage_descriptors: 6
