hivec_library(Parse USES AST)
