hivec_library(Vector USES Basic)
