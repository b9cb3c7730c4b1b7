hivec_library(USES Basic Java Parse Vector IO Storage Metastore Warehouse Sema Auth Exec)
