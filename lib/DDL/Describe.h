// The parts of DESCRIBE that say more than a table's columns.
#pragma once

#include "DDL/Report.h"

namespace hivec::ddl {

/// The sections that DESCRIBE FORMATTED adds for T, or for its partition P.
void describeFormatted(Report &Out, const Table &T, const Partition *P, StringRef Warehouse);
/// The lines that DESCRIBE EXTENDED adds.
void describeExtended(Report &Out, const Table &T, const Partition *P);
/// The member that they add in JSON.
void describeAsJson(llvm::json::OStream &Json, const Table &T, const Partition *P);

/// Adds a row that ends in Value. Its further lines are set under its first, after cells as wide as
/// Indent says.
void addWrappedRow(Report &Out, StringRef Start, StringRef Value, ArrayRef<size_t> Indent);

} // namespace hivec::ddl
