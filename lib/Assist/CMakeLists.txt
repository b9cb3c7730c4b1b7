hivec_library(USES Basic AST Parse IO Storage Functions Metastore Warehouse Sema Explain Emit Driver Jobs Project)
