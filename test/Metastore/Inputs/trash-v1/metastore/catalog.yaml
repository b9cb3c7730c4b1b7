format_version: 1
sequences:
  databases: 6
  tables: 6
  partitions: 6
  storage_descriptors: 6
