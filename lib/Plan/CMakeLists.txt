hivec_library(USES Basic Vector Storage Iceberg Functions Metastore Sema)
