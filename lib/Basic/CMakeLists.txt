hivec_library(LINK ${CMAKE_DL_LIBS})
set_source_files_properties(Version.cpp PROPERTIES COMPILE_DEFINITIONS HIVEC_VERSION="${PROJECT_VERSION}")
