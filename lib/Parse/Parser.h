// Turns the text of one statement into its syntax tree.
//
// Each function throws an Error at the first mistake: SYNTAX_ERROR, LIMIT_EXCEEDED, or Hive's code
// for a bad type parameter. The tree points into both Text and Context.
#pragma once

#include "AST/Node.h"
#include "Basic/Dialect.h"
#include "Parse/Unknowns.h"

namespace hivec {

struct ParseOptions {
  /// False under hive.support.quoted.identifiers=none, where two back quotes are no escape.
  bool QuotedIdentifiers = true;
  const Dialect *Version = &Dialect::standard();
  /// When set, a variable without a value stands for whatever fits in its place. Those that the
  /// tree does not show are put here.
  std::vector<Gap> *Gaps = nullptr;
  /// Whether the words that Hive reserved from 1.2 on are names where they can be no keywords.
  bool TakesOldNames = false;
  /// The text is the catalog's, such as a view's, and any version may have written its names.
  bool IsStored = false;
};

/// Text has no closing semicolon. With Options.Gaps the result is null when the statement cannot be
/// read, but might be with the values of its variables. The one gap is then the likeliest of those.
const ast::Stmt *parseStatement(const SourceText &Text, ast::ASTContext &Context,
                                ParseOptions Options = {});
/// A query alone, such as a view's definition.
const ast::Query *parseQuery(const SourceText &Text, ast::ASTContext &Context,
                             ParseOptions Options = {});
const ast::Expr *parseExpression(const SourceText &Text, ast::ASTContext &Context,
                                 ParseOptions Options = {});

/// Whether Word, in any case, needs back quotes to be a name in one of Versions.
bool isReservedWord(StringRef Word, ArrayRef<Dialect> Versions);
/// All such words of one version, in upper case.
std::vector<StringRef> reservedWords(const Dialect &Version);

} // namespace hivec
