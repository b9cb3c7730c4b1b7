find_package(BISON 3.8 REQUIRED)
find_package(FLEX 2.6 REQUIRED)

set(keywords ${PROJECT_SOURCE_DIR}/lex/Keywords.def)
set(assemble ${PROJECT_SOURCE_DIR}/yacc/Assemble.cmake)
set(parts Grammar.y Expr.y Query.y Create.y Alter.y Iceberg.y Utility.y)
list(TRANSFORM parts PREPEND ${PROJECT_SOURCE_DIR}/yacc/)
list(JOIN parts "," part_list)

add_custom_command(OUTPUT Grammar.cpp Grammar.h BYPRODUCTS HiveQL.y
  DEPENDS ${parts} ${keywords} ${assemble} COMMENT "Generating the parser"
  COMMAND ${CMAKE_COMMAND} -DKEYWORD_LIST=${keywords} -DPARTS=${part_list} -DOUTPUT=HiveQL.y -P ${assemble}
  COMMAND ${BISON_EXECUTABLE} -Wall -Wno-precedence -Werror --no-lines --header=Grammar.h -o Grammar.cpp HiveQL.y)
add_custom_command(OUTPUT Scanner.cpp
  DEPENDS ${PROJECT_SOURCE_DIR}/lex/Scanner.l COMMENT "Generating the scanner"
  COMMAND ${FLEX_EXECUTABLE} --noline -o Scanner.cpp ${PROJECT_SOURCE_DIR}/lex/Scanner.l)

set(generated Grammar.cpp Grammar.h Scanner.cpp)
list(TRANSFORM generated PREPEND ${CMAKE_CURRENT_BINARY_DIR}/)
set_source_files_properties(${generated} PROPERTIES
  COMPILE_OPTIONS "-Wno-unused-but-set-variable;-Wno-unused-parameter;-Wno-sign-compare")

add_custom_target(hivecParseSources DEPENDS ${generated})
add_dependencies(parse-prerequisites hivecParseSources)

hivec_library(USES Basic Java AST SOURCES ${generated})
add_dependencies(hivecParse hivecParseSources)
target_include_directories(hivecParse PRIVATE ${PROJECT_BINARY_DIR}/lib ${PROJECT_SOURCE_DIR}/lex)
