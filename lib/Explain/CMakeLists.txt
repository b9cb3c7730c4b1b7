hivec_library(USES Basic Vector Storage Metastore Sema Plan)
