// Objects as they are copied to another catalog. A portable object has no location where it had the
// usual one, so that a copy of it gets its own directory. It has nothing that describes the
// original's data or history.
#pragma once

#include "Metastore/Catalog.h"

namespace hivec {

Database portable(Catalog &Source, const Database &D);
Table portable(Catalog &Source, const Table &T);
Partition portable(const Table &T, const Partition &P);

} // namespace hivec
