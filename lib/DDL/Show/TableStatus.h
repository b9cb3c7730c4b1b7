// SHOW TABLE EXTENDED, laid out as Hive does.
#pragma once

#include "DDL/Show/Report.h"

namespace hivec {

struct ShowDesc;

namespace ddl {

/// TableNames are those of Desc's database that match its pattern.
void showTableStatus(TaskContext &Task, const ShowDesc &Desc, ArrayRef<std::string> TableNames,
                     Report &Out);

} // namespace ddl
} // namespace hivec
