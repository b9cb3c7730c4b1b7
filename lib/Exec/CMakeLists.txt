hivec_library(USES Basic Java Vector IO Storage Iceberg Functions Metastore Warehouse Sema Plan)
