#include "IO/ByteSource.h"

#include "IO/FileSystem.h"

namespace hivec {
namespace {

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

ByteSourcePtr openFileSource(const FileRef &File, uint64_t Offset) {
  return std::make_unique<FileSource>(File, Offset);
}

ByteSourcePtr openMemorySource(StringRef Bytes) { return std::make_unique<MemorySource>(Bytes); }

} // namespace hivec
