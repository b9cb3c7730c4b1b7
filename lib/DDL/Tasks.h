// The task for each descriptor, and what the tasks share.
#pragma once

#include "DDL/TaskContext.h"
#include "Sema/DDL/Descriptors.h"

namespace hivec::ddl {

#define HIVEC_DDL(Name) void run(TaskContext &Task, const Name##Desc &Desc);
#include "Sema/DDL/Descriptors.def"

// Roles and privileges.
class Identity;
Identity identify(TaskContext &Task, const DDLDesc &Desc);
/// Fails for a role that does not exist, and for a group in a mode that has none.
void checkPrincipal(const Identity &Me, const Principal &P);
/// Fails unless the user may see what P was granted.
void checkMayInspect(const Identity &Me, const Principal &P);
void revokeEverything(TaskContext &Task, const Principal &Grantee);

} // namespace hivec::ddl
