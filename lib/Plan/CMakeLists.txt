hivec_library(Plan USES Sema)
