// Writes ORC's run-length encodings. Each call ends its last run, so no values wait at a position.
#pragma once

#include "Storage/Orc/OutputStream.h"
#include "Storage/Orc/Runs.h"

namespace hivec::orcfile {

class ByteRunWriter {
public:
  explicit ByteRunWriter(Compression How) : Out(How) {}
  void write(ArrayRef<uint8_t> Values);
  void addPosition(PositionList &Place) const;

  OutputStream Out;
};

class BitRunWriter {
public:
  explicit BitRunWriter(Compression How) : Bytes(How) {}
  void write(ArrayRef<bool> Values);
  void addPosition(PositionList &Place) const;
  size_t heldBytes() const { return Bytes.Out.heldBytes(); }
  /// Fills the last byte up.
  OutputStream &finish();

private:
  ByteRunWriter Bytes;
  uint8_t Started = 0, StartedBits = 0;
};

class IntegerRunWriter {
public:
  IntegerRunWriter(Compression How, Signs Sign, RunVersion Version)
      : Out(How), Sign(Sign), Version(Version) {}
  void write(ArrayRef<int64_t> Values);
  void addPosition(PositionList &Place) const;

  OutputStream Out;

private:
  Signs Sign;
  RunVersion Version;
};

} // namespace hivec::orcfile
