hivec_library(USES Basic Java AST Parse Vector IO Storage Iceberg Metastore Warehouse Sema Auth Plan Exec)
