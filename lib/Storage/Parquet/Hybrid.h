// Parquet's encoding of levels and dictionary indexes: runs of one value, and runs of packed bits.
#pragma once

#include "IO/Bytes.h"
#include "Storage/Presence.h"

namespace hivec::pq {

class HybridDecoder {
public:
  HybridDecoder() = default;
  HybridDecoder(StringRef Bytes, unsigned Width);
  /// For bytes that are one packed run, without a header.
  static HybridDecoder packed(StringRef Bytes, unsigned Width);

  void read(uint32_t *Out, size_t Count);
  void skip(size_t Count);
  /// Skips Count values if one run of Value holds them all.
  bool skipRunOf(uint32_t Value, size_t Count);
  /// Adds values that are one bit wide to Out.
  void readBits(Presence &Out, size_t Count);
  /// Replaces each of Places, which ascend, by the value that is so far ahead, and keeps NoRow. The
  /// decoder is of no use afterwards.
  void pick(Selection &Places);

private:
  void startRun();
  void startAnyRun();
  uint32_t packedAt(size_t Index) const;
  size_t readShortRuns(Presence &Out, size_t Count);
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
