find_package(hwy CONFIG REQUIRED)
find_package(OpenSSL REQUIRED COMPONENTS Crypto)
find_package(pugixml CONFIG REQUIRED)
find_package(simdjson CONFIG REQUIRED)

hivec_library(USES Basic IO Java Vector LINK hwy::hwy OpenSSL::Crypto pugixml::pugixml simdjson::simdjson)
