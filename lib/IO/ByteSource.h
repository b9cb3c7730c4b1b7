// Bytes that are read from start to end: those of a file, or what a codec makes of another source.
#pragma once

#include "Basic/LLVM.h"

#include <memory>
#include <string>

namespace hivec {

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

/// The file from Offset on.
ByteSourcePtr openFileSource(const FileRef &File, uint64_t Offset = 0);
/// Bytes must outlive it.
ByteSourcePtr openMemorySource(StringRef Bytes);

} // namespace hivec
