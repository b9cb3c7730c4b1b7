// Stands between the scanner and the grammar. It settles the words whose meaning depends on their
// neighbours, so that the grammar needs one token of lookahead, and it limits nesting. Private to
// this library.
#pragma once

#include "Parse/Readings.h"
#include "Parse/Scanner.h"

#include <array>

namespace hivec {

class Expectation;

class TokenStream {
public:
  /// Goal is the token that tells the grammar what to parse. Without Variables, one that has no
  /// value is refused.
  TokenStream(StringRef Text, TokenKind Goal, bool IsQuick, Readings *Variables,
              const ParseOptions &Options);

  /// Whether the parser need only tell that there is a mistake, and not which.
  const bool IsQuick;
  /// If set, gets the tokens that could have followed the text, when the parser reaches its end.
  Expectation *AtEnd = nullptr;

  TokenKind next(SourceRange &Range, TokenTest Accepts);

  /// The token that next() gave last, or one a few places before or after it.
  const Token &at(int Distance = 0);
  StringRef spelling(int Distance = 0);
  /// The token that next() gave last, or the one before it, if that is a variable that may stand
  /// for more than a value or a name. Empty otherwise.
  StringRef doubtfulVariable() const { return Current <= DoubtfulAt + 1 ? Doubtful : ""; }

private:
  /// A pair of brackets, or a CASE, that is still open. The lengths bound the depth of the tree.
  struct Level {
    uint32_t Operators = 0; ///< In the expression being read.
    uint32_t Inner = 0;     ///< The longest chain in brackets within that expression.
    uint32_t Longest = 0;   ///< The longest chain in the expressions before it.
  };

  TokenKind kind(int Distance) { return at(Distance).Kind; }
  TokenKind advance(TokenTest Accepts);
  TokenKind refine(TokenKind Kind);
  bool isOldName(TokenTest Accepts);
  bool isKeywordHere(TokenKind Contextual);
  bool followsIntervalAmount();
  bool namesDescribedFunction();
  void measure(const Token &T);

  static constexpr size_t WindowSize = 8;

  StringRef Text;
  Scanner Source;
  TokenKind Goal;
  Readings *Variables;
  bool TakesOldNames, HasLooseIs;
  ArrayRef<TokenKind> Pending; ///< What is left of the reading of the current variable.
  StringRef Doubtful;          ///< The last such variable.
  size_t DoubtfulAt = 0;
  bool Started = false;
  std::array<Token, WindowSize> Window;
  size_t Current = WindowSize; ///< Counts tokens, from where looking back cannot wrap.
  size_t Scanned = WindowSize;
  SmallVector<Level, 16> Levels{1};
  unsigned PrefixOperators = 0;
};

} // namespace hivec
