// Finds the ends of words, quotations and comments in text that is not yet fit to be scanned. Each
// length is npos when the text ends first.
#pragma once

#include "Basic/LLVM.h"

#include <llvm/ADT/StringExtras.h>

namespace hivec {

inline bool isWordCharacter(char C) { return llvm::isAlnum(C) || C == '_'; }
inline bool isQuote(char C) { return C == '\'' || C == '"' || C == '`'; }

/// Text starts with a quote.
inline size_t quotationLength(StringRef Text) {
  char Quote = Text[0];
  for (size_t I = 1; I < Text.size(); I += Text[I] == '\\' && Quote != '`' ? 2 : 1)
    if (Text[I] == Quote)
      return I + 1;
  return StringRef::npos;
}

/// 0 when Text starts with no comment. A line's comment leaves out the line break.
inline size_t commentLength(StringRef Text) {
  if (Text.starts_with("--"))
    return Text.take_until([](char C) { return C == '\n' || C == '\r'; }).size();
  if (!Text.starts_with("/*"))
    return 0;
  size_t End = Text.find("*/", 2);
  return End == StringRef::npos ? End : End + 2;
}

} // namespace hivec
