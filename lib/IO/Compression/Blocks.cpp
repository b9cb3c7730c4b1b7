// Snappy, lz4 and LZO, in the frames that Hadoop and Avro put around their blocks.
#include "IO/Compression/Algorithms.h"
#include "IO/Compression/Lzo.h"
#include "IO/Compression/Snappy.h"

#include <lz4.h>
#include <snappy.h>
#include <zlib-ng.h>

namespace hivec::compression {

/// Hadoop's snappy, lz4 and LZO readers have buffers of 256 KB, which a block must fit.
constexpr size_t FramedBlockSize = size_t(128) << 10;
/// None of the three makes data smaller than this, so a greater claim is damage.
constexpr size_t MaxBlockRatio = 256;

struct Snappy {
  static void pack(StringRef Bytes, std::string &Out) {
    appendBounded(Out, snappy::MaxCompressedLength(Bytes.size()), [&](char *Space) {
      size_t Size = 0;
      snappy::RawCompress(Bytes.data(), Bytes.size(), Space, &Size);
      return Size;
    });
  }
  static void unpack(StringRef Packed, size_t Limit, std::string &Out) {
    unpackSnappy(Packed, Limit, Out);
  }
};

struct Lz4 {
  static void pack(StringRef Bytes, std::string &Out) {
    int Bound = LZ4_compressBound(int(Bytes.size()));
    appendBounded(Out, Bound, [&](char *Space) {
      return LZ4_compress_default(Bytes.data(), Space, int(Bytes.size()), Bound);
    });
  }
  static void unpack(StringRef Packed, size_t Limit, std::string &Out) {
    Out.resize(std::min(Limit, MaxStep));
    int Size = LZ4_decompress_safe(Packed.data(), Out.data(), int(Packed.size()), int(Out.size()));
    if (Size < 0)
      damaged("the lz4 data is damaged, or lacks Hadoop's framing");
    Out.resize(Size);
  }
};

struct Lzo {
  static void pack(StringRef Bytes, std::string &Out) { packLzo(Bytes, Out); }
  static void unpack(StringRef Packed, size_t Limit, std::string &Out) {
    unpackLzo(Packed, Limit, Out);
  }
};

namespace {

/// Hadoop's framing: a block's plain size, then pieces with their packed sizes until it is full.
template <typename Algorithm> class FramedSource final : public BlockSource {
public:
  using BlockSource::BlockSource;

private:
  bool readSize(size_t &Size) {
    std::string Bytes = Input->readUpTo(4);
    if (Bytes.size() == 4)
      Size = ByteCursor(Bytes).bigEndian<uint32_t>();
    else if (!Bytes.empty())
      truncated();
    return !Bytes.empty();
  }
  bool nextBlock(std::string &Out) override {
    while (Missing == 0)
      if (!readSize(Missing))
        return false;
    size_t Size = 0;
    if (!readSize(Size))
      truncated();
    std::string Packed = Input->readUpTo(Size);
    if (Packed.size() != Size)
      damaged("the compressed data ends too soon, or lacks Hadoop's framing");
    Algorithm::unpack(Packed, std::min(Missing, Size * MaxBlockRatio), Out);
    Missing -= Out.size();
    return true;
  }

  size_t Missing = 0;
};

uint32_t checksum(StringRef Bytes) { return zng_crc32_z(0, Bytes.bytes_begin(), Bytes.size()); }

/// One snappy block, and the checksum of its content.
class AvroSnappySource final : public BlockSource {
public:
  using BlockSource::BlockSource;

private:
  bool nextBlock(std::string &Out) override {
    std::string Packed = Input->readUpTo(SIZE_MAX);
    if (Packed.empty())
      return false;
    ByteCursor In(Packed);
    Snappy::unpack(In.take(Packed.size() - 4), Packed.size() * MaxBlockRatio, Out);
    if (In.bigEndian<uint32_t>() != checksum(Out))
      damaged("a block's checksum is wrong");
    return true;
  }
};

} // namespace

template <typename Algorithm> ByteSourcePtr openFramed(ByteSourcePtr Input) {
  return std::make_unique<FramedSource<Algorithm>>(std::move(Input));
}

template <typename Algorithm> void compressFramed(StringRef Bytes, std::string &Out) {
  if (Bytes.empty())
    putBigEndian<uint32_t>(Out, 0);
  for (; !Bytes.empty(); Bytes = Bytes.substr(FramedBlockSize)) {
    StringRef Block = Bytes.take_front(FramedBlockSize);
    std::string Packed;
    Algorithm::pack(Block, Packed);
    putBigEndian<uint32_t>(Out, Block.size());
    putBigEndian<uint32_t>(Out, Packed.size());
    Out += Packed;
  }
}

template ByteSourcePtr openFramed<Snappy>(ByteSourcePtr);
template void compressFramed<Snappy>(StringRef, std::string &);
template ByteSourcePtr openFramed<Lz4>(ByteSourcePtr);
template void compressFramed<Lz4>(StringRef, std::string &);
template ByteSourcePtr openFramed<Lzo>(ByteSourcePtr);
template void compressFramed<Lzo>(StringRef, std::string &);

ByteSourcePtr openAvroSnappy(ByteSourcePtr Input) {
  return std::make_unique<AvroSnappySource>(std::move(Input));
}

void compressAvroSnappy(StringRef Bytes, std::string &Out) {
  Snappy::pack(Bytes, Out);
  putBigEndian(Out, checksum(Bytes));
}

} // namespace hivec::compression
