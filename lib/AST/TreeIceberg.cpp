// Hive's tree for the clauses of Iceberg tables.

#include "AST/TreeWriter.h"

namespace hivec::ast {

void TreeWriter::asOf(const AsOf *Of) {
  if (!Of)
    return;
  if (Of->K == AsOf::Tag)
    return tokens("TOK_AS_OF_TAG", Of->TagName);
  clause(Of->K == AsOf::Time ? "TOK_AS_OF_TIME" : "TOK_AS_OF_VERSION", Of->Value);
}

void TreeWriter::transforms(ArrayRef<PartitionTransform> List) {
  for (const PartitionTransform &Each : List)
    node("TOK_TABCOLTRANSFORM", [&] {
      leaf(Each.Column);
      leaf(Each.Function ? save("TOK_" + Each.Function.Text.upper()) : "TOK_IDENTITY");
      exprs(Each.Width ? ExprList(Each.Width) : ExprList());
    });
}

void TreeWriter::refClause(const RefClause &Clause) {
  auto Length = [&](const Period &Of) {
    if (!Of.Amount)
      return;
    expr(Of.Amount);
    leaf(Of.Unit);
  };
  leaf(Clause.Ref);
  asOf(Clause.Of);
  nodeIf(Clause.Retain.Amount, "TOK_RETAIN", [&] { Length(Clause.Retain); });
  nodeIf(Clause.MinSnapshots, "TOK_WITH_SNAPSHOT_RETENTION", [&] {
    expr(Clause.MinSnapshots);
    Length(Clause.MaxAge);
  });
}

/// The words that follow EXECUTE; none for the other actions.
static StringRef executedLabel(AlterAction Action) {
  switch (Action) {
  case AlterAction::Rollback:
    return "ROLLBACK";
  case AlterAction::SetCurrentSnapshot:
    return "SET_CURRENT_SNAPSHOT";
  case AlterAction::ExpireSnapshots:
    return "EXPIRE_SNAPSHOTS";
  case AlterAction::RetainSnapshots:
    return "EXPIRE_SNAPSHOTS_RETAIN_LAST";
  case AlterAction::FastForward:
    return "FAST_FORWARD";
  case AlterAction::CherryPick:
    return "CHERRY_PICK";
  case AlterAction::DeleteOrphanFiles:
    return "ORPHAN_FILES";
  default:
    return "";
  }
}

void TreeWriter::icebergParts(const AlterTableStmt &Statement) {
  transforms(Statement.Transforms);
  if (Statement.Ref)
    refClause(*Statement.Ref);
  leaf(executedLabel(Statement.Action));
  exprs(Statement.Arguments);
}

} // namespace hivec::ast
