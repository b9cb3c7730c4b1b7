find_package(simdjson CONFIG REQUIRED)
find_library(PCRE2_LIBRARY pcre2-8 REQUIRED)

hivec_library(USES Basic LINK Iconv::Iconv simdjson::simdjson ${PCRE2_LIBRARY})
