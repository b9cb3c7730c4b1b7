hivec_library(Storage USES Vector)
