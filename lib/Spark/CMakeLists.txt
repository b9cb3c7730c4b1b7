hivec_library(USES Basic Java AST Parse Vector IO Storage Iceberg Jvm Metastore Warehouse Sema Exec Emit Driver)

# The program that runs under spark-submit is compiled in, as a string literal.
file(READ spark_driver.py spark_driver)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS spark_driver.py)
file(CONFIGURE OUTPUT SparkDriver.inc @ONLY CONTENT [[R"python(@spark_driver@)python"]])
target_include_directories(hivecSpark PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
