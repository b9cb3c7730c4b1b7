hivec_library(Sema USES Parse Functions Metastore)
