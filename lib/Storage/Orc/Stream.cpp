// A compressed stream is a series of chunks. Each has a header of three bytes: twice its length,
// plus one if it is stored as it is.
#include "Storage/Orc/Stream.h"

#include "IO/Compression/Lzo.h"
#include "IO/Compression/Snappy.h"

#include <libdeflate.h>
#include <lz4.h>
#include <zstd.h>

namespace hivec::orcfile {

uint64_t Positions::take() {
  if (Rest.empty())
    damaged("its row index lacks a position");
  return Rest.consume_front();
}

/// Gives the number of bytes written.
static size_t unpackChunk(orc::CompressionKind Codec, StringRef Packed, MutableArrayRef<char> Out) {
  switch (Codec) {
  case orc::CompressionKind_ZLIB: {
    thread_local std::unique_ptr<libdeflate_decompressor, void (*)(libdeflate_decompressor *)>
        Inflater(libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
    size_t Size = 0;
    if (!Inflater)
      throw std::bad_alloc();
    if (libdeflate_deflate_decompress(Inflater.get(), Packed.data(), Packed.size(), Out.data(),
                                      Out.size(), &Size) != LIBDEFLATE_SUCCESS)
      damaged("the deflate data is damaged");
    return Size;
  }
  case orc::CompressionKind_ZSTD: {
    size_t Size = ZSTD_decompress(Out.data(), Out.size(), Packed.data(), Packed.size());
    if (ZSTD_isError(Size))
      damaged("the zstd data is damaged");
    return Size;
  }
  case orc::CompressionKind_LZ4: {
    int Size = LZ4_decompress_safe(Packed.data(), Out.data(), int(Packed.size()), int(Out.size()));
    if (Size < 0)
      damaged("the lz4 data is damaged");
    return Size;
  }
  case orc::CompressionKind_SNAPPY:
  case orc::CompressionKind_LZO: {
    thread_local std::string Plain;
    (Codec == orc::CompressionKind_LZO ? unpackLzo : unpackSnappy)(Packed, Out.size(), Plain);
    return Plain.copy(Out.data(), Out.size());
  }
  default:
    damaged("its compression is of an unknown kind");
  }
}

/// Moves what is ready to the front of the buffer, and gives its end, with room after it.
char *Stream::makeRoom(size_t Length) {
  size_t Kept = End - Next;
  std::unique_ptr<char[]> Outgrown;
  if (Kept + Length > Capacity || !Buffer) {
    Capacity = 2 * Kept + Length + Length / 8;
    Outgrown = std::exchange(Buffer, std::make_unique_for_overwrite<char[]>(Capacity + Padding));
  }
  if (Kept != 0 && Next != Buffer.get())
    std::memmove(Buffer.get(), Next, Kept);
  Next = Buffer.get();
  return LatestStart = End = Next + Kept;
}

void Stream::readFromFile(char *Out, size_t Length) {
  if (Length > Extent.End - NextChunk || Source.File.read(NextChunk, Out, Length) != Length)
    damaged("a stream ends too soon");
  NextChunk += Length;
}

bool Stream::loadChunk() {
  constexpr uint64_t PlainStep = 64 << 10, HeaderLength = 3;
  if (NextChunk >= Extent.End)
    return false;
  LatestChunk = NextChunk;
  uint64_t Length = std::min(PlainStep, Extent.End - NextChunk);
  bool IsPlain = Source.Codec == orc::CompressionKind_NONE;
  if (!IsPlain) {
    char Header[4] = {};
    readFromFile(Header, HeaderLength);
    Length = llvm::support::endian::read32le(Header) >> 1;
    IsPlain = Header[0] & 1;
  }
  if (IsPlain) {
    readFromFile(makeRoom(Length), Length);
  } else {
    thread_local SmallVector<char, 0> Packed;
    Packed.resize_for_overwrite(Length);
    readFromFile(Packed.data(), Length);
    Length = unpackChunk(Source.Codec, {Packed.data(), Length},
                         {makeRoom(Source.ChunkSize), Source.ChunkSize});
  }
  End += Length;
  return true;
}

void Stream::require(uint64_t Length) {
  while (Length > uint64_t(End - Next))
    if (!loadChunk())
      damaged("a stream ends too soon");
}

StringRef Stream::takeAll() {
  while (loadChunk()) {
  }
  return take(End - Next);
}

/// A position is the offset of a chunk, and then, if it is compressed, an offset in its content.
void Stream::seek(Positions &Place) {
  uint64_t Offset = Place.take();
  if (Offset > Extent.End - Extent.Begin)
    damaged("its row index points outside a stream");
  if (Extent.Begin + Offset == LatestChunk) {
    Next = LatestStart;
  } else {
    NextChunk = Extent.Begin + Offset;
    LatestChunk = UINT64_MAX;
    Next = End;
  }
  if (Source.Codec != orc::CompressionKind_NONE)
    take(Place.take());
}

} // namespace hivec::orcfile
