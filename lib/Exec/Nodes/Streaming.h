// The nodes that need no table and no order of their own.
#pragma once

#include "Exec/Nodes/Node.h"
#include "Exec/Runtime/Evaluator.h"
#include "Sema/Clauses.h"

namespace hivec::exec {

NodePtr makeValues(Run &TheRun, TypeList Types, Batch Rows);
NodePtr makeProject(Run &TheRun, Node &Input, Program Columns);
/// Keeps the rows that meet all of Terms. It also applies the key filters that nothing below takes.
NodePtr makeFilter(Run &TheRun, Node &Input, ArrayRef<const Expr *> Terms, const Layout &Columns);
NodePtr makeLimit(Run &TheRun, Node &Input, RowLimit Limit);
/// Gives the rows of one input after another.
NodePtr makeUnion(Run &TheRun, const std::vector<Node *> &Inputs);
/// The inputs are small and equally long, and give a row each in turn.
NodePtr makeAlternatingUnion(Run &TheRun, const std::vector<Node *> &Inputs);
/// Passes batches on in order and one at a time: those of a sorted input, and of any other until it
/// proves large, unless AtAnySize.
NodePtr makeFunnel(Run &TheRun, Node &Input, bool AtAnySize);

} // namespace hivec::exec
