#include "Storage/Parquet/TimeLayout.h"

#include "Storage/FileFormat.h"

namespace hivec::pq {

TimeLayout::TimeLayout(const FormatSpec &Spec, const Settings &Config)
    : Rules(Spec.Rules), AreCounted(!Spec.Ids.empty()) {
  if (AreCounted)
    Unit = ParquetTimeUnit::Micros;
  if (AreCounted || !holdsTimes(Spec.Columns))
    return;
  Clock = clockForWriting(Spec, Config, setting::ParquetDateProlepticGregorian,
                          setting::ParquetTimestampWriteLegacyConversionEnabled);
  Notes = describeClock(Clock, ParquetProlepticKey);
  if (Clock.Zone)
    Notes.emplace("writer.model.name", Config.dialect().release());
  if (option(Spec, &Config, setting::ParquetWriteInt64Timestamp))
    Unit = option(Spec, &Config, setting::ParquetTimestampTimeUnit);
}

/// As in Hive, a time that 64 bits of the unit cannot hold is NULL.
VectorPtr TimeLayout::countUnits(const Vector &Walls) const {
  int64_t Nanos = Unit == ParquetTimeUnit::Millis   ? NanosPerMilli
                  : Unit == ParquetTimeUnit::Micros ? 1000
                                                    : 1;
  VectorPtr Counts = Vector::create(Type::int64(), Walls.size());
  for (size_t Row = 0; Row < Walls.size(); ++Row) {
    Int128 Count = Walls.isNull(Row) ? 0 : floorDiv(Walls.get<Int128>(Row), Nanos);
    Counts->data<int64_t>()[Row] = int64_t(Count);
    if (Walls.isNull(Row) || Count != int64_t(Count))
      Counts->setNull(Row);
  }
  return Counts;
}

VectorPtr TimeLayout::store(const VectorPtr &Values) const {
  const Type *Ty = Values->type();
  if (AreCounted)
    return Ty->isTimestamp() ? countUnits(*Values) : Values;
  if (Ty->is(TypeKind::Date))
    return Clock.toFile(Values, Values->size(), Rules);
  if (!Ty->isTimestamp())
    return Values;
  if (Unit && Ty->is(TypeKind::Timestamp))
    return countUnits(*WriterClock::ofWallTimes(true).toFile(Values, Values->size(), Rules));
  // The days of INT96 are Julian before October 1582, whatever those of dates are.
  return WriterClock{false, Clock.UsesMeanTime, Clock.Zone}.toFile(Values, Values->size(), Rules);
}

} // namespace hivec::pq
