#include "Storage/Parquet/Origin.h"

#include "Storage/FileFormat.h"

#include <arrow/util/key_value_metadata.h>
#include <parquet/metadata.h>
#include <parquet/schema.h>

namespace hivec::pq {

static WriterNotes notesOf(const parquet::FileMetaData &Footer) {
  const auto &Pairs = Footer.key_value_metadata();
  auto Find = [&](StringRef Key) -> std::optional<StringRef> {
    int Index = Pairs ? Pairs->FindKey(Key) : -1;
    return Index < 0 ? std::nullopt : std::optional<StringRef>(Pairs->value(Index));
  };
  return {Find, ParquetProlepticKey};
}

Origin::Origin(const parquet::FileMetaData &Footer, const FileScan &Source)
    : Rules(Source.Spec.Rules), Notes(notesOf(Footer)) {
  auto Option = [&](Setting<bool> Name) {
    return findOption(Source.Spec, Source.Options.Config, Name);
  };
  const parquet::schema::GroupNode &Root = *Footer.schema()->group_node();
  HasIds = !Source.Spec.Ids.empty() && Root.field_count() != 0 && Root.field(0)->field_id() >= 0;
  StringRef Writer = Footer.created_by();
  bool PosesAsJava = Writer.starts_with("parquet-mr");
  IsIndependent = PosesAsJava ? Writer.starts_with("parquet-mr-trino") : !Writer.empty();
  bool IsOwn = Writer.starts_with("parquet-mr-hivec");
  if (IsOwn)
    Notes.IsProleptic = Notes.IsProleptic.value_or(false);
  MeanTimeByDefault = !IsOwn && !Notes.IsInt96Proleptic &&
                      !Option(setting::ParquetTimestampLegacyConversionEnabled).value_or(true);
  // Hive 3.1 names its zone but not its calendar, which is proleptic.
  IsProleptic = Notes.IsProleptic.value_or(Option(setting::ParquetDateProlepticGregorianDefault)
                                               .value_or(IsIndependent || Notes.HiveZone));
  // Hive and Spark store instants. By default Hive takes other writers' INT96 for wall times.
  HasLocalInt96 = !PosesAsJava && Option(setting::ParquetTimestampSkipConversion).value_or(true);

  // Before 1.10, Java's library compared bytes as signed, and before 1.8 it kept stale ones
  // (PARQUET-686, PARQUET-251). Arrow's misordered decimals until it changed its name
  // (PARQUET-1655).
  const parquet::ApplicationVersion &Version = Footer.writer_version();
  MisordersBytes = Version.application_ == "parquet-cpp" ||
                   Version.VersionLt(parquet::ApplicationVersion::PARQUET_MR_FIXED_STATS_VERSION());
}

bool Origin::storesInstants(const parquet::ColumnDescriptor &Column) const {
  if (HasIds) // The table's type decides.
    return true;
  if (Column.physical_type() == parquet::Type::INT96)
    return Notes.HiveZone || !HasLocalInt96;
  return static_cast<const parquet::TimestampLogicalType &>(*Column.logical_type())
      .is_adjusted_to_utc();
}

WriterClock Origin::clockOf(const parquet::ColumnDescriptor &Column) const {
  if (HasIds)
    return WriterClock::ofWallTimes(true);
  if (Column.physical_type() == parquet::Type::INT32)
    return {IsProleptic};
  if (Column.physical_type() == parquet::Type::INT96) {
    // Every version of Hive counts these days by the Julian calendar before October 1582.
    bool Proleptic = Notes.IsInt96Proleptic.value_or(IsIndependent);
    if (!storesInstants(Column))
      return WriterClock::ofWallTimes(Proleptic);
    return {Proleptic, Notes.HiveUsesMeanTime.value_or(Proleptic || MeanTimeByDefault),
            Notes.HiveZone ? &writerZone(*Notes.HiveZone) : nullptr};
  }
  // No writer of the older calendar knows timestamps without a zone.
  return storesInstants(Column) ? WriterClock{IsProleptic, IsProleptic}
                                : WriterClock::ofWallTimes(true);
}

bool Origin::ordersRightly(const parquet::ColumnDescriptor &Column) const {
  if (Column.physical_type() != parquet::Type::BYTE_ARRAY &&
      Column.physical_type() != parquet::Type::FIXED_LEN_BYTE_ARRAY)
    return true;
  // A footer that names no order has only the old fields, in which bytes are signed.
  return !MisordersBytes &&
         Column.column_order().get_order() == parquet::ColumnOrder::TYPE_DEFINED_ORDER;
}

} // namespace hivec::pq
