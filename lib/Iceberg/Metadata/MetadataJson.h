// The JSON forms of a table's metadata and of its parts.
//
// The parsers throw Damage, or fail with NOT_IMPLEMENTED for what only a later format version has.
#pragma once

#include "Iceberg/Metadata/Metadata.h"

namespace hivec::iceberg {

Metadata parseMetadata(StringRef Text);
Schema parseSchema(StringRef Text);
/// Its fields are not bound to their sources.
PartitionSpec parseSpec(StringRef Text);
std::vector<MappedName> parseNameMapping(StringRef Text);

std::string printMetadata(const Metadata &Table);
std::string printSchema(const Schema &Of);
std::string printSpec(const PartitionSpec &Of);
std::string printSpecFields(const PartitionSpec &Of);
std::string printNameMapping(ArrayRef<MappedName> Mapping);
std::string printPairs(const Pairs &Members);

} // namespace hivec::iceberg
