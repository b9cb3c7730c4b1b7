// Field ids in an ORC file, which has them as attributes of its types.
#pragma once

#include "Storage/Reader.h"

#include <orc/OrcFile.hh>

namespace hivec {

/// Gives each part of Parent its attributes. Ids is empty, or has one for each.
void recordIds(orc::Type &Parent, ArrayRef<FieldId> Ids);
/// The parts of Parent.
std::vector<FileField> fileFieldsOf(const orc::Type &Parent);
FileLayout layoutOf(const orc::Reader &File);

} // namespace hivec
