// The FROM clause: its tables, and the joins between them.
#pragma once

#include "Sema/Query/Analysis.h"

namespace hivec {

struct OuterQuery;

class FromClause {
public:
  /// With a null From, there is one row with no columns.
  FromClause(Analysis &Analyzer, const ast::TableRef *From, ArrayRef<ast::Hint> Hints = {},
             OuterQuery *Outer = nullptr);

  const NamedRelation &rows() const { return Rows; }
  /// Warns of, or in strict mode refuses, each join whose sides no equality links, here or in
  /// Where.
  void checkCrossProducts(const Expr *Where) const;

private:
  NamedRelation analyze(const ast::TableRef &Ref);
  NamedRelation analyzeJoin(const ast::JoinTable &Join);
  NamedRelation analyzeUniqueJoin(const ast::UniqueJoinTable &Join);
  void keepSemiJoinKeys(const JoinRelation &Join, const Scope &Right);
  void declare(const ast::Name &Alias);
  void applyHints(ArrayRef<ast::Hint> Hints);

  Analysis &Analyzer;
  OuterQuery *Outer;
  llvm::StringSet<> Aliases;
  std::vector<JoinRelation *> Joins;
  llvm::DenseSet<const JoinRelation *> Intended; ///< Written as CROSS JOIN.
  /// A later ON clause may name a semi join's right keys. Each stands for the left key that it
  /// equals.
  Scope SemiJoinKeys;
  NamedRelation Rows;
};

} // namespace hivec
