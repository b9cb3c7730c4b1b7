hivec_library(USES Basic Vector Metastore Sema Plan Explain)
