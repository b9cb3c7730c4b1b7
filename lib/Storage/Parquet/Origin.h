// What a Parquet file's footer tells of its writer: how it counted time, and which of its
// statistics can be believed.
#pragma once

#include "Storage/WriterNotes.h"

namespace parquet {
class ColumnDescriptor;
class FileMetaData;
} // namespace parquet

namespace hivec {
class FileScan;
} // namespace hivec

namespace hivec::pq {

class Origin {
public:
  Origin(const parquet::FileMetaData &Footer, const FileScan &Source);

  /// For a column of dates or timestamps.
  WriterClock clockOf(const parquet::ColumnDescriptor &Column) const;
  /// Whether a column of timestamps has instants, and not wall times.
  bool storesInstants(const parquet::ColumnDescriptor &Column) const;
  /// Whether the minimum and maximum were found in the order of the column's values.
  bool ordersRightly(const parquet::ColumnDescriptor &Column) const;

  const Conventions Rules; ///< Of the session that reads.

private:
  WriterNotes Notes;
  bool IsProleptic; ///< Of dates.
  /// Whether the writer is other than Java's library, and so knows only the proleptic calendar.
  bool IsIndependent;
  bool HasLocalInt96;
  /// Whether INT96 of the older calendar has java.time's offsets, when the file does not say.
  bool MeanTimeByDefault;
  bool MisordersBytes;
  /// Whether it was written for a table that finds its columns by their ids.
  bool HasIds;
};

} // namespace hivec::pq
