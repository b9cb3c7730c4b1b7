// Hadoop's compression codecs.
#pragma once

#include "Basic/LLVM.h"

#include <memory>
#include <string>

namespace hivec {

class Settings;
struct FileRef;

class ByteSource {
public:
  virtual ~ByteSource() = default;
  /// Gives the number of bytes read, which is 0 only at the end. Capacity is not 0.
  virtual size_t read(char *Out, size_t Capacity) = 0;
  /// Gives fewer than Limit bytes only at the end. Memory grows only as bytes really come.
  std::string readUpTo(size_t Limit);
};
using ByteSourcePtr = std::unique_ptr<ByteSource>;

/// Hands out data that is decompressed a block at a time.
class BlockSource : public ByteSource {
public:
  explicit BlockSource(ByteSourcePtr Input) : Input(std::move(Input)) {}

  size_t read(char *Out, size_t Capacity) final;

protected:
  /// Replaces what Out held; false at the end.
  virtual bool nextBlock(std::string &Out) = 0;
  ByteSourcePtr Input;

private:
  std::string Block;
  StringRef Unread;
};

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

/// The file from Offset on.
ByteSourcePtr openFileSource(const FileRef &File, uint64_t Offset = 0);

} // namespace hivec
