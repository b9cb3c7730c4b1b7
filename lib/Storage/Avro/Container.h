// The framing of Avro's container file: a header, then blocks of records between sync markers.
#pragma once

#include "IO/Bytes.h"
#include "Storage/Avro/Schema.h"
#include "Storage/Files/BlockFile.h"

namespace hivec::avro {

constexpr StringRef Magic = "Obj\1";

/// Reads the header's keys, and stops before its sync marker.
template <typename Cursor> PropertyMap readHeader(Cursor &In) {
  if (In.take(Magic.size()) != Magic)
    damaged("it is not an Avro file");
  PropertyMap Metadata;
  while (int64_t Entries = In.zigzag()) {
    if (Entries < 0)
      In.zigzag();
    for (; Entries; Entries += Entries < 0 ? 1 : -1) {
      std::string Key = In.zigzagString().str();
      Metadata[Key] = In.zigzagString();
    }
  }
  return Metadata;
}

/// Throws Damage when the header has no valid one.
std::unique_ptr<Schema> schemaOfHeader(const PropertyMap &Metadata, Reading How);
/// Null when the blocks are not compressed.
const Codec *codecOfHeader(const PropertyMap &Metadata);

/// Gathers the records of a file that is being written into blocks.
class BlockWriter {
public:
  explicit BlockWriter(StringRef CodecName) : CodecName(CodecName), Packing(avroCodec(CodecName)) {}

  std::string header(StringRef SchemaText, PropertyMap Metadata) const;
  /// Where to encode the next record.
  std::string &block() { return Block; }
  /// Says whether the block is now full.
  bool endRecord() { return ++Count == UsualSize || Block.size() > UsualSize; }
  /// The bytes of the records since the last call, if there are any.
  std::string takeBlock();

  static constexpr size_t UsualSize = size_t(64) << 10;

private:
  std::string CodecName;
  const Codec *Packing;
  std::string Sync = makeSyncMarker(), Block;
  size_t Count = 0;
};

} // namespace hivec::avro
