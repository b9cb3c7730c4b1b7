hivec_library(USES Basic AST Parse Vector IO Functions Metastore Warehouse Sema Auth Explain Exec Emit)
