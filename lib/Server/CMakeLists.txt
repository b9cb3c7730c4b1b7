find_package(OpenSSL REQUIRED)

hivec_thrift(hivecQueryProtocol Query/HiveServer2.thrift Queries)

# The web page is bundled with its libraries, in a copy of web/, and compiled in.
find_program(NODE node REQUIRED)
find_program(NPM npm REQUIRED)
set(page ${PROJECT_SOURCE_DIR}/web)
set(copy ${CMAKE_CURRENT_BINARY_DIR}/web)
set(keywords ${PROJECT_SOURCE_DIR}/lex/Keywords.def)
file(MAKE_DIRECTORY ${copy})
file(GLOB_RECURSE page_files CONFIGURE_DEPENDS ${page}/src/*)
add_custom_command(OUTPUT ${copy}/installed DEPENDS ${page}/package.json WORKING_DIRECTORY ${copy}
  COMMENT "Installing the web page's libraries"
  COMMAND ${CMAKE_COMMAND} -E copy ${page}/package.json .
  COMMAND ${NPM} install --omit=dev --no-package-lock --no-audit --no-fund --ignore-scripts --loglevel=error
  COMMAND ${CMAKE_COMMAND} -E touch installed)
add_custom_command(OUTPUT ${copy}/Assets.cpp DEPENDS ${copy}/installed ${page}/bundle.ts ${page_files} ${keywords}
  WORKING_DIRECTORY ${copy} COMMENT "Bundling the web page"
  COMMAND ${CMAKE_COMMAND} -E rm -rf src
  COMMAND ${CMAKE_COMMAND} -E copy_directory ${page}/src src
  COMMAND ${CMAKE_COMMAND} -E copy ${page}/bundle.ts .
  COMMAND ${NODE} bundle.ts ${keywords} Assets.cpp)
add_library(hivecPage STATIC ${copy}/Assets.cpp)
target_include_directories(hivecPage PRIVATE ${PROJECT_SOURCE_DIR}/lib)
set_target_properties(hivecPage PROPERTIES UNITY_BUILD OFF)

find_package(simdjson CONFIG REQUIRED)
hivec_library(USES Basic Java AST Parse Vector IO Storage Iceberg Metastore Metastore/Thrift Warehouse Sema Auth Exec
  DDL Emit Driver Project Assist LINK hivecQueryProtocol hivecPage OpenSSL::SSL simdjson::simdjson)
