hivec_library(Exec USES Plan)
