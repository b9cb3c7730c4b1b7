hivec_library(USES Basic Java AST Parse Vector Iceberg Functions Metastore Sema Plan Explain)
