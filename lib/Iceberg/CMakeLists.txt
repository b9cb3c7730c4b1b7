find_package(simdjson CONFIG REQUIRED)

hivec_library(USES Basic Java Vector IO Storage LINK simdjson::simdjson)
