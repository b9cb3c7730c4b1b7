// Leaves out the rows that a transactional table's deltas have since changed or deleted.
//
// A file in a base or delta directory wraps each row in an event, which names the row by the write
// that made it, its bucket and its number. Files from before the table was transactional hold plain
// rows, numbered by their places. The deltas of a directory are first read for their keys alone,
// which gives the last event of each changed row; any earlier version of that row is then skipped.
#pragma once

#include "Storage/Reader.h"

namespace hivec {

/// Only ORC files hold events, so for another Spec this is a plain scan.
std::unique_ptr<Scan> scanCurrentRows(FormatSpec Spec, ScanOptions Options);

} // namespace hivec
