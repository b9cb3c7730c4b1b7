// What the columns and the rows of the metadata tables must agree on.
#pragma once

#include "Iceberg/Read/MetadataTables.h"

namespace hivec::iceberg {

/// The primitive fields at any depth, by names such as address.city.
using NamedLeaves = std::map<std::string, const SchemaField *>;
NamedLeaves leavesByName(const Schema &Of);

} // namespace hivec::iceberg
