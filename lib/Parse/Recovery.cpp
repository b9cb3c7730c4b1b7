// Recovery is by trial, so that the grammar needs no rules for mistakes, and a repaired statement
// has an ordinary tree.
//
// Where the parser stops, a few small edits are tried: putting in the tokens that close what is
// open, a comma or an AND, or taking a token out. They are tried at that token, and at the few
// before it, since a mistake often shows late. The edit after which the parser gets furthest is
// kept, and so on until it reaches the end. There, tokens are added that the parser says it would
// take, those that close a construct first, until the statement is whole.
#include "Parse/Recovery.h"

#include "Parse/BeelineSyntax.h"
#include "Parse/Expectation.h"
#include "Parse/Substitution.h"
#include "Parse/TokenStream.h"

#include <llvm/ADT/STLExtras.h>

namespace hivec {
namespace recovery {
namespace {

using enum Grammar::token::token_kind_type;

struct Edit {
  SourceRange Range;
  std::string Text;

  std::string appliedTo(StringRef Old) const {
    return (Old.take_front(Range.Begin) + Text + Old.substr(Range.End)).str();
  }
};

/// How far the parser gets with a text.
struct Reach {
  size_t Left = 0;     ///< The bytes from the token that it refuses on.
  bool IsWhole = true; ///< With Ending after it.
  std::string Ending;

  bool isBetterThan(const Reach &Other) const {
    return IsWhole != Other.IsWhole ? IsWhole : Left < Other.Left;
  }
};

/// Of the tokens that may come next, the one that leads soonest to the end. Empty if there is none.
std::string closingToken(const Expectation &Next) {
  // Several of these can follow any expression, so those that must are first.
  static constexpr std::pair<TokenKind, StringRef> Preferred[] = {
      {T_CLOSE, ")"},        {T_CLOSE_SQUARE, "]"}, {T_END, "END"},       {T_THEN, "THEN"},
      {T_NAME, MissingWord}, {T_STRING, "STRING"},  {T_SELECT, "SELECT"}, {T_MATCHED, "MATCHED"},
      {T_DELETE, "DELETE"},  {T_WHEN, "WHEN"},      {T_AS, "AS"},         {T_TOUCH, "TOUCH"},
      {T_USING, "USING"},    {T_ON, "ON"},          {T_FROM, "FROM"},     {T_AND, "AND"},
      {T_NULL, "NULL"},      {T_IN, "IN"},          {T_EQ, "="},          {T_TEXT, "''"},
      {T_DIGITS, "1"},       {T_COLON, ":"},        {T_OPEN, "("},        {T_LT, "<"},
      {T_COMMA, ","}};
  if (Next.has(T_GT) && !Next.has(T_EQ)) // It ends a type.
    return ">";
  for (auto [Kind, Spelling] : Preferred)
    if (Next.has(Kind))
      return Spelling.str();
  std::vector<std::string> Words = Next.keywords();
  return Words.empty() ? "" : Words.front();
}

class Mender {
public:
  /// With MustEnd, the text is to be a whole statement, and else just the start of one.
  Mender(StringRef Text, ParseOptions Options, StringRef Kept, bool MustEnd)
      : Text(Text), Options(Options), Kept(Kept), MustEnd(MustEnd),
        Budget(std::min<int64_t>(MostParsed, LeastParsed + 32 * int64_t(Text.size()))) {}

  bool mend() {
    Reach Now = reachOf(Text);
    while (!Now.IsWhole) {
      std::optional<Trial> Best = bestRepair(Now);
      if (!Best)
        return false;
      apply(std::move(Best->Change));
      Now = std::move(Best->Result);
    }
    if (!Now.Ending.empty())
      apply({at(Text.size()), std::move(Now.Ending)});
    return true;
  }

  Expectation expectedAfter(StringRef Start) {
    Expectation Next;
    parse(Start, &Next);
    return Next;
  }

  std::string Text;
  std::vector<Edit> Edits; ///< Each is to the text that those before it left.

private:
  /// The bytes that all trials together may parse, so that an answer comes while a person types.
  static constexpr int64_t LeastParsed = 256 << 10, MostParsed = 8 << 20;

  struct Trial {
    Edit Change;
    Reach Result;
  };

  static SourceRange at(size_t Offset) { return {uint32_t(Offset), uint32_t(Offset)}; }

  void apply(Edit Change) {
    Text = Change.appliedTo(Text);
    Edits.push_back(std::move(Change));
  }

  /// The bytes that are left where the parser stops; nothing when it does not.
  std::optional<size_t> parse(StringRef Candidate, Expectation *AtEnd) {
    constexpr int64_t CostOfStart = 100;
    ast::ASTContext Scratch;
    Builder Into(Candidate, Scratch, Options);
    Readings Variables;
    TokenStream Tokens(Candidate, T_PARSE_STATEMENT, /*IsQuick=*/true,
                       Options.Gaps ? &Variables : nullptr, Options);
    Tokens.AtEnd = AtEnd;
    std::optional<size_t> Left;
    try {
      Grammar(Tokens, Into).parse();
    } catch (const Error &) {
      Left = Tokens.at().Kind == T_YYEOF ? 0 : Candidate.size() - Tokens.at().Range.Begin;
    }
    Budget -= int64_t(Candidate.size() - Left.value_or(0)) + CostOfStart;
    return Left;
  }

  Reach reachOf(std::string Candidate) {
    constexpr unsigned MostAdded = 40;
    const size_t Size = Candidate.size();
    for (unsigned Added = 0; Added <= MostAdded; ++Added) {
      Expectation Next;
      std::optional<size_t> Left = parse(Candidate, &Next);
      if (!Left || (Left == 0 && !MustEnd))
        return {.Ending = Candidate.substr(Size)};
      if (Left != 0)
        return {.Left = Added ? 0 : *Left, .IsWhole = false};
      // What may end here, and is refused, has a mistake that the grammar's actions found.
      std::string Token = Next.has(T_YYEOF) ? "" : closingToken(Next);
      if (Token.empty())
        break;
      Candidate += "\n" + Token;
    }
    return {.IsWhole = false};
  }

  /// The token at Stop, and then some of those before it, from the nearest on.
  std::vector<SourceRange> suspects(size_t Stop) const {
    constexpr size_t MostBack = 6;
    std::vector<SourceRange> Tokens;
    Scanner Source(Text, /*TakesVariables=*/Options.Gaps != nullptr);
    Token Next;
    do {
      Next = Source.next();
      Tokens.push_back(Next.Kind == T_YYEOF ? at(Text.size()) : Next.Range);
    } while (Tokens.back().Begin < Stop);
    return {Tokens.rbegin(), Tokens.rbegin() + ptrdiff_t(std::min(Tokens.size(), MostBack + 1))};
  }

  bool holdsKept(SourceRange Range) const {
    return !Kept.empty() && StringRef(Text).slice(Range.Begin, Range.End).contains(Kept);
  }

  /// Keeps Change as Best if it gets further. True when nothing better need be looked for.
  bool attempt(Edit Change, const Reach &Now, std::optional<Trial> &Best) {
    if (Change.Range.size() == 0 && Change.Text.empty())
      return false;
    if (!holdsKept(Change.Range))
      if (Reach Result = reachOf(Change.appliedTo(Text));
          Result.isBetterThan(Best ? Best->Result : Now))
        Best = {std::move(Change), std::move(Result)};
    return (Best && Best->Result.IsWhole) || Budget <= 0;
  }

  bool attemptInsertions(uint32_t Offset, const Reach &Now, std::optional<Trial> &Best) {
    constexpr unsigned MostInserted = 4;
    std::string Start = Text.substr(0, Offset), Closing = " ";
    for (unsigned Count = 0; Count < MostInserted; ++Count) {
      Expectation Next = expectedAfter(Start + Closing);
      std::string Token = closingToken(Next);
      if (!Token.empty() && attempt({at(Offset), Closing + Token + " "}, Now, Best))
        return true;
      for (auto [Kind, Joiner] : {std::pair(T_COMMA, ", "), {T_AND, "AND "}})
        if (Count == 0 && Next.has(Kind) && attempt({at(Offset), Closing + Joiner}, Now, Best))
          return true;
      if (Token.empty() || Next.has(T_YYEOF))
        break;
      Closing += Token + " ";
    }
    return false;
  }

  /// Whether a semicolon seems to be missing before Offset.
  bool startsAnother(uint32_t Offset) const {
    return StringRef(Text).take_front(Offset).rtrim(" \t").ends_with("\n") &&
           startsStatement(StringRef(Text).substr(Offset));
  }

  std::optional<Trial> bestRepair(const Reach &Now) {
    std::vector<SourceRange> Suspects = suspects(Text.size() - Now.Left);
    const uint32_t Stop = Suspects[0].Begin;
    const Edit DropRest{{Stop, uint32_t(Text.size())}, ""}, DropStart{{0, Stop}, ""};
    std::optional<Trial> Best;
    bool IsDone = Budget <= 0 || attemptInsertions(Stop, Now, Best);
    if (!IsDone && startsAnother(Stop)) {
      std::optional<Trial> Split;
      attempt(!MustEnd || holdsKept(DropRest.Range) ? DropStart : DropRest, Now, Split);
      if (Split)
        return Split;
    }
    for (size_t Index = 0; !IsDone && Index < Suspects.size(); ++Index)
      IsDone = (Index > 0 && attemptInsertions(Suspects[Index].Begin, Now, Best)) ||
               (Index < 2 && Suspects[Index].size() && attempt({Suspects[Index], " "}, Now, Best));
    // Failing that, what can be read is better than nothing.
    for (size_t Index = 0; !Best && Index < Suspects.size(); ++Index)
      attempt({{Suspects[Index].Begin, uint32_t(Text.size())}, ""}, Now, Best);
    return Best;
  }

  ParseOptions Options;
  StringRef Kept;
  bool MustEnd;
  int64_t Budget;
};

} // namespace
} // namespace recovery

bool repairStatement(SourceText &Text, ParseOptions Options, StringRef Kept) {
  recovery::Mender Repair(Text.Text, Options, Kept, /*MustEnd=*/true);
  if (!Repair.mend())
    return false;
  for (recovery::Edit &Each : Repair.Edits)
    replacePart(Text, Each.Range, std::move(Each.Text));
  return true;
}

Continuations continuationsOf(StringRef Start, ParseOptions Options) {
  recovery::Mender Repair(Start, Options, {}, /*MustEnd=*/false);
  if (!Repair.mend())
    return {};
  Expectation Next = Repair.expectedAfter(Repair.Text);
  return {Next.keywords(), Next.has(Grammar::token::T_NAME)};
}

} // namespace hivec
