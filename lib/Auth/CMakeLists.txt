hivec_library(USES Basic AST Metastore Sema)
