// Which Hive a session imitates. A version is a set of named features, with its own defaults and
// reserved words. Code asks for a feature, and never compares versions.
#pragma once

#include "Basic/LLVM.h"

namespace hivec {

/// A rule that some versions of Hive have, and others do not.
enum class Feature : uint8_t {
  /// Unless a key says otherwise, NULLs come first going up and last going down. Without this they
  /// sort as the greatest values.
  NullsAreSmallest,
  /// A day past the end of its month rolls over, so that 2023-02-30 is 2 March. Without this it is
  /// no date.
  LenientDates,
  /// A decimal that is cast to text loses its trailing zeros.
  TrimmedDecimalText,
  /// A new table's buckets go by Java's hash codes. Without this it gets bucketing_version 2.
  JavaHashBuckets,
  /// A table that a property makes transactional must have buckets.
  TransactionsNeedBuckets,
};

class FeatureSet {
public:
  constexpr FeatureSet(std::initializer_list<Feature> Members) {
    for (Feature Member : Members)
      Bits |= uint64_t(1) << unsigned(Member);
  }
  constexpr bool has(Feature Wanted) const { return Bits >> unsigned(Wanted) & 1; }

private:
  uint64_t Bits = 0;
};

struct Dialect {
  struct SettingDefault {
    StringRef Name, Value;
  };

  StringRef Version;
  FeatureSet Features;
  /// Those that differ from Settings.def.
  ArrayRef<SettingDefault> Defaults;
  /// Those beyond lex/Keywords.def, which has the words that every version reserves.
  ArrayRef<StringRef> ReservedWords;

  bool has(Feature Wanted) const { return Features.has(Wanted); }
  /// Whether Word, in any case, is one of ReservedWords.
  bool reserves(StringRef Word) const;

  /// The dialect of a session that chooses none.
  static const Dialect &standard();
};

} // namespace hivec
