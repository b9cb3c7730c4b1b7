// Deflate, bzip2 and zstd, by their libraries.
#include "IO/Compression/Algorithms.h"

#include <bzlib.h>
#include <zlib-ng.h>
#include <zstd.h>

namespace hivec::compression {
namespace {

constexpr size_t InputBufferSize = size_t(64) << 10;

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

template <Wrapper Around> class InflateSource final : public StreamingSource {
public:
  explicit InflateSource(ByteSourcePtr Input) : StreamingSource(std::move(Input)) {
    if (zng_inflateInit2(&Stream, int(Around)) != Z_OK)
      throw std::bad_alloc();
  }
  ~InflateSource() override { zng_inflateEnd(&Stream); }

private:
  bool step(StringRef &In, MutableArrayRef<char> &Out) override {
    Stream.next_in = In.bytes_begin();
    Stream.avail_in = In.size();
    Stream.next_out = reinterpret_cast<uint8_t *>(Out.data());
    Stream.avail_out = Out.size();
    // Some Avro writers leave part of zlib's checksum after a raw stream.
    int Status = Around == Wrapper::None && Finished ? (Stream.avail_in = 0, Z_STREAM_END)
                                                     : zng_inflate(&Stream, Z_NO_FLUSH);
    if (Status != Z_OK && Status != Z_STREAM_END && Status != Z_BUF_ERROR)
      damaged(fmt::format("the {} data is damaged ({})",
                          Around == Wrapper::Gzip ? "gzip" : "deflate",
                          Stream.msg ? Stream.msg : zng_zError(Status)));
    In = In.take_back(Stream.avail_in);
    Out = Out.take_back(Stream.avail_out);
    Finished = Status == Z_STREAM_END;
    if (Finished)
      zng_inflateReset(&Stream);
    return Finished;
  }

  zng_stream Stream{};
  bool Finished = false;
};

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

} // namespace

template <Wrapper Around> ByteSourcePtr openDeflate(ByteSourcePtr Input) {
  return std::make_unique<InflateSource<Around>>(std::move(Input));
}

template <Wrapper Around> void compressDeflate(StringRef Bytes, std::string &Out) {
  zng_stream Stream{};
  if (zng_deflateInit2(&Stream, Z_DEFAULT_COMPRESSION, Z_DEFLATED, int(Around), 8,
                       Z_DEFAULT_STRATEGY))
    throw std::bad_alloc();
  Stream.next_in = Bytes.bytes_begin();
  Stream.avail_in = Bytes.size();
  Stream.avail_out = zng_deflateBound(&Stream, Bytes.size());
  appendBounded(Out, Stream.avail_out, [&](char *Space) {
    Stream.next_out = reinterpret_cast<uint8_t *>(Space);
    zng_deflate(&Stream, Z_FINISH);
    return Stream.total_out;
  });
  zng_deflateEnd(&Stream);
}

template ByteSourcePtr openDeflate<Wrapper::Zlib>(ByteSourcePtr);
template void compressDeflate<Wrapper::Zlib>(StringRef, std::string &);
template ByteSourcePtr openDeflate<Wrapper::Gzip>(ByteSourcePtr);
template void compressDeflate<Wrapper::Gzip>(StringRef, std::string &);
template ByteSourcePtr openDeflate<Wrapper::None>(ByteSourcePtr);
template void compressDeflate<Wrapper::None>(StringRef, std::string &);

ByteSourcePtr openBzip2(ByteSourcePtr Input) {
  return std::make_unique<Bzip2Source>(std::move(Input));
}

void compressBzip2(StringRef Bytes, std::string &Out) {
  unsigned Size = Bytes.size() + Bytes.size() / 100 + 600;
  appendBounded(Out, Size, [&](char *Space) {
    char *In = const_cast<char *>(Bytes.empty() ? "" : Bytes.data());
    if (BZ2_bzBuffToBuffCompress(Space, &Size, In, Bytes.size(), 9, 0, 0) != BZ_OK)
      throw std::bad_alloc();
    return Size;
  });
}

ByteSourcePtr openZstd(ByteSourcePtr Input) {
  return std::make_unique<ZstdSource>(std::move(Input));
}

void compressZstd(StringRef Bytes, std::string &Out) {
  size_t Bound = ZSTD_compressBound(Bytes.size());
  appendBounded(Out, Bound, [&](char *Space) {
    size_t Size = ZSTD_compress(Space, Bound, Bytes.data(), Bytes.size(), ZSTD_CLEVEL_DEFAULT);
    if (ZSTD_isError(Size))
      throw std::bad_alloc();
    return Size;
  });
}

} // namespace hivec::compression
