#include "Parse/Parser.h"

#include "Basic/Limits.h"
#include "Parse/TokenStream.h"
#include "Parse/UnbuiltSyntax.h"

namespace hivec {

using enum Grammar::token::token_kind_type;

/// Finds the readings of Text's variables with which it parses best. When it does not parse, gives
/// the variable whose value could be the cause, if there is one.
static StringRef chooseReadings(StringRef Text, TokenKind Goal, ParseOptions Options,
                                Readings &Variables) {
  StringRef Doubtful;
  auto Parse = [&]() -> std::optional<uint32_t> {
    ast::ASTContext Scratch;
    Builder Into(Text, Scratch, Options);
    TokenStream Tokens(Text, Goal, /*IsQuick=*/true, &Variables, Options);
    try {
      Grammar(Tokens, Into).parse();
      return std::nullopt;
    } catch (const Error &) {
      Doubtful = Tokens.doubtfulVariable();
      return Tokens.at().Kind == T_YYEOF ? uint32_t(Text.size()) : Tokens.at().Range.Begin;
    }
  };
  if (Variables.search(Parse, Text.size()))
    return {};
  return Doubtful.empty() && !Variables.gaps().empty() ? Variables.gaps().back().Variable
                                                       : Doubtful;
}

/// Leaves B without a result for a statement that cannot be read without the values of its
/// variables.
static void run(StringRef Text, TokenKind Goal, Builder &B, ParseOptions Options) {
  if (Text.size() > MaxStatementSize)
    fail(ErrorMsg::LIMIT_EXCEEDED, SourceRange{0, 1}, "the statement is longer than {} MB",
         MaxStatementSize >> 20);
  std::optional<Readings> Variables;
  if (Options.Gaps && Text.contains("${")) {
    StringRef Cause = chooseReadings(Text, Goal, Options, Variables.emplace());
    if (!Cause.empty() && Goal == T_PARSE_STATEMENT) {
      *Options.Gaps = {Gap{Cause}};
      return;
    }
    *Options.Gaps = Variables->gaps();
  }
  auto Parse = [&](Builder &Into, bool IsQuick) {
    TokenStream Tokens(Text, Goal, IsQuick, Variables ? &*Variables : nullptr, Options);
    Grammar(Tokens, Into).parse();
  };
  Builder Fresh = B;
  try {
    Parse(B, /*IsQuick=*/true);
  } catch (const Error &) {
    Parse(Fresh, /*IsQuick=*/false);
    throw;
  }
}

const ast::Stmt *parseStatement(const SourceText &Text, ast::ASTContext &Context,
                                ParseOptions Options) {
  Builder B(Text.Text, Context, Options);
  try {
    run(Text.Text, T_PARSE_STATEMENT, B, Options);
    return llvm::cast_or_null<ast::Stmt>(B.Result);
  } catch (const Error &Failure) {
    if (Failure.Code != ErrorMsg::SYNTAX_ERROR)
      throw;
    if (Options.Version->has(Feature::RevisedDescribe))
      refuseMetadataTable(Text.Text, Failure.Range);
    StringRef Feature = unbuiltFeature(Text.Text, Failure.Range);
    if (Feature.empty())
      throw;
    auto *Statement = B.make<ast::ClusterStmt>({0, uint32_t(Text.Text.size())});
    Statement->Feature = Feature;
    return Statement;
  }
}

const ast::Query *parseQuery(const SourceText &Text, ast::ASTContext &Context,
                             ParseOptions Options) {
  Builder B(Text.Text, Context, Options);
  run(Text.Text, T_PARSE_QUERY, B, Options);
  return cast<ast::Query>(B.Result);
}

const ast::Expr *parseExpression(const SourceText &Text, ast::ASTContext &Context,
                                 ParseOptions Options) {
  Builder B(Text.Text, Context, Options);
  run(Text.Text, T_PARSE_EXPRESSION, B, Options);
  return cast<ast::Expr>(B.Result);
}

} // namespace hivec
