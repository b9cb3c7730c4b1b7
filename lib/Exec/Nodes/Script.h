// TRANSFORM: pipes rows through a child process.
#pragma once

#include "Exec/Nodes/Node.h"
#include "Sema/Clauses.h"

namespace hivec {
struct ExecContext;
} // namespace hivec

namespace hivec::exec {

/// The script gets all the input's columns, and gives columns of the given types.
NodePtr makeScript(Run &TheRun, ExecContext &Execution, Node &Input, const ScriptCall &Call,
                   TypeList Types);

/// How rows of the given types are written in a ROW FORMAT.
FormatSpec formatOf(const RowFormat &Format, ArrayRef<const Type *> Types,
                    const ExecContext &Execution);

} // namespace hivec::exec
