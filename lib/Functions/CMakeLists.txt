find_package(OpenSSL REQUIRED COMPONENTS Crypto)
find_package(pugixml CONFIG REQUIRED)
find_package(simdjson CONFIG REQUIRED)
find_library(PCRE2_LIBRARY pcre2-8 REQUIRED)
find_library(UTF8PROC_LIBRARY utf8proc REQUIRED)

hivec_library(Functions USES Vector
  LINK OpenSSL::Crypto pugixml::pugixml simdjson::simdjson Iconv::Iconv ${PCRE2_LIBRARY}
    ${UTF8PROC_LIBRARY})
