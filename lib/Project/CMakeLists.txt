find_package(yaml-cpp CONFIG REQUIRED)
find_package(pugixml CONFIG REQUIRED)

hivec_library(USES Basic AST Parse Vector IO Storage Metastore Warehouse Emit Driver
  LINK yaml-cpp::yaml-cpp pugixml::pugixml)
