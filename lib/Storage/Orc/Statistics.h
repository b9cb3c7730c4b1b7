// What an ORC file records of a column's values: in a row group, in a stripe and in all.
#pragma once

#include "Basic/Type.h"

#include <optional>

namespace hivec::orcfile {

/// Without zeros at the end of the fraction, as Java prints it.
std::string decimalText(Int128 Unscaled, unsigned Scale);

class Statistics {
public:
  explicit Statistics(const Type *Ty) : Ty(Ty) {}

  /// Also booleans, dates, short decimals, and the lengths of lists.
  void add(ArrayRef<int64_t> Values);
  /// Wide decimals, and times in nanoseconds.
  void add(ArrayRef<Int128> Values);
  void add(ArrayRef<double> Values);
  void add(ArrayRef<StringRef> Values);
  void merge(const Statistics &Other);
  /// The message ColumnStatistics.
  std::string encode() const;

  uint64_t Count = 0; ///< Of values that are not NULL. It is the caller's to raise.
  bool HasNull = false;

private:
  template <typename T> using Bounds = std::optional<std::pair<T, T>>;
  void addToSum(Int128 Value) { Overflowed |= __builtin_add_overflow(Sum, Value, &Sum); }

  const Type *Ty;
  Bounds<Int128> Whole;
  Bounds<double> Real;
  Bounds<std::string> Text;
  Int128 Sum = 0; ///< Of text, of its lengths.
  double RealSum = 0;
  bool Overflowed = false;
};

} // namespace hivec::orcfile
