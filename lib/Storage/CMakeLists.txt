find_package(BZip2 REQUIRED)
find_package(Iconv REQUIRED)
find_package(ZLIB REQUIRED)
find_package(Snappy CONFIG REQUIRED)
find_package(hwy CONFIG REQUIRED)
find_package(simdjson CONFIG REQUIRED)
find_library(LZ4_LIBRARY lz4 REQUIRED)
find_library(PCRE2_LIBRARY pcre2-8 REQUIRED)

hivec_library(Storage USES Vector EXCLUDE "/Storage/(Orc|Parquet)/"
  LINK BZip2::BZip2 Iconv::Iconv ZLIB::ZLIB Snappy::snappy zstd::libzstd_shared ${LZ4_LIBRARY}
       hwy::hwy simdjson::simdjson ${PCRE2_LIBRARY} ${CMAKE_DL_LIBS})

# Relative to the parent of a program's folder, both in the build tree and once installed.
set(module_dir lib/hivec)
set_source_files_properties(Module.cpp PROPERTIES COMPILE_DEFINITIONS HIVEC_MODULE_DIR="${module_dir}")
