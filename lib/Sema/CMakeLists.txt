hivec_library(USES Basic AST Parse Vector Storage Functions Metastore Warehouse)
