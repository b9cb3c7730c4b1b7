hivec_library(USES Basic Vector Storage Functions Metastore Sema)
