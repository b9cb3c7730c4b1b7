hivec_library(USES Basic Java)
