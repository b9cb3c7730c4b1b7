find_package(yaml-cpp CONFIG REQUIRED)
find_package(pugixml CONFIG REQUIRED)
find_library(EDIT_LIBRARY edit REQUIRED)

hivec_library(Driver USES Exec Emit LINK yaml-cpp::yaml-cpp pugixml::pugixml ${EDIT_LIBRARY})
set_source_files_properties(CLI/CommandLine.cpp PROPERTIES COMPILE_DEFINITIONS
  HIVEC_VERSION="${PROJECT_VERSION}")
