// Hadoop's compression codecs.
#pragma once

#include "Basic/LLVM.h"

#include <memory>
#include <string>

namespace hivec {

class Settings;

class ByteSource {
public:
  virtual ~ByteSource() = default;
  /// Gives the number of bytes read, which is 0 only at the end. Capacity is not 0.
  virtual size_t read(char *Out, size_t Capacity) = 0;
};
using ByteSourcePtr = std::unique_ptr<ByteSource>;

struct Codec {
  StringRef ClassName, Extension;
  ByteSourcePtr (*Open)(ByteSourcePtr Compressed);
  /// Appends one whole stream. Streams that follow each other read as one.
  void (*Compress)(StringRef Bytes, std::string &Out);

  std::string compress(StringRef Bytes) const;
  std::string decompress(StringRef Bytes) const;
};

/// Fails with UNKNOWN_CLASS when there is none.
const Codec &codecNamed(StringRef ClassName);
/// By the file's extension; null for an uncompressed file.
const Codec *codecOfFile(StringRef Path);
/// What hive.exec.compress.output and Hadoop's settings ask for; null for none.
const Codec *outputCodec(const Settings &Config);
/// The codec of an Avro file's blocks, by Avro's name; null for "null".
const Codec *avroCodec(StringRef Name);

/// The file from Offset on.
ByteSourcePtr openFileSource(StringRef Path, uint64_t Offset = 0);

} // namespace hivec
