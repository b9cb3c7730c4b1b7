// The constraints that clients send.
#pragma once

#include "Server/Catalog/CatalogAccess.h"

namespace hivec::calls {

/// Checks them as a statement's are, and gives them to T, which is not stored.
void addConstraints(CatalogAccess &Access, Table &T, hms::Constraints All);

} // namespace hivec::calls
