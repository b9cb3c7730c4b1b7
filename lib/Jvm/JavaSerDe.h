// A SerDe that is a user's Java class.
#pragma once

#include "Storage/SerDe.h"

namespace hivec::jvm {

/// It stands for any such class. A spec's OtherSerDes must be the SessionClasses that has it.
extern const SerDe JavaSerDe;

} // namespace hivec::jvm
