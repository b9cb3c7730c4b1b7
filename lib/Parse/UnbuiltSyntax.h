// Recognizes the syntax of Hive's that the grammar leaves out, once a statement has failed to
// parse, so that it is not reported as a mistake. Private to this library.
#pragma once

#include "Basic/Source.h"

namespace hivec {

/// What the statement asks for, going by its first words or by those around the syntax error at
/// Fault. Empty when it is none of Hive's.
StringRef unbuiltFeature(StringRef Text, SourceRange Fault);

/// Fails if Fault is the second dot of TABLE db.t.x, in a statement that takes only a whole table.
void refuseMetadataTable(StringRef Text, SourceRange Fault);

} // namespace hivec
