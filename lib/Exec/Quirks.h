// Accidents of Hive's execution that show in its answers, and that the engine imitates.
#pragma once

#include "Plan/Operator.h"

namespace hivec::exec::quirks {

/// Whether the fields of the struct in Column, as Sink returns it from a fetch, are named in the
/// case in which they were declared.
///
/// Hive lowers the names of fields, except in the object inspectors of its ORC and Parquet readers.
/// A value that goes straight from such a reader to the client, whole or as a field of one, keeps
/// that inspector; any job or function in between loses it. We follow since the names are printed
/// in the result's JSON, which scripts compare and parse.
bool fetchKeepsFieldCase(const Operator &Sink, ColumnId Column);

} // namespace hivec::exec::quirks
