// The time that a statement takes for now.
#pragma once

#include "Basic/Decimal.h"

namespace hivec {

class Settings;

/// In nanoseconds from 1970. A setting can fix it.
Int128 statementTime(const Settings &Conf);

} // namespace hivec
