hivec_library(Emit USES Plan)
