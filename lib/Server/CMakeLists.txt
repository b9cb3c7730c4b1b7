find_package(OpenSSL REQUIRED)

hivec_thrift(hivecQueryProtocol HiveServer2.thrift Queries)

# The web page is compiled in, as a string literal.
file(READ web/index.html page)
file(READ web/page.css style)
file(READ web/page.js script)
file(READ web/session.js session)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS web/index.html web/page.css web/page.js
             web/session.js)
file(CONFIGURE OUTPUT generated/WebAssets.inc @ONLY CONTENT [[
{"/", "text/html", R"asset(@page@)asset"},
{"/page.css", "text/css", R"asset(@style@)asset"},
{"/page.js", "text/javascript", R"asset(@script@)asset"},
{"/session.js", "text/javascript", R"asset(@session@)asset"},
]])

hivec_library(USES Basic Java AST Parse Vector IO Storage Iceberg Metastore Metastore/Thrift Warehouse Sema Auth Exec
  DDL Driver Project
  LINK hivecQueryProtocol OpenSSL::SSL)
