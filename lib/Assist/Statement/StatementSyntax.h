// Notes the names of any kind of statement.
#pragma once

#include "Assist/Statement/Inspection.h"

namespace hivec::assist {

/// Only its queries and expressions are analyzed. The names in its other clauses are read from the
/// tree, since Sema ends a DDL statement at its first mistake. The query of a CREATE is among the
/// result's probes.
ResolvedStatement findStatementNames(SemaContext &Sema, const ast::Stmt &Statement,
                                     StatementNames &Names);

} // namespace hivec::assist
