hivec_library(Driver USES Exec Emit)
