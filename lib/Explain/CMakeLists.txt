hivec_library(USES Basic Vector Storage Metastore Warehouse Sema Plan)
