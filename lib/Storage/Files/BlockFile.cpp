#include "Storage/Files/BlockFile.h"

#include <random>

namespace hivec {

constexpr size_t ReadSize = size_t(64) << 10;

std::string makeSyncMarker() {
  std::random_device Random;
  std::string Marker;
  while (Marker.size() < SyncSize)
    putBigEndian<uint32_t>(Marker, Random());
  return Marker;
}

void FileCursor::skip(uint64_t Length) {
  if (Length > File->size() - Position)
    damaged("the file ends too soon");
  Position += Length;
}

StringRef FileCursor::take(uint64_t Length) {
  uint64_t Start = Position;
  skip(Length);
  if (Start < BufferOffset || Position > BufferOffset + Buffer.size()) {
    BufferOffset = Start;
    Buffer.resize(std::min(std::max<uint64_t>(Length, ReadSize), File->size() - Start));
    if (File->read(Start, Buffer.data(), Buffer.size()) != Buffer.size())
      damaged("the file shrank while it was read");
  }
  return {Buffer.data() + (Start - BufferOffset), Length};
}

void FileCursor::seekTo(StringRef Marker, const FileRange &Range) {
  uint64_t Start = std::max(Position, Range.Begin);
  for (; Start < std::min(Range.End, File->size()); Start += ReadSize) {
    Position = Start;
    size_t Found =
        take(std::min<uint64_t>(ReadSize + Marker.size(), File->size() - Start)).find(Marker);
    if (Found != StringRef::npos && Start + Found < Range.End) {
      Position = Start + Found;
      return;
    }
  }
  Position = File->size();
}

static std::string syncPoint(StringRef Marker) {
  std::string Bytes;
  putBigEndian(Bytes, SyncEscape);
  return Bytes += Marker;
}

void HadoopFile::finishHeader(bool Compressed, bool HasMetadata) {
  if (Compressed)
    Packing = &codecNamed(vintString());
  for (uint32_t Count = HasMetadata ? bigEndian<uint32_t>() : 0; Count; --Count) {
    std::string Key = vintString().str();
    Metadata[Key] = vintString();
  }
  Sync = take(SyncSize);
  if (Range.Begin)
    seekTo(syncPoint(Sync), Range);
}

std::optional<int32_t> HadoopFile::nextLength() {
  if (atEnd())
    return std::nullopt;
  uint64_t Start = position();
  auto Length = bigEndian<int32_t>();
  if (Length < SyncEscape || (Length == SyncEscape && take(SyncSize) != Sync))
    damaged(fmt::format("no record or sync marker starts at byte {}", Start));
  if (Length == SyncEscape && Start >= Range.End)
    return std::nullopt;
  return Length;
}

std::string finishHadoopHeader(std::string &Header, const Codec *Packing,
                               const PropertyMap &Metadata) {
  if (Packing)
    putVIntString(Header, Packing->ClassName);
  putBigEndian<uint32_t>(Header, Metadata.size());
  for (const auto &[Key, Value] : Metadata) {
    putVIntString(Header, Key);
    putVIntString(Header, Value);
  }
  std::string Marker = makeSyncMarker();
  Header += Marker;
  return syncPoint(Marker);
}

} // namespace hivec
