find_package(GTest CONFIG REQUIRED)

# One GoogleTest program for each folder under unit/, which is named after the library it tests.
add_custom_target(unit-tests)
file(GLOB_RECURSE unit_sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} unit/*.cpp)
foreach(layer IN LISTS HIVEC_LAYERS)
  set(sources ${unit_sources})
  list(FILTER sources INCLUDE REGEX "^unit/${layer}/")
  if(sources)
    add_executable(${layer}Tests EXCLUDE_FROM_ALL ${sources})
    hivec_use_options(${layer}Tests)
    target_link_libraries(${layer}Tests PRIVATE hivec${layer} GTest::gtest_main)
    set_target_properties(${layer}Tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/unit)
    add_dependencies(unit-tests ${layer}Tests)
  endif()
endforeach()

configure_file(lit.site.cfg.py.in lit.site.cfg.py @ONLY)

option(HIVEC_FUZZ "Configure the libFuzzer targets" OFF)
if(HIVEC_FUZZ)
  add_subdirectory(fuzz)
endif()
