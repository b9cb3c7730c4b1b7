# How libraries and programs are declared.

add_library(hivecOptions INTERFACE)
target_include_directories(hivecOptions INTERFACE ${PROJECT_SOURCE_DIR}/lib)
target_include_directories(hivecOptions SYSTEM INTERFACE ${LLVM_INCLUDE_DIRS})
target_compile_options(hivecOptions INTERFACE
  -Wall -Wextra -Wno-missing-field-initializers -ffunction-sections -fdata-sections -fno-strict-aliasing
  "$<$<CXX_COMPILER_ID:Clang>:SHELL:-Xclang -fno-pch-timestamp>"
  $<$<BOOL:${HIVEC_WERROR}>:-Werror>)
target_link_options(hivecOptions INTERFACE LINKER:--as-needed,--gc-sections)
target_link_libraries(hivecOptions INTERFACE LLVMSupport fmt::fmt Threads::Threads)

# The third-party headers that nearly every file needs, compiled once. Each file still includes what it
# uses, so the build also works with CMAKE_DISABLE_PRECOMPILE_HEADERS=ON.
add_library(hivecPrecompiled OBJECT cmake/Precompiled.cpp)
target_link_libraries(hivecPrecompiled PRIVATE hivecOptions)
target_precompile_headers(hivecPrecompiled PRIVATE
  <llvm/ADT/ArrayRef.h> <llvm/ADT/DenseMap.h> <llvm/ADT/DenseSet.h> <llvm/ADT/STLExtras.h>
  <llvm/ADT/SmallString.h> <llvm/ADT/SmallVector.h> <llvm/ADT/StringExtras.h> <llvm/ADT/StringMap.h>
  <llvm/ADT/StringRef.h> <llvm/ADT/StringSet.h> <llvm/ADT/StringSwitch.h> <llvm/Support/Allocator.h>
  <llvm/Support/Casting.h> <llvm/Support/FileSystem.h> <llvm/Support/JSON.h> <llvm/Support/Path.h>
  <llvm/Support/raw_ostream.h> <fmt/format.h> <algorithm> <atomic> <chrono> <cmath> <condition_variable>
  <deque> <filesystem> <functional> <map> <memory> <mutex> <numeric> <optional> <random> <set> <string>
  <thread> <unordered_map> <variant> <vector>)

function(hivec_use_options target)
  target_link_libraries(${target} PUBLIC hivecOptions)
  if(NOT CMAKE_DISABLE_PRECOMPILE_HEADERS)
    target_precompile_headers(${target} REUSE_FROM hivecPrecompiled)
  endif()
endfunction()

# hivec_library(NAME [USES layers...] [LINK targets...] [SOURCES files...] [EXCLUDE regex])
# Declares hivecNAME from every source under the current folder, and checks its layering.
function(hivec_library name)
  cmake_parse_arguments(ARG "" "EXCLUDE" "USES;LINK;SOURCES" ${ARGN})
  file(GLOB_RECURSE files CONFIGURE_DEPENDS *.cpp *.h)
  set(stamp ${CMAKE_CURRENT_BINARY_DIR}/layering.stamp)
  list(JOIN HIVEC_LAYERS "," layers)
  add_custom_command(OUTPUT ${stamp} DEPENDS ${files} COMMENT "Checking the layering of ${name}"
    COMMAND ${CMAKE_COMMAND} -DLAYER=${name} -DLAYERS=${layers} -DDIR=${CMAKE_CURRENT_SOURCE_DIR}
            -DSTAMP=${stamp} -P ${PROJECT_SOURCE_DIR}/cmake/CheckLayering.cmake)
  if(ARG_EXCLUDE)
    list(FILTER files EXCLUDE REGEX ${ARG_EXCLUDE})
  endif()
  add_library(hivec${name} STATIC ${files} ${ARG_SOURCES})
  set_target_properties(hivec${name} PROPERTIES LINKER_LANGUAGE CXX)
  add_custom_target(hivec${name}Layering ALL DEPENDS ${stamp})
  hivec_use_options(hivec${name})
  list(TRANSFORM ARG_USES PREPEND hivec)
  target_link_libraries(hivec${name} PUBLIC ${ARG_USES} PRIVATE ${ARG_LINK})
endfunction()

# hivec_tool(NAME [LINK targets...]) declares a program from every source under the current folder.
function(hivec_tool name)
  cmake_parse_arguments(ARG "" "" "LINK;SOURCES" ${ARGN})
  file(GLOB_RECURSE files CONFIGURE_DEPENDS *.cpp)
  add_executable(${name} ${files} ${ARG_SOURCES})
  hivec_use_options(${name})
  target_link_libraries(${name} PRIVATE hivecDriver ${ARG_LINK})
  install(TARGETS ${name})
endfunction()
