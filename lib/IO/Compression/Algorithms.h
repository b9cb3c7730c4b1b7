// The algorithms behind the codecs of Codec.cpp, each as a pair of a Codec's Open and Compress.
#pragma once

#include "IO/ByteSource.h"
#include "IO/Bytes.h"

namespace hivec::compression {

// Streams.cpp: those whose data says itself where it ends.
/// What goes around a deflate stream. The values are zlib's ways to ask for each.
enum class Wrapper : int8_t { Zlib = 15, Gzip = 31, None = -15 };
template <Wrapper Around> ByteSourcePtr openDeflate(ByteSourcePtr Input);
template <Wrapper Around> void compressDeflate(StringRef Bytes, std::string &Out);
ByteSourcePtr openBzip2(ByteSourcePtr Input);
void compressBzip2(StringRef Bytes, std::string &Out);
ByteSourcePtr openZstd(ByteSourcePtr Input);
void compressZstd(StringRef Bytes, std::string &Out);

// Blocks.cpp: those that pack one block at a time, and need a frame around it.
struct Snappy;
struct Lz4;
struct Lzo;
template <typename Algorithm> ByteSourcePtr openFramed(ByteSourcePtr Input);
template <typename Algorithm> void compressFramed(StringRef Bytes, std::string &Out);
ByteSourcePtr openAvroSnappy(ByteSourcePtr Input);
void compressAvroSnappy(StringRef Bytes, std::string &Out);

/// The libraries count in 32 bits.
constexpr size_t MaxStep = size_t(1) << 30;

[[noreturn]] inline void truncated() { damaged("the compressed data ends too soon"); }

/// Lets Fill write at most Bound bytes at the end of Out; it gives their number.
inline void appendBounded(std::string &Out, size_t Bound, function_ref<size_t(char *)> Fill) {
  size_t Start = Out.size();
  Out.resize(Start + Bound);
  Out.resize(Start + Fill(Out.data() + Start));
}

} // namespace hivec::compression
