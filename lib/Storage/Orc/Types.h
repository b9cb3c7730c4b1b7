// The types of an ORC file in Hive's terms.
#pragma once

#include "Basic/Type.h"

#include <orc/Reader.hh>

namespace hivec {

ArrayRef<Field> columnsOf(const orc::Reader &File);

} // namespace hivec
