// The values of one primitive column of a Parquet file, and the Hive type that they have.
#pragma once

#include "IO/Bytes.h"
#include "Storage/Parquet/Origin.h"
#include "Vector/Vector.h"

namespace hivec::pq {

class Leaf {
public:
  /// Wanted settles what the file leaves open.
  Leaf(const parquet::ColumnDescriptor &Column, const Type *Wanted, const Origin &Writer);

  /// Reads Count values in the PLAIN encoding, as the wanted type. Not for booleans.
  VectorPtr readPlain(ByteCursor &In, size_t Count) const;
  /// Skips them, and gives their bytes.
  StringRef takePlain(ByteCursor &In, size_t Count) const;
  /// Turns the values of a page in one of the rarer encodings into PLAIN.
  std::string transcode(int Encoding, StringRef Bytes, size_t Count) const;
  /// A minimum or maximum from the footer; null when it would not order as the wanted type does.
  VectorPtr readStatistic(StringRef Bytes) const;

  const parquet::ColumnDescriptor &Column;
  const Type *const Wanted;
  const Conventions Rules;

private:
  void chooseType();
  void readWhole(const char *Bytes, Vector &Out) const;
  void readHalves(const char *Bytes, Vector &Out) const;
  void readStrings(StringRef Bytes, Vector &Out) const;
  void readDecimals(StringRef Bytes, Vector &Out) const;

  const Type *Stored = nullptr;
  size_t Width = 0; ///< 0 where each value has its length before it.
  int64_t TimeUnit = 0;
  bool IsUnsigned = false;
  WriterClock Clock;
};

} // namespace hivec::pq
