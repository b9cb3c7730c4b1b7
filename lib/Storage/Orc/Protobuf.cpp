#include "Storage/Orc/Protobuf.h"

#include "IO/Bytes.h"

#include <bit>

namespace hivec::orcfile {

ProtoField ProtoField::operator[](uint64_t Inner) const { return fieldOf(Content, Inner); }

void forEachField(StringRef Message, function_ref<void(const ProtoField &)> Visit) {
  for (ByteCursor In(Message); !In.atEnd();) {
    uint64_t Key = In.varint(), Wire = Key & 7;
    ProtoField Next{Key >> 3};
    if (Wire == Varint)
      Next.Value = In.varint();
    else if (Wire == Delimited)
      Next.Content = In.take(In.varint());
    else if (Wire == Fixed64 || Wire == Fixed32)
      In.take(Wire == Fixed64 ? 8 : 4);
    else
      damaged("its footer has a field of an unknown kind");
    Visit(Next);
  }
}

ProtoField fieldOf(StringRef Message, uint64_t Number) {
  ProtoField Last;
  forEachField(Message, [&](const ProtoField &Next) {
    if (Next.Number == Number)
      Last = Next;
  });
  return Last;
}

ProtoMessage &ProtoMessage::add(uint64_t Number, uint64_t Value) {
  putVarint(Bytes, Number << 3 | Varint);
  putVarint(Bytes, Value);
  return *this;
}

ProtoMessage &ProtoMessage::add(uint64_t Number, StringRef Content) {
  putVarint(Bytes, Number << 3 | Delimited);
  putVarint(Bytes, Content.size());
  Bytes += Content;
  return *this;
}

ProtoMessage &ProtoMessage::addSigned(uint64_t Number, int64_t Value) {
  putVarint(Bytes, Number << 3 | Varint);
  putZigzag(Bytes, Value);
  return *this;
}

ProtoMessage &ProtoMessage::addReal(uint64_t Number, double Value) {
  putVarint(Bytes, Number << 3 | Fixed64);
  putLittleEndian(Bytes, std::bit_cast<uint64_t>(Value));
  return *this;
}

ProtoMessage &ProtoMessage::addPacked(uint64_t Number, ArrayRef<uint64_t> Values) {
  std::string Content;
  for (uint64_t Value : Values)
    putVarint(Content, Value);
  return add(Number, Content);
}

} // namespace hivec::orcfile
