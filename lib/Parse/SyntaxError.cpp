// A note is chosen from the tokens around the error, for the mistakes that people make most.
#include "Parse/SyntaxError.h"

#include "Parse/Expectation.h"
#include "Parse/Keywords.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

namespace hivec {
namespace {

using enum Grammar::token::token_kind_type;

std::string describeStray(StringRef Text) {
  if (Text == "'" || Text == "\"")
    return "this string has no closing quote";
  if (Text == "`")
    return "this name has no closing back quote";
  if (Text == "/*")
    return "this comment has no closing */";
  if (Text.starts_with("${"))
    return fmt::format("the variable {} has no value", Text);
  if (Text.size() == 1 && !llvm::isPrint(Text[0]))
    return fmt::format("unexpected byte 0x{:02X}", uint8_t(Text[0]));
  return fmt::format("unexpected character '{}'", Text);
}

std::string describeFound(TokenKind Kind, StringRef Text) {
  if (Kind == T_YYEOF)
    return "the end of the statement";
  if (Kind == T_TEXT)
    return "a string";
  return fmt::format("'{}'", Text);
}

/// Syntax of Spark SQL that Hive lacks: tokens, one of which is where the parser stops.
constexpr std::pair<StringRef, StringRef> SparkForms[] = {
    {": :", "write CAST(value AS type)"},
    {"- >", "Hive has no lambdas; use LATERAL VIEW explode"},
    {"temporary view", "use a CTE, a view or a temporary table"},
    {"temp view", "use a CTE, a view or a temporary table"},
    {"replace temporary", "use a CTE, a view or a temporary table"},
    {"replace temp", "use a CTE, a view or a temporary table"},
    {"or replace table", "drop the table, and then create it"},
    {"cache table", "use a temporary table"},
    {"uncache table", "drop the temporary table"},
    {"refresh table", "Hive needs none; MSCK REPAIR TABLE finds new partitions"},
    {"pivot (", "aggregate a CASE for each column"},
    {"unpivot (", "use LATERAL VIEW stack"},
    {") filter (", "put a CASE inside the aggregate"},
    {"ilike", "write lower(text) LIKE pattern"},
    {"from range (", "use posexplode(split(space(n - 1), ' '))"},
    {"group by all", "list the keys"},
    {"order by all", "list the keys"},
    {"limit all", "leave it out"},
    {"as long", "the type is BIGINT"},
    {"as short", "the type is SMALLINT"},
    {"as byte", "the type is TINYINT"},
    {"as timestamp_ntz", "the type is TIMESTAMP"},
};

/// What to write instead, when the parser stopped at such syntax.
StringRef adviceForSpark(TokenStream &Tokens) {
  for (auto [Form, Advice] : SparkForms) {
    SmallVector<StringRef, 3> Words;
    Form.split(Words, ' ');
    for (int Start = 1 - int(Words.size()); Start <= 0; ++Start) {
      int Distance = Start;
      if (llvm::all_of(Words, [&](StringRef Word) {
            return Tokens.spelling(Distance++).equals_insensitive(Word);
          }))
        return Advice;
    }
  }
  return {};
}

} // namespace

Error describeSyntaxError(TokenStream &Tokens, ArrayRef<Grammar::symbol_kind_type> Expected) {
  Token Found = Tokens.at();
  if (Found.Kind == T_YYUNDEF || Found.Kind == T_QUESTION)
    return {ErrorMsg::SYNTAX_ERROR, Found.Range, describeStray(Tokens.spelling())};

  // To the scanner, _c0 is the name of a character set, as in _utf8 'text'.
  for (int Distance : {0, -1})
    if (Tokens.at(Distance).Kind == T_CHARSET)
      return {ErrorMsg::SYNTAX_ERROR, Tokens.at(Distance).Range,
              fmt::format("a name that starts with an underscore needs back quotes: `{}`",
                          Tokens.spelling(Distance))};

  Expectation Wanted;
  for (Grammar::symbol_kind_type Symbol : Expected)
    Wanted.add(TokenKind(Symbol));
  Error Failure(ErrorMsg::SYNTAX_ERROR, Found.Range,
                fmt::format("expected {}, but found {}", Wanted.describe(),
                            describeFound(Found.Kind, Tokens.spelling())));
  TokenKind Previous = Tokens.at(-1).Kind;
  auto NoteReserved = [&](StringRef Word) {
    Failure.note(
        fmt::format("{} is a reserved word; as a name it is written `{}`", Word.upper(), Word));
  };
  if (StringRef Advice = adviceForSpark(Tokens); !Advice.empty()) {
    Failure.note(fmt::format("this is Spark SQL, not HiveQL: {}", Advice));
  } else if (Previous == T_CLOSE && Wanted.describe() == "a name or AS") {
    Failure.note("a subquery in FROM needs an alias");
  } else if (Wanted.has(T_YYEOF) &&
             llvm::is_contained({T_SELECT, T_INSERT, T_CREATE, T_DROP, T_ALTER, T_WITH, T_SET,
                                 T_USE, T_LOAD, T_SHOW, T_DESCRIBE, T_EXPLAIN, T_TRUNCATE,
                                 T_ANALYZE, T_UPDATE, T_DELETE, T_MERGE},
                                Found.Kind)) {
    Failure.note("a semicolon may be missing before it");
  } else if (Previous == T_COMMA && llvm::is_contained({T_FROM, T_CLOSE}, Found.Kind)) {
    Failure.note("a comma stands before it");
  } else if (keywordClass(Found.Kind) == KeywordClass::Reserved && Wanted.has(T_NAME) &&
             (!Wanted.has(T_YYEOF) || Tokens.at(1).Kind == T_COMMA)) {
    NoteReserved(Tokens.spelling());
  } else if (llvm::is_contained({T_DATE, T_TIMESTAMP}, Previous) && Wanted.has(T_TEXT)) {
    NoteReserved(Tokens.spelling(-1));
  } else if (Found.Kind == T_NAME) {
    Failure.suggest(Tokens.spelling(), Wanted.keywords());
  }
  // A misspelt keyword is often taken for an alias, so that the token after it is refused.
  if (Failure.Notes.empty() && Previous == T_NAME && Tokens.spelling(-1).size() > 3) {
    const std::vector<std::string> Clauses = {"FROM",  "WHERE", "GROUP", "ORDER", "HAVING",
                                              "LIMIT", "JOIN",  "UNION", "SELECT"};
    StringRef Meant = closestName(Tokens.spelling(-1), Clauses);
    if (!Meant.empty())
      Failure.note(fmt::format("did you mean {} for '{}'?", Meant, Tokens.spelling(-1)))
          .correct({Tokens.at(-1).Range, Tokens.spelling(-1).str(), Meant.str()});
  }
  if (Failure.Fix)
    Failure.Fix->IsIdentifier = false;
  return Failure;
}

} // namespace hivec
