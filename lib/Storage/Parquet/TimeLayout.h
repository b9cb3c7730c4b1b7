// How a Parquet file that is being written holds dates and timestamps, as the settings choose.
#pragma once

#include "Storage/WriterNotes.h"

namespace hivec::pq {

class TimeLayout {
public:
  TimeLayout(const FormatSpec &Spec, const Settings &Config);

  /// Nothing where a TIMESTAMP is an INT96.
  std::optional<ParquetTimeUnit> int64Unit() const { return Unit; }
  /// The footer's keys.
  const PropertyMap &notes() const { return Notes; }
  /// The file's numbers for a flat vector of dates or timestamps. Those of INT64 are BIGINTs.
  /// Any other vector comes back as it is.
  VectorPtr store(const VectorPtr &Values) const;

private:
  VectorPtr countUnits(const Vector &Walls) const;

  Conventions Rules;
  WriterClock Clock; ///< Its calendar is that of dates.
  std::optional<ParquetTimeUnit> Unit;
  PropertyMap Notes;
  bool AreCounted; ///< Whether values come by the file's own clock, as FormatSpec::Ids says.
};

} // namespace hivec::pq
