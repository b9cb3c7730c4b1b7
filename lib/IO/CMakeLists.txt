find_package(BZip2 REQUIRED)
find_library(ZLIB_NG_LIBRARY z-ng REQUIRED)
find_package(Snappy CONFIG REQUIRED)
find_library(LZ4_LIBRARY lz4 REQUIRED)
find_library(ARROW_LIBRARY arrow REQUIRED)

hivec_library(USES Basic Java MODULES S3
  LINK BZip2::BZip2 ${ZLIB_NG_LIBRARY} Snappy::snappy zstd::libzstd_shared ${CMAKE_DL_LIBS} ${LZ4_LIBRARY})
set_source_files_properties(Modules.cpp PROPERTIES COMPILE_DEFINITIONS HIVEC_MODULE_DIR="${HIVEC_MODULE_DIR}")

# Modules call back into whichever program loads them. Other libraries' symbols stay private.
target_link_options(hivecIO INTERFACE
  LINKER:--export-dynamic-symbol=_Z*N5hivec*,--export-dynamic-symbol=_ZNK5hivec*)

hivec_module(S3 OF hivecIO FOLDER S3 LINK ${ARROW_LIBRARY})
