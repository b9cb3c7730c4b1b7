#include "Storage/Orc/Protobuf.h"

#include "IO/Bytes.h"

namespace hivec::orcfile {

ProtoField ProtoField::operator[](uint64_t Inner) const { return fieldOf(Content, Inner); }

void forEachField(StringRef Message, function_ref<void(const ProtoField &)> Visit) {
  for (ByteCursor In(Message); !In.atEnd();) {
    StringRef Start = In.rest();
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
    Next.Encoded = Start.drop_back(In.rest().size());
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

} // namespace hivec::orcfile
