// Rules out row groups by their statistics and Bloom filters, but only where the file's writer is
// known to have got those right.
#pragma once

#include "Storage/Orc/Stripe.h"

#include <orc/Reader.hh>

namespace hivec::orcfile {

/// Whether the file's bounds can rightly be compared with Value.
bool statisticsHoldFor(const orc::Reader &File, const Vector &Value, bool HasSessionCalendar);

/// Clears the flags of those row groups of stripe number Number in which no value of the column
/// passes Test.
void ruleOutRowGroups(const orc::Reader &File, uint64_t Number, Stripe &Streams, uint64_t Column,
                      const ColumnPredicate &Test, std::vector<bool> &AreWanted);

/// What a file's tail says of its columns: in all, and in each stripe.
class StripeBounds {
public:
  StripeBounds(const orc::Reader &File, const StreamSource &Source);
  StripeBounds(const StripeBounds &) = delete;
  StripeBounds &operator=(const StripeBounds &) = delete;

  bool rulesOut(uint64_t Stripe, uint64_t Column, const ColumnPredicate &Test) const;

private:
  std::string Tail, Metadata;
  std::vector<StringRef> OfFile, OfStripes;
};

} // namespace hivec::orcfile
