hivec_library(Basic)
