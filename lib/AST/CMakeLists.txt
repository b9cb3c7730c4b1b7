hivec_library(AST USES Basic)
