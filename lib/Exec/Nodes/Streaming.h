// The nodes that keep no rows.
#pragma once

#include "Exec/Nodes/Node.h"
#include "Exec/Runtime/Evaluator.h"
#include "Sema/Clauses.h"

namespace hivec::exec {

NodePtr makeValues(Run &R, TypeList Types, Batch Rows);
NodePtr makeProject(Run &R, Node &Input, Program Columns);
/// Keeps the rows that meet all of Terms. It also applies the key filters that nothing below takes.
NodePtr makeFilter(Run &R, Node &Input, ArrayRef<const Expr *> Terms, const Layout &Columns);
NodePtr makeLimit(Run &R, Node &Input, RowLimit Limit);
/// With Alternates, the inputs are small and equally long, and give a row each in turn.
NodePtr makeUnion(Run &R, std::vector<Node *> Inputs, bool Alternates);
/// Gives the input's columns, and then the function's. Args are input columns.
NodePtr makeTableFunction(Run &R, Node &Input, const TableFunctionCall &Call,
                          std::vector<unsigned> Args);

} // namespace hivec::exec
