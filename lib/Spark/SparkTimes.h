// The dates and timestamps that Spark does not hold as Hive does. Spark counts microseconds, and
// its calendar is Gregorian before 1582 too.
#pragma once

#include "Java/Conventions.h"
#include "Vector/Vector.h"

#include <optional>

namespace hivec {

/// Whether any date, at any depth, is before the Gregorian calendar, or on its first day, which
/// also stands for the ten that it skipped. Files disagree about those.
bool hasJulianDate(const Vector &Values);

/// Describes the first value, at any depth, that Spark has no room for.
std::optional<std::string> findTimeBeyondSpark(const Vector &Values, Conventions Rules);

} // namespace hivec
