hivec_library(Metastore USES Storage)
