// What SequenceFile, RCFile and Avro share: blocks between sync markers, by which a reader finds
// its way in the middle of a file.
#pragma once

#include "IO/Bytes.h"
#include "IO/Compression/Codec.h"
#include "Storage/Reader.h"

namespace hivec {

constexpr size_t SyncSize = 16;
/// In Hadoop's formats this length says that a sync marker follows.
constexpr int32_t SyncEscape = -1;

std::string makeSyncMarker();

class FileCursor : public BinaryInput<FileCursor> {
public:
  explicit FileCursor(const FileRef &Source) : File(Source.open()) {}

  uint64_t position() const { return Position; }
  bool atEnd() const { return Position == File->size(); }
  /// Valid until the next call.
  StringRef take(uint64_t Length);
  void skip(uint64_t Length);
  /// Moves to the first Marker that starts in Range, or else to the end of the file.
  void seekTo(StringRef Marker, const FileRange &Range);

private:
  std::unique_ptr<InputFile> File;
  std::string Buffer;
  uint64_t BufferOffset = 0, Position = 0;
};

/// The part of a SequenceFile or RCFile that belongs to a range: from its first sync marker, or
/// from the header, to the first marker after it.
class HadoopFile : public FileCursor {
public:
  explicit HadoopFile(const FileRange &Range) : FileCursor(Range), Range(Range) {}

  /// Reads what ends both headers, from the codec on, and moves to the range.
  void finishHeader(bool Compressed, bool HasMetadata);
  /// Reads the next length or SyncEscape, and that marker. Nothing at the end of the range.
  std::optional<int32_t> nextLength();
  std::string decompress(StringRef Bytes) const {
    return Packing ? Packing->decompress(Bytes) : Bytes.str();
  }

  const Codec *Packing = nullptr;
  PropertyMap Metadata;

private:
  FileRange Range;
  std::string Sync;
};

/// Writes what HadoopFile::finishHeader reads, and gives the bytes of a sync point.
std::string finishHadoopHeader(std::string &Header, const Codec *Packing,
                               const PropertyMap &Metadata);

} // namespace hivec
