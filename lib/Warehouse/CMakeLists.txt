hivec_library(USES Basic IO Storage Metastore)
