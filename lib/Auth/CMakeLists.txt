hivec_library(USES Basic AST Metastore Warehouse Sema Exec)
