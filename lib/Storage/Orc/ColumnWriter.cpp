// What all columns have, and the nested types.
#include "Storage/Orc/ColumnWriter.h"

#include "Storage/Orc/Protobuf.h"

#include <llvm/ADT/Sequence.h>

namespace hivec::orcfile {
namespace {

class StructWriter final : public ColumnWriter {
public:
  StructWriter(const WriteOptions &Options, const Type *Ty) : ColumnWriter(Options, Ty) {
    for (const Field &Part : Ty->fields())
      Parts.push_back(create(Options, Part.Ty));
  }

private:
  void writeValues(const Vector &From, ArrayRef<uint32_t> Rows) override {
    for (auto [Index, Part] : llvm::enumerate(Parts))
      Part->write(From.child(Index), Rows);
  }
  void addPosition(PositionList &) override {}
  size_t valueBytes() const override { return 0; }
  void takeValues(StreamVisitor) override {}
};

/// Arrays and maps.
class ListWriter final : public ColumnWriter {
public:
  ListWriter(const WriteOptions &Options, const Type *Ty) : ColumnWriter(Options, Ty) {
    if (Ty->is(TypeKind::Map))
      Parts.push_back(create(Options, Ty->key()));
    Parts.push_back(create(Options, Ty->is(TypeKind::Map) ? Ty->value() : Ty->element()));
  }

private:
  void writeValues(const Vector &From, ArrayRef<uint32_t> Rows) override {
    SmallVector<int64_t, 0> Each;
    Selection Items;
    for (uint32_t Row : Rows) {
      Span List = From.get<Span>(Row);
      Each.push_back(List.Length);
      llvm::append_range(Items, llvm::seq(List.Offset, List.end()));
    }
    OfGroup.add(Each);
    Lengths.write(Each);
    for (auto [Index, Part] : llvm::enumerate(Parts))
      Part->write(From.child(Index), Items);
  }
  void addPosition(PositionList &Place) override { Lengths.addPosition(Place); }
  size_t valueBytes() const override { return Lengths.Out.heldBytes(); }
  void takeValues(StreamVisitor Take) override { Take(StreamKind::Length, Lengths.Out); }

  IntegerRunWriter Lengths = integers(Signs::Unsigned);
};

class UnionWriter final : public ColumnWriter {
public:
  UnionWriter(const WriteOptions &Options, const Type *Ty) : ColumnWriter(Options, Ty) {
    for (const Field &Part : Ty->fields())
      Parts.push_back(create(Options, Part.Ty));
  }

private:
  void writeValues(const Vector &From, ArrayRef<uint32_t> Rows) override {
    Tags.write(valuesAt<uint8_t, int64_t>(From, Rows));
    std::vector<Selection> Chosen(Parts.size());
    for (uint32_t Row : Rows)
      Chosen[From.get<int64_t>(Row)].push_back(Row);
    for (auto [Tag, Part] : llvm::enumerate(Parts))
      Part->write(From.child(Tag), Chosen[Tag]);
  }
  void addPosition(PositionList &Place) override { Tags.addPosition(Place); }
  size_t valueBytes() const override { return Tags.Out.heldBytes(); }
  void takeValues(StreamVisitor Take) override { Take(StreamKind::Data, Tags.Out); }

  ByteRunWriter Tags{Options.How};
};

} // namespace

std::unique_ptr<ColumnWriter> ColumnWriter::create(const WriteOptions &Options, const Type *Ty) {
  if (Ty->is(TypeKind::Struct))
    return std::make_unique<StructWriter>(Options, Ty);
  if (Ty->is(TypeKind::Union))
    return std::make_unique<UnionWriter>(Options, Ty);
  if (!Ty->isPrimitive())
    return std::make_unique<ListWriter>(Options, Ty);
  return Ty->physical() == Physical::String ? createTextWriter(Options, Ty)
                                            : createPrimitiveWriter(Options, Ty);
}

void ColumnWriter::listColumns(std::vector<ColumnWriter *> &Out) {
  Out.push_back(this);
  for (const std::unique_ptr<ColumnWriter> &Part : Parts)
    Part->listColumns(Out);
}

void ColumnWriter::write(const Vector &From, ArrayRef<uint32_t> Rows) {
  SmallVector<bool, 0> ArePresent(Rows.size(), true);
  Selection Kept;
  if (From.mayHaveNulls()) {
    for (auto [Row, IsPresent] : llvm::zip_equal(Rows, ArePresent))
      if ((IsPresent = !From.isNull(Row)))
        Kept.push_back(Row);
    OfGroup.HasNull |= Kept.size() != Rows.size();
    Rows = Kept;
  }
  Present.write(ArePresent);
  OfGroup.Count += Rows.size();
  writeValues(From, Rows);
}

void ColumnWriter::startRowGroup() {
  RowGroup &Group = Groups.emplace_back();
  Present.addPosition(Group.OfPresence);
  addPosition(Group.OfValues);
}

void ColumnWriter::endRowGroup() {
  Groups.back().Summary = OfGroup.encode();
  OfStripe.merge(std::exchange(OfGroup, Statistics(Ty)));
  if (Filter)
    Filters += ProtoMessage().add(field::BloomFilter, Filter->take()).Bytes;
}

void ColumnWriter::takeIndexes(StreamVisitor Take) {
  finishValues();
  if (Options.Stride == 0)
    return;
  OutputStream Out(Options.How);
  for (RowGroup &Group : Groups) {
    PositionList Place = OfStripe.HasNull ? Group.OfPresence : PositionList();
    Place.append(Group.OfValues);
    ProtoMessage Entry;
    if (!Place.empty())
      Entry.addPacked(field::EntryPositions, Place);
    Entry.add(field::EntryStatistics, Group.Summary);
    Out.write(ProtoMessage().add(field::IndexEntry, Entry).Bytes);
  }
  Take(StreamKind::RowIndex, Out);
  if (Filter) {
    Out.write(std::exchange(Filters, {}));
    Take(StreamKind::BloomFilter, Out);
  }
}

void ColumnWriter::takeData(StreamVisitor Take) {
  if (OfStripe.HasNull)
    Take(StreamKind::Present, Present.finish());
  Present = BitRunWriter(Options.How);
  takeValues(Take);
}

std::pair<std::string, std::string> ColumnWriter::endStripe() {
  constexpr uint64_t Utf8AndUtc = 1;
  ProtoMessage Described;
  Described.add(field::EncodingKind, 2 * unsigned(Encoding.Version) + Encoding.HasDictionary);
  if (Encoding.HasDictionary)
    Described.add(field::EncodingDictionarySize, Encoding.DictionarySize);
  if (Filter)
    Described.add(field::EncodingOfBloomFilter, Utf8AndUtc);
  Groups.clear();
  OfFile.merge(OfStripe);
  return {Described.Bytes, std::exchange(OfStripe, Statistics(Ty)).encode()};
}

} // namespace hivec::orcfile
