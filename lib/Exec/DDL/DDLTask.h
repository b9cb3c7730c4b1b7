// Carries out a DDL descriptor inside the statement's transaction.
#pragma once

namespace hivec {

struct DDLDesc;
struct ExecContext;

/// SHOW and DESCRIBE write to E.Results. Throws Error.
void runDDL(ExecContext &E, const DDLDesc &Desc);

} // namespace hivec
