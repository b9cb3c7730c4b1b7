// Runs a table function.
#pragma once

#include "Exec/Nodes/Node.h"
#include "Sema/Clauses.h"

namespace hivec::exec {

/// Gives the input's columns, and then the function's. Args are input columns.
NodePtr makeTableFunction(Run &TheRun, Node &Input, const TableFunctionCall &Call,
                          std::vector<unsigned> Args);

} // namespace hivec::exec
