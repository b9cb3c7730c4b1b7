// The parts of DESCRIBE that say more than a table's columns.
#pragma once

#include "DDL/Show/Report.h"

namespace hivec {
struct DescribeTableDesc;
class Dialect;
} // namespace hivec

namespace hivec::ddl {

/// DESCRIBE FORMATTED of a column.
void describeStatistics(TaskContext &Task, Report &Out, const DescribeTableDesc &Desc);
void describeStatisticsAsJson(TaskContext &Task, llvm::json::OStream &Json,
                              const DescribeTableDesc &Desc);

/// The sections that DESCRIBE FORMATTED adds for T, or for its partition P.
void describeFormatted(TaskContext &Task, Report &Out, const Table &T, const Partition *P);
/// The lines that DESCRIBE EXTENDED adds.
void describeExtended(TaskContext &Task, Report &Out, const Table &T, const Partition *P);
/// The member that they add in JSON.
void describeAsJson(llvm::json::OStream &Json, const Table &T, const Partition *P);

/// The sections of DESCRIBE FORMATTED on T's constraints, and the lines of EXTENDED.
void describeConstraints(Report &Out, const Table &T, const Dialect &Version);
void listConstraints(Report &Out, const Table &T, const Dialect &Version);

/// Adds a name and its value, each padded.
void addFact(Report &Out, StringRef Name, StringRef Value, StringRef Before = "");
/// Adds a row that ends in Value. Its further lines are set under its first, after cells as wide as
/// Indent says.
void addWrappedRow(Report &Out, StringRef Start, StringRef Value, ArrayRef<size_t> Indent);

} // namespace hivec::ddl
