hivec_library(USES Basic Java Vector IO Storage Functions Metastore Warehouse Sema Plan)
