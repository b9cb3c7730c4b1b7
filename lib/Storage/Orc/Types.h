// The types of an ORC file in Hive's terms.
#pragma once

#include "Basic/Type.h"
#include "Storage/Orc/Protobuf.h"

#include <orc/Reader.hh>

namespace hivec {

ArrayRef<Field> columnsOf(const orc::Reader &File);

std::unique_ptr<orc::Type> orcType(const Type *Ty);
/// Adds the type and its parts to a file's footer.
void describeTypes(const orc::Type &Stored, orcfile::ProtoMessage &Footer);

} // namespace hivec
