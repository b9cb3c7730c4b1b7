find_program(THRIFT_COMPILER thrift REQUIRED)
find_library(THRIFT_LIBRARY thrift REQUIRED)
find_package(OpenSSL REQUIRED)

set(generated_dir ${CMAKE_CURRENT_BINARY_DIR}/generated)
file(MAKE_DIRECTORY ${generated_dir})
foreach(pair HiveServer2/Queries HiveMetastore/Catalog)
  cmake_path(GET pair PARENT_PATH protocol)
  cmake_path(GET pair FILENAME service)
  set(outputs ${generated_dir}/${protocol}_types.cpp ${generated_dir}/${service}.cpp)
  add_custom_command(OUTPUT ${outputs} DEPENDS thrift/${protocol}.thrift
    COMMAND ${THRIFT_COMPILER} -nowarn --gen cpp:no_skeleton,no_default_operators -out ${generated_dir}
            ${CMAKE_CURRENT_SOURCE_DIR}/thrift/${protocol}.thrift)
  list(APPEND generated ${outputs})
endforeach()
add_library(hivecProtocols STATIC ${generated})
target_include_directories(hivecProtocols SYSTEM PUBLIC ${generated_dir} ${LLVM_INCLUDE_DIRS})
target_compile_options(hivecProtocols PRIVATE -w -O0 -ffunction-sections) # Large, and never hot.
target_link_libraries(hivecProtocols PUBLIC ${THRIFT_LIBRARY})

# The web page is compiled in, as a string literal.
file(READ web/index.html page)
file(READ web/page.css style)
file(READ web/page.js script)
file(READ web/session.js session)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS web/index.html web/page.css web/page.js
             web/session.js)
file(CONFIGURE OUTPUT ${generated_dir}/WebAssets.inc @ONLY CONTENT [[
{"/", "text/html", R"asset(@page@)asset"},
{"/page.css", "text/css", R"asset(@style@)asset"},
{"/page.js", "text/javascript", R"asset(@script@)asset"},
{"/session.js", "text/javascript", R"asset(@session@)asset"},
]])

hivec_library(Server USES Driver Protocols LINK OpenSSL::Crypto)
