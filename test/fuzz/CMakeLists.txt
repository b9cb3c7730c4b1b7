# libFuzzer targets; CONTRIBUTING.md says how to build and run them.
if(NOT HIVEC_SANITIZE MATCHES fuzzer-no-link)
  message(FATAL_ERROR "HIVEC_FUZZ needs HIVEC_SANITIZE=address,undefined,fuzzer-no-link")
endif()

function(hivec_fuzzer name source library)
  add_executable(${name} ${source})
  hivec_use_options(${name})
  target_link_libraries(${name} PRIVATE ${library})
  target_link_options(${name} PRIVATE -fsanitize=fuzzer)
endfunction()

hivec_fuzzer(fuzz-formats Formats.cpp hivecStorage)
hivec_fuzzer(fuzz-iceberg Iceberg.cpp hivecIceberg)
hivec_fuzzer(fuzz-parser Parser.cpp hivecParse)
