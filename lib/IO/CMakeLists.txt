find_package(BZip2 REQUIRED)
find_package(ZLIB REQUIRED)
find_package(Snappy CONFIG REQUIRED)
find_library(LZ4_LIBRARY lz4 REQUIRED)

hivec_library(USES Basic Java LINK BZip2::BZip2 ZLIB::ZLIB Snappy::snappy zstd::libzstd_shared ${LZ4_LIBRARY})
