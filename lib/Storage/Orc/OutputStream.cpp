#include "Storage/Orc/OutputStream.h"

#include <libdeflate.h>
#include <lz4.h>
#include <snappy.h>
#include <zstd.h>

namespace hivec::orcfile {

/// Gives Plain itself when compression does not make it shorter. The result is valid until the
/// thread's next call.
static StringRef packChunk(orc::CompressionKind Codec, StringRef Plain) {
  constexpr int FastestLevel = 1;
  thread_local SmallVector<char, 0> Packed;
  Packed.resize_for_overwrite(snappy::MaxCompressedLength(Plain.size()));
  size_t Size = 0;
  if (Codec == orc::CompressionKind_ZLIB) {
    thread_local std::unique_ptr<libdeflate_compressor, void (*)(libdeflate_compressor *)> Deflater(
        libdeflate_alloc_compressor(FastestLevel), libdeflate_free_compressor);
    if (!Deflater)
      throw std::bad_alloc();
    Size = libdeflate_deflate_compress(Deflater.get(), Plain.data(), Plain.size(), Packed.data(),
                                       Packed.size());
  } else if (Codec == orc::CompressionKind_ZSTD) {
    Size = ZSTD_compress(Packed.data(), Packed.size(), Plain.data(), Plain.size(), FastestLevel);
    Size = ZSTD_isError(Size) ? 0 : Size;
  } else if (Codec == orc::CompressionKind_LZ4) {
    Size = LZ4_compress_default(Plain.data(), Packed.data(), int(Plain.size()), int(Packed.size()));
  } else {
    snappy::RawCompress(Plain.data(), Plain.size(), Packed.data(), &Size);
  }
  return Size != 0 && Size < Plain.size() ? StringRef(Packed.data(), Size) : Plain;
}

void OutputStream::packChunks(bool IsEnd) {
  StringRef Rest = Plain;
  while (Rest.size() >= (IsEnd ? 1 : How.ChunkSize)) {
    StringRef Content = Rest.take_front(How.ChunkSize);
    Rest = Rest.drop_front(Content.size());
    std::string &Chunk = Chunks.emplace_back();
    if (How.Codec != orc::CompressionKind_NONE) {
      StringRef Packed = packChunk(How.Codec, Content);
      size_t Header = 2 * Packed.size() + (Packed.size() == Content.size());
      Chunk = {char(Header), char(Header >> 8), char(Header >> 16)};
      Content = Packed;
    }
    PackedBytes += Chunk.append(Content).size();
  }
  Plain.erase(0, Plain.size() - Rest.size());
}

void OutputStream::addPosition(PositionList &Place) const {
  if (How.Codec == orc::CompressionKind_NONE)
    Place.push_back(heldBytes());
  else
    Place.append({PackedBytes, Plain.size()});
}

uint64_t OutputStream::moveTo(OutputFile &File) {
  packChunks(true);
  for (const std::string &Chunk : std::exchange(Chunks, {}))
    File.write(Chunk);
  return std::exchange(PackedBytes, 0);
}

uint64_t writeStream(OutputFile &File, Compression How, StringRef Bytes) {
  OutputStream Out(How);
  Out.write(Bytes);
  return Out.moveTo(File);
}

} // namespace hivec::orcfile
