hivec_library(USES Basic Parse IO Driver Project Assist LINK LLVMSupportLSP)
