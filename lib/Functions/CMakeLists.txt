hivec_library(Functions USES Vector)
