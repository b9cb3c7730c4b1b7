// Words a syntax error: what was found, and what could have stood there. Private to this library.
#pragma once

#include "Parse/TokenStream.h"

namespace hivec {

/// The parser has refused the current token of Tokens.
Error describeSyntaxError(TokenStream &Tokens, ArrayRef<Grammar::symbol_kind_type> Expected);

} // namespace hivec
