#include "Storage/Avro/Container.h"

namespace hivec::avro {

std::unique_ptr<Schema> schemaOfHeader(const PropertyMap &Metadata, Reading How) {
  auto Found = Metadata.find("avro.schema");
  try {
    return std::make_unique<Schema>(Found == Metadata.end() ? "" : Found->second, std::nullopt,
                                    How);
  } catch (const Error &Invalid) {
    damaged(Invalid.Message);
  }
}

const Codec *codecOfHeader(const PropertyMap &Metadata) {
  auto Found = Metadata.find("avro.codec");
  return Found == Metadata.end() ? nullptr : avroCodec(Found->second);
}

std::string BlockWriter::header(StringRef SchemaText, PropertyMap Metadata) const {
  std::string Header = Magic.str();
  Metadata.emplace("avro.schema", SchemaText);
  Metadata.emplace("avro.codec", CodecName);
  putZigzag(Header, int64_t(Metadata.size()));
  for (const auto &[Key, Value] : Metadata) {
    putZigzagString(Header, Key);
    putZigzagString(Header, Value);
  }
  putZigzag(Header, 0);
  return Header + Sync;
}

std::string BlockWriter::takeBlock() {
  if (Count == 0)
    return "";
  std::string Framed;
  putZigzag(Framed, int64_t(std::exchange(Count, 0)));
  putZigzagString(Framed, Packing ? Packing->compress(Block) : Block);
  Block.clear();
  return Framed + Sync;
}

} // namespace hivec::avro
