// One of a stripe's streams of bytes, compressed as it is written.
#pragma once

#include "IO/FileSystem.h"

#include <orc/Common.hh>

namespace hivec::orcfile {

struct Compression {
  orc::CompressionKind Codec;
  size_t ChunkSize;
};

/// What the row index says of a column at the start of a row group.
using PositionList = SmallVector<uint64_t, 6>;

/// It holds no memory until it is written to.
class OutputStream {
public:
  explicit OutputStream(Compression How) : How(How) {}

  void write(StringRef Bytes) {
    Plain += Bytes;
    if (Plain.size() >= How.ChunkSize)
      packChunks(false);
  }
  void addPosition(PositionList &Place) const;
  size_t heldBytes() const { return PackedBytes + Plain.size(); }
  /// Leaves the stream empty, and gives the number of bytes that the file got.
  uint64_t moveTo(OutputFile &File);

private:
  void packChunks(bool IsEnd);

  Compression How;
  std::string Plain; ///< Less than a chunk.
  std::vector<std::string> Chunks;
  size_t PackedBytes = 0;
};

/// Writes Bytes as a stream of their own, and gives its length.
uint64_t writeStream(OutputFile &File, Compression How, StringRef Bytes);

} // namespace hivec::orcfile
