hivec_library(USES Basic Java Vector IO Storage Iceberg Jvm Metastore)
