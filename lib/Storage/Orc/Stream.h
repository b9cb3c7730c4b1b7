// One of a stripe's streams of bytes, decompressed as far as it is read.
#pragma once

#include "IO/Bytes.h"
#include "IO/FileSystem.h"

#include <orc/Common.hh>

namespace hivec::orcfile {

/// What the row index says of a column at the start of a row group. Each of its decoders takes
/// its own numbers in turn.
class Positions {
public:
  explicit Positions(ArrayRef<uint64_t> Numbers) : Rest(Numbers) {}
  uint64_t take();

private:
  ArrayRef<uint64_t> Rest;
};

/// The file that streams lie in.
struct StreamSource {
  const InputFile &File;
  orc::CompressionKind Codec;
  uint64_t ChunkSize; ///< The most that a chunk holds, once decompressed.
};

/// The bytes that it gives are valid until the next call.
class Stream : public BinaryInput<Stream> {
public:
  /// This many bytes beyond any that it gives may be read.
  static constexpr size_t Padding = 128;

  Stream(const StreamSource &Source, ByteRange Extent)
      : Source(Source), Extent(Extent), NextChunk(Extent.Begin) {}

  StringRef take(uint64_t Length) {
    if (Length > uint64_t(End - Next))
      require(Length);
    return {std::exchange(Next, Next + Length), Length};
  }
  /// What can be taken without decompressing more.
  StringRef ready() const { return {Next, size_t(End - Next)}; }
  /// Makes so many bytes ready.
  void require(uint64_t Length);
  StringRef takeAll();
  void seek(Positions &Place);

private:
  /// Adds a chunk to the bytes that are ready; false at the end.
  bool loadChunk();
  char *makeRoom(size_t Length);
  void readFromFile(char *Out, size_t Length);

  const StreamSource &Source;
  const ByteRange Extent;
  uint64_t NextChunk, LatestChunk = UINT64_MAX; ///< In the file.
  std::unique_ptr<char[]> Buffer;
  size_t Capacity = 0;
  char *Next = nullptr, *End = nullptr, *LatestStart = nullptr;
};

} // namespace hivec::orcfile
