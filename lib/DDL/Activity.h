// The forms of SHOW that tell what sessions are doing, or have done.
#pragma once

#include "DDL/Report.h"

namespace hivec {

struct ShowDesc;

namespace ddl {

void showLocks(ExecContext &E, const ShowDesc &Desc, Report &Out);
void showCompactions(ExecContext &E, Report &Out);
void showTransactions(ExecContext &E, Report &Out);

} // namespace ddl
} // namespace hivec
