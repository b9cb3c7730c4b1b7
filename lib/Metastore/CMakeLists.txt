find_package(yaml-cpp CONFIG REQUIRED)

hivec_library(Metastore USES Storage LINK yaml-cpp::yaml-cpp)
