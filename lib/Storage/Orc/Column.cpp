// What all columns have, and the nested ones. A part of a nested value has a row only where the
// value is not NULL.
#include "Storage/Orc/Column.h"

#include <orc/Type.hh>

namespace hivec::orcfile {

Column::Column(const ColumnContext &Context, uint64_t Id, const Type *Ty)
    : Context(Context), Id(Id), Ty(Ty) {
  if (Context.Streams.has(Id, StreamKind::Present))
    Present.emplace(open(StreamKind::Present));
}

StoredRows Column::read(size_t Count) {
  if (!Present)
    return readValues(Count);
  Present->read(Latest, Count);
  size_t Values = Latest.count();
  StoredRows Rows = readValues(Values);
  if (Values != Count)
    Rows.spread(Latest);
  return Rows;
}

void Column::defer(size_t Count) {
  if (Present)
    Present->read(Latest, Count);
  deferValues(Present ? Latest.count() : Count);
}

VectorPtr readInSteps(uint64_t Count, function_ref<VectorPtr(size_t Step)> Read) {
  constexpr uint64_t Step = 1 << 16;
  if (Count > INT32_MAX)
    damaged("a length is impossible");
  if (Count <= Step)
    return Read(Count);
  VectorPtr All;
  for (uint64_t Done = 0; Done < Count; Done += Step) {
    VectorPtr More = Read(std::min(Step, Count - Done));
    if (!All)
      All = Vector::create(More->type());
    All->appendRange(*More, 0, More->size());
  }
  return All;
}

VectorPtr Column::readMany(uint64_t Count) {
  return readInSteps(Count, [&](size_t Step) {
    return Step == 0 ? Vector::create(Ty) : read(Step).select(nullptr);
  });
}

void Column::seek(size_t RowGroup) {
  ArrayRef<IndexEntry> Index = Context.Streams.indexOf(Id);
  if (RowGroup >= Index.size())
    damaged("its row index lacks a row group");
  Positions Place(Index[RowGroup].Positions);
  if (Present)
    Present->seek(Place);
  seekValues(Place, RowGroup);
}

namespace {

/// A struct, and the base of the other nested types.
class Composite : public Column {
public:
  Composite(const ColumnContext &Context, const orc::Type &Stored, const Type *Ty)
      : Column(Context, Stored.getColumnId(), Ty) {
    for (auto [Index, Part] : llvm::enumerate(Ty->fields()))
      Parts.push_back(create(Context, *Stored.getSubtype(Index), Part.Ty));
  }

protected:
  StoredRows readValues(size_t Count) override {
    return {withParts(Vector::create(Ty, Count), Count)};
  }
  void seekValues(Positions &, size_t RowGroup) override {
    for (const std::unique_ptr<Column> &Part : Parts)
      Part->seek(RowGroup);
  }
  VectorPtr withParts(VectorPtr Values, uint64_t Count) {
    for (auto [Index, Part] : llvm::enumerate(Parts))
      Values->setChild(Index, Part->readMany(Count));
    return Values;
  }

  std::vector<std::unique_ptr<Column>> Parts;
};

/// Of an array or a map.
class Lists final : public Composite {
public:
  using Composite::Composite;

private:
  StoredRows readValues(size_t Count) override {
    VectorPtr Values = Vector::create(Ty, Count);
    Span *Out = Values->data<Span>();
    uint64_t Items = 0;
    for (uint64_t Length : readIntegers(Lengths, Count)) {
      if (Length > INT32_MAX)
        damaged("a list's length is impossible");
      *Out++ = {uint32_t(Items), uint32_t(Length)};
      Items += Length;
    }
    return {withParts(std::move(Values), Items)};
  }
  void seekValues(Positions &Place, size_t RowGroup) override {
    Lengths.seek(Place);
    Composite::seekValues(Place, RowGroup);
  }

  IntegerRuns Lengths = openIntegers(StreamKind::Length, Signs::Unsigned);
};

/// The file's alternatives hold only their own rows; a vector's have one for every row.
class Unions final : public Composite {
public:
  using Composite::Composite;

private:
  StoredRows readValues(size_t Count) override {
    std::vector<uint8_t> Chosen(Count);
    Tags.read(Chosen.data(), Count);
    if (llvm::any_of(Chosen, [&](uint8_t Tag) { return Tag >= Parts.size(); }))
      damaged("a union's tag is out of range");
    VectorPtr Values = Vector::create(Ty, Count);
    llvm::copy(Chosen, Values->data<int64_t>());
    for (auto [Tag, Part] : llvm::enumerate(Parts)) {
      Selection Rows(Count);
      uint32_t Own = 0;
      for (size_t Row = 0; Row < Count; ++Row)
        Rows[Row] = Chosen[Row] == Tag ? Own++ : NoRow;
      Values->setChild(Tag, Part->readMany(Own)->gather(Rows));
    }
    return {Values};
  }
  void seekValues(Positions &Place, size_t RowGroup) override {
    Tags.seek(Place);
    Composite::seekValues(Place, RowGroup);
  }

  ByteRuns Tags{open(StreamKind::Data)};
};

} // namespace

std::unique_ptr<Column> Column::create(const ColumnContext &Context, const orc::Type &Stored,
                                       const Type *Ty) {
  if (Ty->isPrimitive())
    return createPrimitive(Context, Stored, Ty);
  if (Ty->physical() == Physical::List)
    return std::make_unique<Lists>(Context, Stored, Ty);
  if (Ty->is(TypeKind::Union))
    return std::make_unique<Unions>(Context, Stored, Ty);
  return std::make_unique<Composite>(Context, Stored, Ty);
}

} // namespace hivec::orcfile
