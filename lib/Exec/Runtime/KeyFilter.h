// The values of one key column on a join's build side, as a quick test for the other side's rows.
#pragma once

#include "Exec/Runtime/Columns.h"

namespace hivec::exec {

/// Integers that lie close together are held exactly, a bit for each in their range. Other values
/// are held in a Bloom filter, in which a key's hash chooses one word and three bits in it, so that
/// a test reads memory once. That lets a few other values pass, which the join then drops.
class KeyFilter {
public:
  /// Keys is flat.
  explicit KeyFilter(const Vector &Keys);
  /// Whether a filter of these keys would be exact.
  static bool wouldBeExact(const Vector &Keys);

  /// The rows whose value may be among the keys. NULL never is.
  Selection select(const Vector &Values, size_t Rows) const;
  /// The least and the greatest key, as constants; null when they are not known.
  VectorPtr Least, Greatest;

  // An exact filter has bit Value - base() set for each key.
  bool isExact() const { return Range != 0; }
  uint64_t base() const { return Base; }
  uint64_t range() const { return Range; }
  /// These include a clear bit for the offset range().
  ArrayRef<uint64_t> bits() const { return Bits; }

private:
  uint64_t Base = 0, Range = 0;
  std::vector<uint64_t> Bits;
};

using KeyFilterPtr = std::shared_ptr<const KeyFilter>;

} // namespace hivec::exec
