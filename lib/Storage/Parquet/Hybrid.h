// Parquet's encoding of levels and dictionary indexes: runs of one value, and runs of packed bits.
#pragma once

#include "IO/Bytes.h"

namespace hivec::pq {

class HybridDecoder {
public:
  HybridDecoder() = default;
  HybridDecoder(StringRef Bytes, unsigned Width);
  /// For bytes that are one packed run, without a header.
  static HybridDecoder packed(StringRef Bytes, unsigned Width);

  void read(uint32_t *Out, size_t Count);
  void skip(size_t Count) { read(nullptr, Count); }
  /// Skips Count values if one run of Value holds them all.
  bool skipRunOf(uint32_t Value, size_t Count);

private:
  void startRun();
  void unpack(uint32_t *Out, size_t Count);

  ByteCursor In;
  unsigned Width = 0;
  size_t Left = 0; ///< In this run.
  bool IsPacked = false;
  uint32_t Repeated = 0;
  StringRef Packed; ///< From the run's start to the end of the input.
  size_t Position = 0;
};

} // namespace hivec::pq
