// A table's constraints as the Hive Metastore protocol carries them: a list for each kind.
#pragma once

#include "Metastore/Model.h"

#include <HiveMetastore_types.h>

namespace hivec {

hms::Constraints constraintsToWire(const Table &T);
/// By kind, and then by name. Names may be empty, where the metastore is to choose them.
std::vector<Constraint> fromWire(hms::Constraints All);

} // namespace hivec
