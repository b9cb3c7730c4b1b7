// Hadoop's compression codecs.
#pragma once

#include "IO/ByteSource.h"

namespace hivec {

class Settings;

struct Codec {
  StringRef ClassName, Extension;
  ByteSourcePtr (*Open)(ByteSourcePtr Compressed);
  /// Appends a piece. Pieces that follow each other read as one.
  void (*Compress)(StringRef Bytes, std::string &Out);
  /// Where set, these append what goes before a file's first piece and after its last.
  void (*Start)(std::string &Out) = nullptr;
  void (*Finish)(std::string &Out) = nullptr;

  /// A whole file's worth.
  std::string compress(StringRef Bytes) const;
  std::string decompress(StringRef Bytes) const;
};

constexpr llvm::StringLiteral LzopCodecClass = "com.hadoop.compression.lzo.LzopCodec";

/// Fails with UNKNOWN_CLASS when there is none.
const Codec &codecNamed(StringRef ClassName);
/// By the file's extension; null for an uncompressed file.
const Codec *codecOfFile(StringRef Path);
/// What hive.exec.compress.output and Hadoop's settings ask for; null for none.
const Codec *outputCodec(const Settings &Config);
/// The codec of an Avro file's blocks, by Avro's name; null for "null".
const Codec *avroCodec(StringRef Name);

} // namespace hivec
