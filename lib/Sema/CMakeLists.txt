hivec_library(USES Basic AST Parse Vector IO Storage Iceberg Functions Metastore)
