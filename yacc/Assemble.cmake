# Joins the grammar's files into the one that Bison reads, and fills in the keywords.
# cmake -DKEYWORD_LIST=Keywords.def -DPARTS=a.y,b.y -DOUTPUT=all.y -P Assemble.cmake

file(STRINGS ${KEYWORD_LIST} lines REGEX "^HIVEC_KEYWORD")
foreach(line IN LISTS lines)
  string(REGEX MATCH "\\(([A-Z_]+), ([A-Za-z]+)\\)" match ${line})
  string(APPEND KEYWORDS " ${CMAKE_MATCH_1}")
  if(CMAKE_MATCH_2 STREQUAL "Plain")
    string(APPEND PLAIN_KEYWORDS " ${CMAKE_MATCH_1}")
    string(APPEND PLAIN_KEYWORD_RULES " | ${CMAKE_MATCH_1} %prec SHORTEST")
  endif()
endforeach()

string(REPLACE "," ";" parts ${PARTS})
foreach(part IN LISTS parts)
  file(READ ${part} text)
  # So that Bison's messages point into the part.
  string(APPEND grammar "#line 1 \"${part}\"\n${text}")
endforeach()
foreach(list IN ITEMS KEYWORDS PLAIN_KEYWORDS PLAIN_KEYWORD_RULES)
  string(REPLACE "@${list}@" "${${list}}" grammar "${grammar}")
endforeach()
file(WRITE ${OUTPUT} "${grammar}")
