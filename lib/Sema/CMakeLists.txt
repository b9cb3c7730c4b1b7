hivec_library(USES Basic AST Parse Vector IO Storage Functions Metastore)
