find_package(yaml-cpp CONFIG REQUIRED)

hivec_library(USES Basic IO Storage LINK yaml-cpp::yaml-cpp)
