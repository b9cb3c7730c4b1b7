hivec_library(USES Basic Java Vector IO Storage Iceberg Metastore Warehouse Sema Auth Plan Exec)
