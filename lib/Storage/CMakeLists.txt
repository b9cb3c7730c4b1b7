find_package(hwy CONFIG REQUIRED)
find_package(simdjson CONFIG REQUIRED)
find_package(Snappy CONFIG REQUIRED)

hivec_library(USES Basic Java Vector IO MODULES Orc Parquet LINK hwy::hwy simdjson::simdjson)

find_library(ORC_LIBRARY orc REQUIRED)
find_library(PARQUET_LIBRARY parquet REQUIRED)
find_library(DEFLATE_LIBRARY deflate REQUIRED)
hivec_module(Orc OF hivecStorage FOLDER Orc
  LINK ${ORC_LIBRARY} ${DEFLATE_LIBRARY} ${LZ4_LIBRARY} Snappy::snappy zstd::libzstd_shared)
target_compile_definitions(hivecOrc PRIVATE HIVEC_VERSION="${PROJECT_VERSION}")
hivec_module(Parquet OF hivecStorage FOLDER Parquet LINK ${PARQUET_LIBRARY} ${ARROW_LIBRARY})
target_compile_definitions(hivecParquet PRIVATE HIVEC_VERSION="${PROJECT_VERSION}")
