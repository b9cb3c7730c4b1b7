// Look-ups in the list of keywords, lex/Keywords.def. Private to this library.
#pragma once

#include "Parse/Scanner.h"

namespace hivec {

enum class KeywordClass : uint8_t { None, Reserved, Plain, Contextual };

/// The token for a word in any case: a keyword's own, or T_NAME.
TokenKind findKeyword(StringRef Word);
KeywordClass keywordClass(TokenKind Kind);

} // namespace hivec
