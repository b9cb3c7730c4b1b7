hivec_library(USES Basic Java AST Parse Vector IO Functions Jvm Metastore Warehouse Sema Auth Explain Exec DDL Emit)
