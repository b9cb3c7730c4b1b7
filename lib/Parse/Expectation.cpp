// The set often has hundreds of tokens. A token that only one construct can start with names the
// whole set: CAST means "an expression". Failing that, the operators and the keywords that could be
// names are folded into a word each, and the rest are listed.
#include "Parse/Expectation.h"

#include "Parse/Keywords.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

namespace hivec {

using enum Grammar::token::token_kind_type;

static std::string tokenName(TokenKind Kind) {
  switch (Kind) {
  case T_IS_BEFORE_DISTINCT:
    return "IS";
  case T_NOT_BEFORE_ENFORCED:
    return "NOT ENFORCED";
  case T_MAP_BEFORE_KEYS:
    return "MAP KEYS";
  case T_STORED_BEFORE_DIRECTORIES:
    return "STORED AS DIRECTORIES";
  default:
    std::string Name = Grammar::symbol_name(Grammar::symbol_kind_type(Kind));
    return llvm::isAlpha(Name[0]) ? Name : "'" + Name + "'";
  }
}

std::vector<std::string> Expectation::keywords() const {
  std::vector<std::string> Words;
  for (int Kind = 0; Kind < Grammar::YYNTOKENS; ++Kind) {
    KeywordClass Class = keywordClass(TokenKind(Kind));
    if (Kinds[Kind] && Class != KeywordClass::None &&
        !(Class == KeywordClass::Plain && has(T_NAME)))
      Words.push_back(tokenName(TokenKind(Kind)));
  }
  return Words;
}

std::string Expectation::describe() const {
  if (has(T_CREATE) && has(T_LOAD) && has(T_SELECT) && has(T_TRUNCATE))
    return "a statement";
  if (has(T_CAST))
    return "an expression";
  if (has(T_CURRENT_DATE) && has(T_TEXT))
    return "a constant";
  if (has(T_VARCHAR))
    return "a type";
  if (has(T_SELECT) && has(T_VALUES) && !has(T_NAME))
    return "a query";

  Expectation Rest = *this;
  auto Strike = [&](std::initializer_list<TokenKind> Group) {
    for (TokenKind Kind : Group)
      Rest.Kinds.reset(Kind);
  };
  Strike({T_UNIT, T_HINT, T_YYEOF, T_LOOSE_IS, T_QUESTION});
  bool TakesOperator = has(T_AND) && has(T_OR);
  if (TakesOperator || has(T_CARET)) {
    for (int Kind = T_EQ; Kind <= T_TILDE; ++Kind)
      Rest.Kinds.reset(Kind);
    Strike({T_OPEN, T_OPEN_SQUARE, T_DOT, T_TEXT, T_AND, T_OR, T_NOT, T_IS, T_IS_BEFORE_DISTINCT,
            T_IN, T_LIKE, T_RLIKE, T_REGEXP, T_BETWEEN, T_DIV, T_OVER, T_WITHIN, T_IGNORE,
            T_RESPECT});
    TakesOperator = true;
  }

  std::vector<std::string> Choices;
  for (int Kind = T_NAME; Kind < Grammar::YYNTOKENS; ++Kind)
    if (Rest.Kinds[Kind] && keywordClass(TokenKind(Kind)) == KeywordClass::None)
      Choices.push_back(tokenName(TokenKind(Kind)));
  if (TakesOperator)
    Choices.emplace_back("an operator");

  // Of a long list, the clauses that people write most say more than the first in the alphabet.
  std::vector<std::string> Words = Rest.keywords();
  constexpr size_t MostWords = 8;
  if (Words.size() > MostWords) {
    std::stable_partition(Words.begin(), Words.end(), [](StringRef Word) {
      return llvm::is_contained({"FROM", "JOIN", "ON", "WHERE", "GROUP", "ORDER", "LIMIT", "TABLE",
                                 "TABLES", "VIEW", "SET", "RENAME", "DROP"},
                                Word);
    });
    Words.resize(MostWords - 2);
    Words.emplace_back("another keyword");
  }
  llvm::append_range(Choices, Words);
  if (has(T_YYEOF))
    Choices.emplace_back("the end of the statement");
  if (Choices.size() == 1)
    return Choices[0];
  return llvm::join(ArrayRef(Choices).drop_back(), ", ") + " or " + Choices.back();
}

} // namespace hivec
