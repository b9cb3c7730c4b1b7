hivec_library(USES Basic)
