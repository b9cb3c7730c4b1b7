// The calendar and the time zone by which a file's writer counted its dates and timestamps.
#pragma once

#include "Basic/Type.h"
#include "Java/Conventions.h"

#include <optional>

namespace hivec {

/// The default is how Hive 2 counts, as hivec does.
struct WriterClock {
  bool IsProleptic = false;
  /// Whether the writer took a zone's offsets before 1900 as java.time does.
  bool UsesMeanTime = false;
  /// A timestamp keeps the wall time that it had in this zone. Null for one that is an instant.
  const TimeZone *Zone = nullptr;

  /// For numbers that are wall times themselves.
  static WriterClock ofWallTimes(bool IsProleptic) {
    return {IsProleptic, false, &TimeZone::utc()};
  }

  int64_t date(int64_t Days) const { return IsProleptic ? daysFromProleptic(Days) : Days; }
  /// Whether timestamp() leaves this and every later time as it is.
  bool keepsFrom(Int128 Time, Conventions Rules) const {
    constexpr Int128 AllAgree = Int128(daysFromCivil(1900, 1, 1)) * NanosPerDay;
    return (!Zone || Zone == &Rules.zone()) &&
           (Time >= AllAgree || (!IsProleptic && !UsesMeanTime));
  }
  Int128 timestamp(Int128 Time, Conventions Rules) const {
    return keepsFrom(Time, Rules) ? Time : convert(Time, Rules.zone());
  }

private:
  Int128 convert(Int128 Time, const TimeZone &Local) const;
};

/// Whether the calendar matters to these columns.
bool holdsTimes(ArrayRef<Field> Columns);

/// Hive's key in an Avro file, for "true" or "false". hivec puts it in ORC files too, whose own
/// field for the calendar the library cannot write.
constexpr llvm::StringLiteral ProlepticKey = "writer.proleptic";

/// The zone that a file names, by an id of java.util.TimeZone or of java.time, such as "PST",
/// "GMT+08:00", "UTC+8" or "Z". Throws Damage when there is none.
const TimeZone &writerZone(StringRef Id);

/// What Hive 3 and Spark say in the key-value metadata of a Parquet or an Avro file.
struct WriterNotes {
  using Lookup = function_ref<std::optional<StringRef>(StringRef Key)>;

  /// CalendarKey is where Hive says which calendar it used; the two formats differ in that.
  WriterNotes(Lookup Find, StringRef CalendarKey);

  /// Whether dates, and timestamps other than INT96, are proleptic; nothing when nobody says.
  std::optional<bool> IsProleptic;
  /// Whether Spark's INT96 is.
  std::optional<bool> IsInt96Proleptic;
  /// From Hive 3.1.2 on. It is looked up only when needed, as the table may have no timestamps.
  std::optional<std::string> HiveZone;
  bool HiveUsesMeanTime = false;
};

} // namespace hivec
