// A column's statistics as the Hive Metastore protocol carries them: in a form for each family of
// types, with values where the model has their text.
#pragma once

#include "Java/Conventions.h"
#include "Metastore/Model.h"

#include <HiveMetastore_types.h>

namespace hivec {

/// How a timestamp's figures are sent. Only Hive 4 has a form of their own for them.
enum class TimestampFigures : uint8_t { AsIntegers, OwnForm };

/// Nothing for a type that has no form.
std::optional<hms::ColumnFigures> toWire(const Column &C, const ColumnStatistics &Figures,
                                         TimestampFigures Timestamps, Conventions Rules);
/// Fails for a form that is not that of C's type, and for a bound that is no value of it.
ColumnStatistics fromWire(const Column &C, const hms::Figures &Wire, Conventions Rules);

} // namespace hivec
