cmake_minimum_required(VERSION 3.25)
project(hivec VERSION 0.1.0 LANGUAGES C CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_ADD_CUSTOM_COMMAND_DEPENDS_EXPLICIT_ONLY ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_BUILD_WITH_INSTALL_RPATH ON)
set(CMAKE_INSTALL_RPATH "$ORIGIN/../lib")
set(CMAKE_INSTALL_RPATH_USE_LINK_PATH ON)
set(CMAKE_DISABLE_FIND_PACKAGE_LibXml2 ON)
set(CMAKE_CXX_FLAGS_RELEASE "-O2")
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()

# Files are compiled in batches, which parses and optimizes the headers' templates once for each batch.
# So the names that are local to a file must differ within a library.
set(CMAKE_UNITY_BUILD ON CACHE BOOL "Compile the files of a library in batches")
set(CMAKE_UNITY_BUILD_BATCH_SIZE 12 CACHE STRING "How many files a batch has; 0 for the whole library")

option(HIVEC_WERROR "Treat compiler warnings as errors" OFF)
option(HIVEC_ASSERTIONS "Check assertions, hivec's and LLVM's" OFF)
if(NOT HIVEC_ASSERTIONS)
  add_compile_definitions(NDEBUG)
endif()
if(CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64")
  add_compile_options(-march=x86-64-v2) # Joins count bits. Wider vectors are chosen at run time.
endif()
option(HIVEC_TESTS "Configure the test suites" ON)
set(HIVEC_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")
if(HIVEC_SANITIZE)
  add_compile_options(-fsanitize=${HIVEC_SANITIZE} -fno-sanitize-recover=all -gline-tables-only)
  add_link_options(-fsanitize=${HIVEC_SANITIZE})
endif()

find_package(Threads REQUIRED)
find_package(zstd CONFIG REQUIRED) # before LLVM, which would otherwise find the system's
find_package(LLVM CONFIG REQUIRED)
find_package(fmt CONFIG REQUIRED)
find_library(Iconv_LIBRARY iconv) # Its header hides the C library's, which CMake would settle for.
if(Iconv_LIBRARY)
  set(Iconv_IS_BUILT_IN OFF)
endif()
find_package(Iconv REQUIRED)

include(cmake/Targets.cmake)

# A library names the ones that it uses, which must come before it in this list.
set(HIVEC_LAYERS Basic Java AST Parse Vector IO Storage Iceberg Functions Jvm Metastore Warehouse Sema Auth Plan Explain
    Exec DDL Emit Driver Spark Python Jinja Jobs Project Assist SchemaTools LSP CLI Server)
foreach(layer IN LISTS HIVEC_LAYERS)
  add_subdirectory(lib/${layer})
endforeach()

file(GLOB tool_lists CONFIGURE_DEPENDS tools/*/CMakeLists.txt)
foreach(tool_list IN LISTS tool_lists)
  cmake_path(GET tool_list PARENT_PATH tool_dir)
  add_subdirectory(${tool_dir})
endforeach()

if(HIVEC_TESTS)
  add_subdirectory(test)
endif()
