hivec_library(Basic LINK ${CMAKE_DL_LIBS})
