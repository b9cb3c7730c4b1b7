#include "Parse/TokenStream.h"

#include "Basic/Limits.h"
#include "Parse/Expectation.h"
#include "Parse/Keywords.h"

#include <llvm/ADT/STLExtras.h>

namespace hivec {

using enum Grammar::token::token_kind_type;
using llvm::is_contained;

static bool isName(TokenKind Kind) {
  return Kind == T_NAME || keywordClass(Kind) > KeywordClass::Reserved;
}

static bool isLiteral(TokenKind Kind) {
  return is_contained({T_DIGITS, T_NUMBER, T_TEXT, T_VARIABLE, T_QUESTION}, Kind);
}

static bool startsOperand(TokenKind Kind, TokenKind Next) {
  // The words that also name types start one only as a call or a literal.
  if (is_contained({T_ARRAY, T_MAP, T_BIGINT, T_BINARY, T_BOOLEAN, T_DATE, T_DOUBLE, T_FLOAT, T_INT,
                    T_SMALLINT, T_TIMESTAMP},
                   Kind))
    return Next == T_OPEN || Next == T_TEXT;
  return isName(Kind) || isLiteral(Kind) ||
         is_contained({T_OPEN, T_NOT, T_CASE, T_CAST, T_IF, T_EXISTS, T_TRUE, T_FALSE, T_NULL,
                       T_TILDE, T_CURRENT_DATE, T_CURRENT_TIMESTAMP, T_EXTRACT, T_FLOOR, T_GROUPING,
                       T_INTERVAL},
                      Kind);
}

TokenStream::TokenStream(StringRef Text, TokenKind Goal, bool IsQuick, Readings *Variables,
                         const ParseOptions &Options)
    : IsQuick(IsQuick), Text(Text), Source(Text, Variables != nullptr), Goal(Goal),
      Variables(Variables), TakesOldNames(Options.TakesOldNames),
      HasLooseIs(Options.Version->has(Feature::LooseIsTests)) {}

const Token &TokenStream::at(int Distance) {
  size_t Position = Current + Distance;
  while (Scanned < Position) {
    Token T = Source.next();
    // Anywhere but after SELECT, a hint is a comment.
    if (T.Kind != T_HINT || Window[Scanned % WindowSize].Kind == T_SELECT)
      Window[++Scanned % WindowSize] = T;
  }
  return Window[Position % WindowSize];
}

StringRef TokenStream::spelling(int Distance) {
  SourceRange Range = at(Distance).Range;
  return Text.slice(Range.Begin, Range.End);
}

bool TokenStream::isOldName(TokenTest Accepts) {
  // These begin an expression too, but only as a call or a literal.
  static constexpr TokenKind Callable[] = {T_ARRAY,  T_BIGINT,   T_BINARY,   T_BOOLEAN, T_DATE,
                                           T_DOUBLE, T_EXTRACT,  T_FLOAT,    T_FLOOR,   T_GROUPING,
                                           T_INT,    T_SMALLINT, T_TIMESTAMP};
  // The words that join or begin clauses were names too, but here they would hide most mistakes.
  static constexpr TokenKind Others[] = {
      T_AUTHORIZATION, T_BOTH,       T_COMMIT,    T_CONSTRAINT, T_CUBE,      T_CURSOR,
      T_DECIMAL,       T_DESCRIBE,   T_EXTERNAL,  T_FETCH,      T_FOREIGN,   T_FULL,
      T_GRANT,         T_GROUP,      T_IMPORT,    T_INTEGER,    T_LEFT,      T_LIKE,
      T_LOCAL,         T_MERGE,      T_NONE,      T_OF,         T_ONLY,      T_ORDER,
      T_OUT,           T_PERCENT,    T_PRECISION, T_PRIMARY,    T_PROCEDURE, T_RANGE,
      T_READS,         T_REFERENCES, T_REVOKE,    T_RIGHT,      T_ROLLBACK,  T_ROLLUP,
      T_ROW,           T_ROWS,       T_START,     T_TO,         T_TRIGGER,   T_UPDATE,
      T_USER,          T_VALUES};
  bool MayBeCalled = is_contained(Callable, kind(0));
  if (!(MayBeCalled || is_contained(Others, kind(0))) || !Accepts(T_NAME))
    return false;
  return !Accepts(kind(0)) ||
         (MayBeCalled && Accepts(T_CAST) && !is_contained({T_OPEN, T_TEXT, T_SETS}, kind(1)));
}

TokenKind TokenStream::advance(TokenTest Accepts) {
  while (Pending.empty()) {
    ++Current;
    // In a text that is yet to go on, nothing follows to show that such a word starts a clause.
    if (AtEnd && kind(1) == T_YYEOF &&
        is_contained({T_LIMIT, T_CLUSTER, T_DISTRIBUTE, T_SORT}, kind(0)) && Accepts(kind(0)))
      return kind(0);
    if (kind(0) != T_VARIABLE)
      return TakesOldNames && isOldName(Accepts) ? T_NAME : refine(kind(0));
    if (!isPlainlyValueOrName(spelling(), kind(-1), Accepts)) {
      Doubtful = spelling();
      DoubtfulAt = Current;
    }
    bool BeforeUnit = kind(1) == T_NAME && findIntervalUnit(spelling(1));
    Pending = Variables->read(at(), spelling(), at(-1), BeforeUnit, Accepts);
    // To what follows, a variable that stands for nothing looks like the token before it.
    if (Pending.empty())
      Window[Current % WindowSize] = at(-1);
  }
  return Pending.consume_front();
}

TokenKind TokenStream::next(SourceRange &Range, TokenTest Accepts) {
  if (!std::exchange(Started, true))
    return Goal;
  TokenKind Kind = advance(Accepts);
  for (int Next = 0; Kind == T_YYEOF && AtEnd && Next < Grammar::YYNTOKENS; ++Next)
    if (Accepts(TokenKind(Next)))
      AtEnd->add(TokenKind(Next));
  Token &T = Window[Current % WindowSize];
  T.Kind = Kind;
  measure(T);
  Range = T.Range;
  return Kind;
}

/// Gives the kind that the grammar sees. Where one token of lookahead cannot tell two readings
/// apart, the neighbours are looked at here, and one reading gets a token of its own or becomes a
/// name.
TokenKind TokenStream::refine(TokenKind Kind) {
  if (namesDescribedFunction())
    return T_NAME;
  switch (Kind) {
  case T_NAME:
    // YEAR TO MONTH and DAY TO SECOND become one token.
    if (kind(1) == T_TO && kind(2) == T_NAME && findIntervalUnit(spelling(), spelling(2))) {
      Token Joined{T_UNIT, span(at().Range, at(2).Range)};
      Current += 2;
      Window[Current % WindowSize] = Joined;
      return T_UNIT;
    }
    return followsIntervalAmount() && findIntervalUnit(spelling()) ? T_UNIT : Kind;
  case T_IS:
    if (kind(kind(1) == T_NOT ? 2 : 1) == T_DISTINCT)
      return T_IS_BEFORE_DISTINCT;
    return HasLooseIs ? T_LOOSE_IS : Kind;
  case T_NOT:
    return kind(1) == T_ENFORCED && !is_contained({T_WHERE, T_AND, T_OR, T_WHEN}, kind(-1))
               ? T_NOT_BEFORE_ENFORCED
               : Kind;
  case T_STORED:
    return kind(1) == T_AS && kind(2) == T_DIRECTORIES ? T_STORED_BEFORE_DIRECTORIES : Kind;
  case T_MAP:
    if (kind(1) == T_KEYS && kind(2) == T_TERMINATED)
      return T_MAP_BEFORE_KEYS;
    if (kind(1) == T_OPEN && kind(-1) == T_QUALIFY)
      return T_NAME;
    // After a table, MAP (a), b USING 'script' is no call.
    return kind(1) == T_OPEN && !isName(kind(-1)) && kind(-1) != T_CLOSE ? T_NAME : Kind;
  default:
    return keywordClass(Kind) != KeywordClass::Contextual || isKeywordHere(Kind) ? Kind : T_NAME;
  }
}

bool TokenStream::isKeywordHere(TokenKind Contextual) {
  switch (Contextual) {
  case T_ANY:
  case T_SOME:
    return kind(1) == T_OPEN &&
           is_contained({T_LIKE, T_EQ, T_NE, T_LT, T_LE, T_GT, T_GE}, kind(-1));
  case T_LIMIT:
    return isLiteral(kind(1));
  case T_QUALIFY:
    if (is_contained({T_DASH, T_PLUS}, kind(1)))
      return is_contained({T_NAME, T_CLOSE}, kind(-1)) || isLiteral(kind(-1));
    return startsOperand(kind(1), kind(2)) && kind(1) != T_LIMIT && kind(2) != T_BY &&
           !is_contained({T_FROM, T_JOIN, T_TABLE, T_DOT, T_COMMA, T_OPEN, T_AS}, kind(-1));
  case T_IGNORE:
  case T_RESPECT:
    return kind(1) == T_PROTECTION ||
           (kind(1) == T_NULLS && !is_contained({T_FIRST, T_LAST}, kind(2)));
  case T_WITHIN:
    return kind(1) == T_GROUP && kind(2) == T_OPEN;
  case T_LEADING:
  case T_TRAILING:
    return kind(-1) == T_OPEN && spelling(-2).equals_insensitive("trim") &&
           (kind(1) == T_FROM || startsOperand(kind(1), kind(2)));
  default: // CLUSTER, DISTRIBUTE and SORT
    return kind(1) == T_BY;
  }
}

/// After 3, '3' or (3), where Hive reads DAY as a unit rather than as an alias.
bool TokenStream::followsIntervalAmount() {
  if (kind(-1) != T_CLOSE)
    return isLiteral(kind(-1));
  bool IsCall = isName(kind(-4)) || is_contained({T_DATE, T_TIMESTAMP, T_INT, T_BIGINT, T_FLOAT,
                                                  T_DOUBLE, T_BINARY, T_ARRAY, T_FLOOR, T_IN},
                                                 kind(-4));
  return isLiteral(kind(-2)) && kind(-3) == T_OPEN && !IsCall;
}

/// DESCRIBE FUNCTION takes operators and reserved words as names.
bool TokenStream::namesDescribedFunction() {
  int Function = kind(-1) == T_EXTENDED ? -2 : -1;
  return kind(Function) == T_FUNCTION && is_contained({T_DESC, T_DESCRIBE}, kind(Function - 1)) &&
         !is_contained({T_EXTENDED, T_YYEOF, T_YYUNDEF}, kind(0));
}

/// Later phases walk the tree by recursion, so its depth is bounded here, before it is built.
/// Brackets, CASE and prefix operators nest it. A chain such as a + b + c deepens it too, by one
/// for each operator, on top of the longest chain in brackets within it. A comma, AND or OR starts
/// the count again, since what they join is kept in a list.
void TokenStream::measure(const Token &T) {
  Level &Top = Levels.back();
  auto Finish = [](Level &L) {
    L = {0, 0, std::max(L.Longest, L.Operators + L.Inner)};
    return L.Longest;
  };
  bool MayBePrefix = is_contained({T_NOT, T_PLUS, T_DASH, T_TILDE}, T.Kind);
  PrefixOperators = MayBePrefix ? PrefixOperators + 1 : 0;
  switch (T.Kind) {
  case T_OPEN_SQUARE:
    ++Top.Operators;
    [[fallthrough]];
  case T_OPEN:
  case T_CASE:
    Levels.emplace_back();
    break;
  case T_CLOSE:
  case T_CLOSE_SQUARE:
  case T_END:
    if (Levels.size() > 1) {
      uint32_t Length = Finish(Top);
      Levels.pop_back();
      Levels.back().Inner = std::max(Levels.back().Inner, Length);
    }
    break;
  case T_COMMA:
  case T_AND:
  case T_OR:
  case T_WHEN:
  case T_SELECT:
    Finish(Top);
    break;
  default:
    if ((T.Kind >= T_EQ && T.Kind <= T_TILDE) ||
        is_contained({T_DOT, T_DIV, T_NOT, T_IS_BEFORE_DISTINCT, T_LOOSE_IS}, T.Kind))
      ++Top.Operators;
  }
  if (Levels.size() - 1 + PrefixOperators > MaxNestingDepth)
    refuseNesting(T.Range);
  if (Levels.back().Operators + Levels.back().Inner > MaxChainLength)
    refuseChain(T.Range);
}

} // namespace hivec
