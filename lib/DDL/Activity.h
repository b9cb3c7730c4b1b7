// The forms of SHOW that tell what sessions are doing, or have done.
#pragma once

#include "DDL/Report.h"

namespace hivec {

struct ShowDesc;

namespace ddl {

void showLocks(TaskContext &E, const ShowDesc &Desc, Report &Out);
void showCompactions(TaskContext &E, Report &Out);
void showTransactions(TaskContext &E, Report &Out);

} // namespace ddl
} // namespace hivec
