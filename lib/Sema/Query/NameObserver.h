// Lets an editor see what Sema makes of each part of a query.
//
// It hears only of the statement's own text, and not of the views and macros that it uses. A part
// may come several times, as a CTE does for each use. A statement that is observed is analyzed
// only for that, so the observer may have more of it analyzed, with the arguments that it is given.
// Those last only for the call: Sema makes some of the nodes on its stack.
#pragma once

#include "AST/Query.h"

namespace hivec {

class Analysis;
class Resolver;
class Scope;
struct Expr;
struct FunctionDefinition;
struct NamedRelation;

class NameObserver {
public:
  virtual ~NameObserver() = default;

  /// After its operands. Value is an InvalidExpr for a mistake.
  virtual void expression(const Resolver &Clause, const ast::Expr &Written, const Expr *Value) = 0;
  virtual void star(const Resolver &Clause, const ast::StarExpr &Star) = 0;
  virtual void function(const ast::Name &Written, const FunctionDefinition &Found) = 0;
  /// An item of a FROM clause.
  virtual void source(Analysis &Analyzer, const ast::TableRef &Written, const Scope &Names) = 0;
  /// Input has the columns of its FROM clause.
  virtual void block(Analysis &Analyzer, const ast::SelectQuery &Written, const Scope &Input) = 0;
  virtual void query(const ast::Query &Written, const NamedRelation &Rows) = 0;
  /// After all that may use them, and while they can still be named.
  virtual void commonTables(Analysis &Analyzer, ArrayRef<ast::CommonTable> Definitions) = 0;
};

} // namespace hivec
