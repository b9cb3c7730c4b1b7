find_package(yaml-cpp CONFIG REQUIRED)

hivec_library(USES Basic IO Storage Iceberg MODULES Sql LINK yaml-cpp::yaml-cpp)

find_path(LIBPQ_INCLUDE_DIR libpq-fe.h PATH_SUFFIXES postgresql REQUIRED)
find_library(LIBPQ_LIBRARY pq REQUIRED)
find_path(MARIADB_INCLUDE_DIR mysql.h PATH_SUFFIXES mariadb REQUIRED)
find_library(MARIADB_LIBRARY mariadb PATH_SUFFIXES mariadb REQUIRED)
hivec_module(MetastoreSql OF hivecMetastore FOLDER Sql LINK ${LIBPQ_LIBRARY} ${MARIADB_LIBRARY})
target_include_directories(hivecMetastoreSql SYSTEM PRIVATE ${LIBPQ_INCLUDE_DIR} ${MARIADB_INCLUDE_DIR})
