// Decodes the records of Iceberg's Avro files in place, by the ids of their fields.
#pragma once

#include "Iceberg/Metadata/Value.h"
#include "Storage/Avro/Container.h"
#include "Storage/Avro/Datum.h"

#include <llvm/ADT/STLExtras.h>

namespace hivec::iceberg {

/// The value of a field that is not null, which is about to be decoded.
class Datum {
public:
  Datum(ByteCursor &In, const avro::Node &Shape) : In(In), Shape(Shape) {}

  int64_t whole() const {
    require(Shape.Tag == avro::Kind::Int || Shape.Tag == avro::Kind::Long);
    return In.zigzag();
  }
  int64_t count() const {
    int64_t Count = whole();
    if (Count < 0 || Count > int64_t(1) << 56)
      damaged("a count is impossible");
    return Count;
  }
  bool flag() const {
    require(Shape.Tag == avro::Kind::Boolean);
    return In.byte() != 0;
  }
  StringRef bytes() const {
    require(Shape.Tag == avro::Kind::Bytes || Shape.Tag == avro::Kind::String ||
            Shape.Tag == avro::Kind::Fixed);
    return avro::readBytes(In, Shape);
  }
  Value value(DataType Ty) const {
    if (Ty.isFloating()) {
      require(Shape.Tag == avro::Kind::Float || Shape.Tag == avro::Kind::Double);
      return Value::real(avro::readReal(In, Shape));
    }
    if (Ty.is(DataKind::Decimal) || Ty.Kind >= DataKind::String)
      return deserialize(bytes(), Ty);
    return Value::whole(Ty.is(DataKind::Boolean) ? flag() : whole());
  }
  void skip() const { avro::skip(In, Shape); }

  /// Calls Read with the id and the value of each field of a record that is not null.
  template <typename F> void forEachField(F &&Read) const {
    require(Shape.Tag == avro::Kind::Record);
    for (const avro::Member &Part : Shape.Members)
      if (const avro::Node &Held = avro::readBranch(In, *Part.Value); Held.Tag != avro::Kind::Null)
        Read(Part.Id.value_or(-1), Datum(In, Held));
  }
  template <typename F> void forEachItem(F &&Read) const {
    require(Shape.Tag == avro::Kind::Array);
    avro::forEachItem(In, [&] { Read(Datum(In, avro::readBranch(In, Shape.items()))); });
  }
  /// Of a map from the ids of fields. Read gets each key, and must decode or skip its value.
  template <typename F> void forEachPair(F &&Read) const {
    require(Shape.Tag == avro::Kind::Array && Shape.items().Tag == avro::Kind::Record &&
            Shape.items().Members.size() == 2);
    const Datum Key(In, *Shape.items().Members[0].Value);
    const avro::Node &Held = *Shape.items().Members[1].Value;
    avro::forEachItem(In, [&] {
      auto Id = int32_t(Key.whole());
      if (const avro::Node &Branch = avro::readBranch(In, Held); Branch.Tag != avro::Kind::Null)
        Read(Id, Datum(In, Branch));
    });
  }

private:
  static void require(bool IsAsExpected) {
    if (!IsAsExpected)
      damaged("a field has another type than the specification gives it");
  }

  ByteCursor &In;
  const avro::Node &Shape;
};

/// An Avro file that is all in memory.
class RecordFile {
public:
  explicit RecordFile(StringRef Bytes) : In(Bytes), Header(avro::readHeader(In)) {}

  const PropertyMap &header() const { return Header; }

  /// Fails unless the records have the field Essential.
  void forEachRecord(int32_t Essential, function_ref<void(const Datum &)> Read) {
    const std::shared_ptr<const avro::Schema> Shape = schema(Essential);
    if (llvm::none_of(Shape->record().Members,
                      [&](const avro::Member &Part) { return Part.Id == Essential; }))
      damaged("its records are not those that Iceberg has in such a file");
    const Codec *Packing = avro::codecOfHeader(Header);
    for (StringRef Sync = In.take(SyncSize); !In.atEnd();) {
      uint64_t Count = In.zigzag();
      StringRef Stored = In.zigzagString();
      if (In.take(SyncSize) != Sync)
        damaged("a block lacks its sync marker");
      std::string Unpacked = Packing ? Packing->decompress(Stored) : "";
      ByteCursor Block(Packing ? StringRef(Unpacked) : Stored);
      if (Count > Block.rest().size())
        damaged("a block claims more records than it holds");
      for (; Count; --Count)
        Read(Datum(Block, Shape->record()));
      if (!Block.atEnd())
        damaged("a block holds more than its records");
    }
  }

private:
  /// Parsing one takes longer than a small manifest does, and a table's manifests mostly share it.
  std::shared_ptr<const avro::Schema> schema(int32_t KindOfFile) {
    thread_local std::map<int32_t, std::pair<std::string, std::shared_ptr<const avro::Schema>>>
        Latest;
    auto &[Text, Parsed] = Latest[KindOfFile];
    if (!Parsed || Text != Header["avro.schema"]) {
      Parsed = avro::schemaOfHeader(Header, avro::Reading::AsHive);
      Text = Header["avro.schema"];
    }
    return Parsed;
  }

  ByteCursor In;
  PropertyMap Header;
};

} // namespace hivec::iceberg
