#include "IO/Codec.h"

#include "Basic/Settings.h"
#include "IO/Bytes.h"
#include "IO/FileSystem.h"
#include "IO/Lzo.h"
#include "IO/Snappy.h"

#include <bzlib.h>
#include <lz4.h>
#include <snappy.h>
#define ZLIB_CONST
#include <zlib.h>
#include <zstd.h>

namespace hivec {
namespace {

constexpr size_t InputBufferSize = size_t(64) << 10;
/// Hadoop's snappy, lz4 and LZO readers have buffers of 256 KB, which a block must fit.
constexpr size_t FramedBlockSize = size_t(128) << 10;
/// None of the three makes data smaller than this, so a greater claim is damage.
constexpr size_t MaxBlockRatio = 256;
/// The libraries count in 32 bits.
constexpr size_t MaxStep = size_t(1) << 30;

class FileSource final : public ByteSource {
public:
  FileSource(const FileRef &Source, uint64_t Offset) : File(Source.open()), Offset(Offset) {}
  size_t read(char *Out, size_t Capacity) override {
    size_t Count = File->read(Offset, Out, Capacity);
    Offset += Count;
    return Count;
  }

private:
  std::unique_ptr<InputFile> File;
  uint64_t Offset;
};

class MemorySource final : public ByteSource {
public:
  explicit MemorySource(StringRef Bytes) : Rest(Bytes) {}
  size_t read(char *Out, size_t Capacity) override {
    size_t Count = std::min(Capacity, Rest.size());
    std::copy_n(Rest.data(), Count, Out);
    Rest = Rest.drop_front(Count);
    return Count;
  }

private:
  StringRef Rest;
};

[[noreturn]] void truncated() { damaged("the compressed data ends too soon"); }

/// Drives a library that decompresses step by step, through any number of streams.
class StreamingSource : public ByteSource {
public:
  explicit StreamingSource(ByteSourcePtr Input) : Input(std::move(Input)) {}

  size_t read(char *Out, size_t Capacity) final {
    Capacity = std::min(Capacity, MaxStep);
    while (true) {
      if (Pending.empty())
        Pending = {Buffer.get(), Input->read(Buffer.get(), InputBufferSize)};
      bool Starved = Pending.empty();
      if (Starved && !InStream)
        return 0;
      MutableArrayRef<char> Space(Out, Capacity);
      InStream = !step(Pending, Space);
      if (Space.size() != Capacity)
        return Capacity - Space.size();
      if (Starved && InStream)
        truncated();
    }
  }

protected:
  /// Advances both. At the end of a stream, prepares for the next and gives true.
  virtual bool step(StringRef &In, MutableArrayRef<char> &Out) = 0;

private:
  ByteSourcePtr Input;
  std::unique_ptr<char[]> Buffer = std::make_unique_for_overwrite<char[]>(InputBufferSize);
  StringRef Pending;
  bool InStream = false;
};

// zlib's ways to ask for each wrapper.
constexpr int ZlibWindow = 15, GzipWindow = 31, RawWindow = -15;

template <int Window> class InflateSource final : public StreamingSource {
public:
  explicit InflateSource(ByteSourcePtr Input) : StreamingSource(std::move(Input)) {
    if (inflateInit2(&Stream, Window) != Z_OK)
      throw std::bad_alloc();
  }
  ~InflateSource() override { inflateEnd(&Stream); }

private:
  bool step(StringRef &In, MutableArrayRef<char> &Out) override {
    Stream.next_in = In.bytes_begin();
    Stream.avail_in = In.size();
    Stream.next_out = reinterpret_cast<Bytef *>(Out.data());
    Stream.avail_out = Out.size();
    // Some Avro writers leave part of zlib's checksum after a raw stream.
    int Status = Window == RawWindow && Finished ? (Stream.avail_in = 0, Z_STREAM_END)
                                                 : inflate(&Stream, Z_NO_FLUSH);
    if (Status != Z_OK && Status != Z_STREAM_END && Status != Z_BUF_ERROR)
      damaged(fmt::format("the {} data is damaged ({})", Window == GzipWindow ? "gzip" : "deflate",
                          Stream.msg ? Stream.msg : zError(Status)));
    In = In.take_back(Stream.avail_in);
    Out = Out.take_back(Stream.avail_out);
    Finished = Status == Z_STREAM_END;
    if (Finished)
      inflateReset(&Stream);
    return Finished;
  }

  z_stream Stream{};
  bool Finished = false;
};

/// Lets Fill write at most Bound bytes at the end of Out; it gives their number.
void appendBounded(std::string &Out, size_t Bound, function_ref<size_t(char *)> Fill) {
  size_t Start = Out.size();
  Out.resize(Start + Bound);
  Out.resize(Start + Fill(Out.data() + Start));
}

template <int Window> void compressDeflate(StringRef Bytes, std::string &Out) {
  z_stream Stream{};
  if (deflateInit2(&Stream, Z_DEFAULT_COMPRESSION, Z_DEFLATED, Window, 8, Z_DEFAULT_STRATEGY))
    throw std::bad_alloc();
  Stream.next_in = Bytes.bytes_begin();
  Stream.avail_in = Bytes.size();
  Stream.avail_out = deflateBound(&Stream, Bytes.size());
  appendBounded(Out, Stream.avail_out, [&](char *Space) {
    Stream.next_out = reinterpret_cast<Bytef *>(Space);
    deflate(&Stream, Z_FINISH);
    return Stream.total_out;
  });
  deflateEnd(&Stream);
}

class Bzip2Source final : public StreamingSource {
public:
  explicit Bzip2Source(ByteSourcePtr Input) : StreamingSource(std::move(Input)) { start(); }
  ~Bzip2Source() override { BZ2_bzDecompressEnd(&Stream); }

private:
  void start() {
    if (BZ2_bzDecompressInit(&Stream, 0, 0) != BZ_OK)
      throw std::bad_alloc();
  }
  bool step(StringRef &In, MutableArrayRef<char> &Out) override {
    Stream.next_in = const_cast<char *>(In.data());
    Stream.avail_in = In.size();
    Stream.next_out = Out.data();
    Stream.avail_out = Out.size();
    int Status = BZ2_bzDecompress(&Stream);
    if (Status != BZ_OK && Status != BZ_STREAM_END)
      damaged("the bzip2 data is damaged");
    In = In.take_back(Stream.avail_in);
    Out = Out.take_back(Stream.avail_out);
    if (Status == BZ_STREAM_END) {
      BZ2_bzDecompressEnd(&Stream);
      start();
    }
    return Status == BZ_STREAM_END;
  }

  bz_stream Stream{};
};

void compressBzip2(StringRef Bytes, std::string &Out) {
  unsigned Size = Bytes.size() + Bytes.size() / 100 + 600;
  appendBounded(Out, Size, [&](char *Space) {
    char *In = const_cast<char *>(Bytes.empty() ? "" : Bytes.data());
    if (BZ2_bzBuffToBuffCompress(Space, &Size, In, Bytes.size(), 9, 0, 0) != BZ_OK)
      throw std::bad_alloc();
    return Size;
  });
}

class ZstdSource final : public StreamingSource {
public:
  using StreamingSource::StreamingSource;

private:
  bool step(StringRef &In, MutableArrayRef<char> &Out) override {
    ZSTD_inBuffer From{In.data(), In.size(), 0};
    ZSTD_outBuffer To{Out.data(), Out.size(), 0};
    size_t Status = ZSTD_decompressStream(Context.get(), &To, &From);
    if (ZSTD_isError(Status))
      damaged(fmt::format("the zstd data is damaged ({})", ZSTD_getErrorName(Status)));
    In = In.drop_front(From.pos);
    Out = Out.drop_front(To.pos);
    return Status == 0;
  }

  std::unique_ptr<ZSTD_DCtx, size_t (*)(ZSTD_DCtx *)> Context{ZSTD_createDCtx(), ZSTD_freeDCtx};
};

void compressZstd(StringRef Bytes, std::string &Out) {
  size_t Bound = ZSTD_compressBound(Bytes.size());
  appendBounded(Out, Bound, [&](char *Space) {
    size_t Size = ZSTD_compress(Space, Bound, Bytes.data(), Bytes.size(), ZSTD_CLEVEL_DEFAULT);
    if (ZSTD_isError(Size))
      throw std::bad_alloc();
    return Size;
  });
}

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

uint32_t checksum(StringRef Bytes) { return crc32_z(0, Bytes.bytes_begin(), Bytes.size()); }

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

void compressAvroSnappy(StringRef Bytes, std::string &Out) {
  Snappy::pack(Bytes, Out);
  putBigEndian(Out, checksum(Bytes));
}

template <typename Source> ByteSourcePtr open(ByteSourcePtr Input) {
  return std::make_unique<Source>(std::move(Input));
}

#define HADOOP_CODEC(Name) "org.apache.hadoop.io.compress." Name
constexpr Codec HadoopCodecs[] = {
    {HADOOP_CODEC("DefaultCodec"), ".deflate", open<InflateSource<ZlibWindow>>,
     compressDeflate<ZlibWindow>},
    {HADOOP_CODEC("DeflateCodec"), ".deflate", open<InflateSource<ZlibWindow>>,
     compressDeflate<ZlibWindow>},
    {HADOOP_CODEC("GzipCodec"), ".gz", open<InflateSource<GzipWindow>>,
     compressDeflate<GzipWindow>},
    {HADOOP_CODEC("BZip2Codec"), ".bz2", open<Bzip2Source>, compressBzip2},
    {HADOOP_CODEC("SnappyCodec"), ".snappy", open<FramedSource<Snappy>>, compressFramed<Snappy>},
    {HADOOP_CODEC("Lz4Codec"), ".lz4", open<FramedSource<Lz4>>, compressFramed<Lz4>},
    {HADOOP_CODEC("ZStandardCodec"), ".zst", open<ZstdSource>, compressZstd},
    {LzopCodecClass, ".lzo", openLzop, appendLzopBlocks, startLzop, finishLzop},
    {"io.airlift.compress.lzo.LzopCodec", ".lzo", openLzop, appendLzopBlocks, startLzop,
     finishLzop},
    {"com.hadoop.compression.lzo.LzoCodec", ".lzo_deflate", open<FramedSource<Lzo>>,
     compressFramed<Lzo>},
    {"io.airlift.compress.lzo.LzoCodec", ".lzo_deflate", open<FramedSource<Lzo>>,
     compressFramed<Lzo>},
    {HADOOP_CODEC("LzoCodec"), ".lzo_deflate", open<FramedSource<Lzo>>, compressFramed<Lzo>},
};
#undef HADOOP_CODEC

constexpr Codec AvroCodecs[] = {
    {"deflate", "", open<InflateSource<RawWindow>>, compressDeflate<RawWindow>},
    {"snappy", "", open<AvroSnappySource>, compressAvroSnappy},
    {"bzip2", "", open<Bzip2Source>, compressBzip2},
    {"zstandard", "", open<ZstdSource>, compressZstd},
};

const Codec &findCodec(ArrayRef<Codec> Codecs, StringRef Name) {
  std::vector<std::string> Names;
  for (const Codec &Candidate : Codecs) {
    if (Candidate.ClassName == Name)
      return Candidate;
    Names.push_back(Candidate.ClassName.str());
  }
  throw Error(Error(ErrorMsg::UNKNOWN_CLASS, {}, fmt::format("hivec has no codec '{}'", Name))
                  .suggest(Name, Names));
}

} // namespace

std::string ByteSource::readUpTo(size_t Limit) {
  std::string Bytes;
  size_t Size = 0;
  while (Size < Limit) {
    if (Size == Bytes.size())
      Bytes.resize(std::min(Limit, std::max<size_t>(2 * Size, 4096)));
    size_t Count = read(Bytes.data() + Size, Bytes.size() - Size);
    if (Count == 0)
      break;
    Size += Count;
  }
  Bytes.resize(Size);
  return Bytes;
}

size_t BlockSource::read(char *Out, size_t Capacity) {
  while (Unread.empty() && nextBlock(Block))
    Unread = Block;
  size_t Count = std::min(Capacity, Unread.size());
  std::copy_n(Unread.data(), Count, Out);
  Unread = Unread.drop_front(Count);
  return Count;
}

std::string Codec::compress(StringRef Bytes) const {
  std::string Packed;
  if (Start)
    Start(Packed);
  Compress(Bytes, Packed);
  if (Finish)
    Finish(Packed);
  return Packed;
}

std::string Codec::decompress(StringRef Bytes) const {
  return Open(std::make_unique<MemorySource>(Bytes))->readUpTo(SIZE_MAX);
}

const Codec &codecNamed(StringRef ClassName) { return findCodec(HadoopCodecs, ClassName); }

const Codec *avroCodec(StringRef Name) {
  return Name == "null" ? nullptr : &findCodec(AvroCodecs, Name);
}

const Codec *codecOfFile(StringRef Path) {
  for (const Codec &Candidate : HadoopCodecs)
    if (Path.ends_with(Candidate.Extension))
      return &Candidate;
  return nullptr;
}

const Codec *outputCodec(const Settings &Config) {
  if (!Config.get(setting::ExecCompressOutput))
    return nullptr;
  constexpr auto Class = setting::MapreduceOutputFileoutputformatCompressCodec;
  return Config.isSet(Class) ? &codecNamed(Config.get(Class).trim()) : &HadoopCodecs[0];
}

ByteSourcePtr openFileSource(const FileRef &File, uint64_t Offset) {
  return std::make_unique<FileSource>(File, Offset);
}

} // namespace hivec
