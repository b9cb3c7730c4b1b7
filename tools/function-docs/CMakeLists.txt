add_executable(function-docs Main.cpp)
hivec_use_options(function-docs)
target_link_libraries(function-docs PRIVATE hivecFunctions)
