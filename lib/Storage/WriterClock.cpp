#include "Storage/WriterClock.h"

#include "IO/Bytes.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/VersionTuple.h>

namespace hivec {

Int128 WriterClock::convert(Int128 Time, const TimeZone &Local) const {
  const TimeZone &Shown = Zone ? *Zone : Local;
  Int128 Wall = UsesMeanTime ? Shown.toMeanWall(Time) : Shown.toWall(Time);
  if (IsProleptic && Wall < Int128(FirstGregorianDay) * NanosPerDay) {
    WallTime Parts = WallTime::split(Wall);
    Wall = WallTime{daysFromProleptic(Parts.Days), Parts.NanosOfDay}.join();
  }
  return Local.toInstant(Wall);
}

bool holdsTimes(ArrayRef<Field> Columns) {
  return llvm::any_of(Columns, [](const Field &Part) {
    return Part.Ty->is(TypeKind::Date) || Part.Ty->isTimestamp() || holdsTimes(Part.Ty->fields());
  });
}

const TimeZone &writerZone(StringRef Id) {
  const TimeZone *Zone = Id == "Z" || Id == "UT" ? &TimeZone::utc() : TimeZone::find(Id);
  StringRef Offset = Id;
  if (!Offset.consume_front("UTC"))
    Offset.consume_front("UT");
  if (!Zone && (Offset.starts_with("+") || Offset.starts_with("-")))
    Zone = TimeZone::find("GMT" + Offset.str());
  if (!Zone)
    damaged(fmt::format("it was written in the time zone '{}', which hivec does not know", Id));
  return *Zone;
}

WriterNotes::WriterNotes(Lookup Find, StringRef CalendarKey) {
  if (std::optional<StringRef> Text = Find("org.apache.spark.version")) {
    llvm::VersionTuple Version;
    if (!Version.tryParse(Text->substr(0, Text->find('.', Text->find('.') + 1)))) {
      IsProleptic = Version >= llvm::VersionTuple(3, 0) && !Find("org.apache.spark.legacyDateTime");
      IsInt96Proleptic =
          Version >= llvm::VersionTuple(3, 1) && !Find("org.apache.spark.legacyINT96");
    }
  }
  if (std::optional<StringRef> Zone = Find("writer.time.zone")) {
    HiveZone = *Zone;
    HiveUsesMeanTime =
        !Find("writer.zone.conversion.legacy").value_or("").equals_insensitive("true");
  }
  if (std::optional<StringRef> Said = Find(CalendarKey))
    IsProleptic = Said->equals_insensitive("true");
}

} // namespace hivec
