// The tokens that the parser would take at some point. Private to this library.
#pragma once

#include "Parse/Scanner.h"

#include <bitset>

namespace hivec {

class Expectation {
public:
  void add(TokenKind Kind) { Kinds.set(Kind); }
  bool has(TokenKind Kind) const { return Kinds[Kind]; }
  /// Keywords that stand for themselves, and not for a name.
  std::vector<std::string> keywords() const;
  /// For "expected ...".
  std::string describe() const;

private:
  std::bitset<Grammar::YYNTOKENS> Kinds;
};

} // namespace hivec
