// Carries out a DDL descriptor inside the statement's transaction.
#pragma once

namespace hivec {

struct DDLDesc;
struct TaskContext;

/// SHOW and DESCRIBE write to Task.Results. Throws Error.
void runDDL(TaskContext &Task, const DDLDesc &Desc);

} // namespace hivec
