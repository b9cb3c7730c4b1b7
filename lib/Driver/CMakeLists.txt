find_package(yaml-cpp CONFIG REQUIRED)
find_package(pugixml CONFIG REQUIRED)
find_library(EDIT_LIBRARY edit REQUIRED)

hivec_library(Driver USES Exec Emit LINK yaml-cpp::yaml-cpp pugixml::pugixml ${EDIT_LIBRARY})
set_source_files_properties(CLI/CommandLine.cpp PROPERTIES COMPILE_DEFINITIONS
  HIVEC_VERSION="${PROJECT_VERSION}")

# libedit is opened by its versioned name, when a prompt starts.
file(REAL_PATH ${EDIT_LIBRARY} edit_file)
string(REGEX MATCH "libedit\\.so\\.[0-9]+" edit_name ${edit_file})
set_source_files_properties(CLI/Prompt.cpp PROPERTIES COMPILE_DEFINITIONS HIVEC_EDIT_LIBRARY="${edit_name}")

# The program that runs under spark-submit is compiled in, as a string literal.
file(READ Spark/spark_driver.py spark_driver)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS Spark/spark_driver.py)
file(CONFIGURE OUTPUT SparkDriver.inc @ONLY CONTENT [[R"python(@spark_driver@)python"]])
set_source_files_properties(Spark/SparkProcess.cpp PROPERTIES INCLUDE_DIRECTORIES ${CMAKE_CURRENT_BINARY_DIR})
