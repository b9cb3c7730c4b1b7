// Puts a test's rows into a table, so that scripts read exactly those values.
#pragma once

#include "Project/Testing/TestRows.h"

namespace hivec {

class Session;
struct Table;

/// Makes Rows the content of T, or of the partitions that they name. T's definition stays as it is.
void storeTestRows(Session &TheSession, const Table &T, const TestRows &Rows);

} // namespace hivec
