hivec_library(USES Basic Java Vector IO Storage Functions LINK ${CMAKE_DL_LIBS})

# The bridge's Java sources are compiled in as string literals, so that building hivec needs no JDK.
file(GLOB bridge_files CONFIGURE_DEPENDS bridge/*.java)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${bridge_files})
foreach(bridge_file IN LISTS bridge_files)
  cmake_path(GET bridge_file FILENAME name)
  file(READ ${bridge_file} text)
  string(APPEND bridge_sources "{\"${name}\", R\"java(${text})java\"},\n")
endforeach()
file(CONFIGURE OUTPUT BridgeSources.inc @ONLY CONTENT "@bridge_sources@")
target_include_directories(hivecJvm PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
