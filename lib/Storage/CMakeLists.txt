find_package(hwy CONFIG REQUIRED)
find_package(simdjson CONFIG REQUIRED)

hivec_library(USES Basic Java Vector IO MODULES Orc Parquet LINK hwy::hwy simdjson::simdjson ${CMAKE_DL_LIBS})

# Relative to the parent of a program's folder, both in the build tree and once installed.
set(module_dir lib/hivec)
set_source_files_properties(Module.cpp PROPERTIES COMPILE_DEFINITIONS HIVEC_MODULE_DIR="${module_dir}")

# Modules call back into whichever program loads them. Other libraries' symbols stay private.
target_link_options(hivecStorage INTERFACE
  LINKER:--export-dynamic-symbol=_Z*N5hivec*,--export-dynamic-symbol=_ZNK5hivec*)

function(hivec_module name)
  file(GLOB files CONFIGURE_DEPENDS ${name}/*.cpp)
  add_library(hivec${name} MODULE ${files})
  target_link_libraries(hivec${name} PRIVATE hivecOptions ${ARGN})
  target_link_options(hivec${name} PRIVATE LINKER:--exclude-libs,ALL,-Bsymbolic-functions)
  set_target_properties(hivec${name} PROPERTIES PREFIX "" OUTPUT_NAME ${name}
    VISIBILITY_INLINES_HIDDEN ON LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/${module_dir})
  # Clang would refuse a header that was precompiled for programs.
  target_compile_options(hivec${name} PRIVATE "$<$<CXX_COMPILER_ID:Clang>:SHELL:-Xclang -fno-validate-pch>")
  add_dependencies(hivecStorage hivec${name})
  install(TARGETS hivec${name} DESTINATION ${module_dir})
endfunction()

find_library(ORC_LIBRARY orc REQUIRED)
find_library(ARROW_LIBRARY arrow REQUIRED)
find_library(PARQUET_LIBRARY parquet REQUIRED)
hivec_module(Orc ${ORC_LIBRARY})
hivec_module(Parquet ${PARQUET_LIBRARY} ${ARROW_LIBRARY})
target_compile_definitions(hivecParquet PRIVATE HIVEC_VERSION="${PROJECT_VERSION}")
