// The forms of SHOW that tell what sessions are doing, or have done.
#pragma once

#include "DDL/Show/Report.h"

namespace hivec {

struct ShowDesc;

namespace ddl {

void showLocks(TaskContext &Task, const ShowDesc &Desc, Report &Out);
void showCompactions(TaskContext &Task, const ShowDesc &Desc, Report &Out);
void showTransactions(TaskContext &Task, Report &Out);

} // namespace ddl
} // namespace hivec
