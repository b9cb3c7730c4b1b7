hivec_library(USES Basic Java AST Parse Vector IO Functions Jvm Metastore Warehouse Sema Auth Plan Explain Exec DDL Emit)
