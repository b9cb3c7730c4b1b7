#include "IO/Compression/Codec.h"

#include "Basic/Settings.h"
#include "IO/Compression/Algorithms.h"
#include "IO/Compression/Lzo.h"

namespace hivec {
namespace {

using namespace compression;

#define HADOOP_CODEC(Name) "org.apache.hadoop.io.compress." Name
constexpr Codec HadoopCodecs[] = {
    {HADOOP_CODEC("DefaultCodec"), ".deflate", openDeflate<Wrapper::Zlib>,
     compressDeflate<Wrapper::Zlib>},
    {HADOOP_CODEC("DeflateCodec"), ".deflate", openDeflate<Wrapper::Zlib>,
     compressDeflate<Wrapper::Zlib>},
    {HADOOP_CODEC("GzipCodec"), ".gz", openDeflate<Wrapper::Gzip>, compressDeflate<Wrapper::Gzip>},
    {HADOOP_CODEC("BZip2Codec"), ".bz2", openBzip2, compressBzip2},
    {HADOOP_CODEC("SnappyCodec"), ".snappy", openFramed<Snappy>, compressFramed<Snappy>},
    {HADOOP_CODEC("Lz4Codec"), ".lz4", openFramed<Lz4>, compressFramed<Lz4>},
    {HADOOP_CODEC("ZStandardCodec"), ".zst", openZstd, compressZstd},
    {LzopCodecClass, ".lzo", openLzop, appendLzopBlocks, startLzop, finishLzop},
    {"io.airlift.compress.lzo.LzopCodec", ".lzo", openLzop, appendLzopBlocks, startLzop,
     finishLzop},
    {"com.hadoop.compression.lzo.LzoCodec", ".lzo_deflate", openFramed<Lzo>, compressFramed<Lzo>},
    {"io.airlift.compress.lzo.LzoCodec", ".lzo_deflate", openFramed<Lzo>, compressFramed<Lzo>},
    {HADOOP_CODEC("LzoCodec"), ".lzo_deflate", openFramed<Lzo>, compressFramed<Lzo>},
};
#undef HADOOP_CODEC

constexpr Codec AvroCodecs[] = {
    {"deflate", "", openDeflate<Wrapper::None>, compressDeflate<Wrapper::None>},
    {"snappy", "", openAvroSnappy, compressAvroSnappy},
    {"bzip2", "", openBzip2, compressBzip2},
    {"zstandard", "", openZstd, compressZstd},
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
  return Open(openMemorySource(Bytes))->readUpTo(SIZE_MAX);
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

} // namespace hivec
