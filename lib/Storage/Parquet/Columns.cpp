// Parquet stores a nested column as one chunk for each primitive leaf. To put rows together again,
// the wanted type is first matched with the file's schema, which gives a tree of Shapes. Each row
// is then built from the top down. All leaves under a part agree on whether it is NULL or empty, so
// the next definition level of any one of them decides that, and its next repetition level whether
// a list goes on. A part that is NULL or empty still takes one entry in every leaf under it.
#include "Storage/Parquet/Columns.h"

#include "Storage/Parquet/Chunk.h"
#include "Vector/Quirks.h"

#include <parquet/column_reader.h>
#include <parquet/file_reader.h>

#include <deque>

namespace hivec::pq {
namespace {

using parquet::schema::GroupNode;
using parquet::schema::Node;

/// Where a primitive column's chunk is.
struct ChunkSource {
  const InputFile &File;
  parquet::RowGroupReader &Group;
  const Origin &Writer;

  int indexOf(const Node &Stored) const { return Group.metadata()->schema()->ColumnIndex(Stored); }
  ChunkReader open(int Index, const Type *Wanted, bool KeepsLevels) const {
    return {Leaf(*Group.metadata()->schema()->Column(Index), Wanted, Writer),
            ChunkPages(File, Group, Index), KeepsLevels};
  }
};

class FlatColumn final : public ColumnReader {
public:
  FlatColumn(const ChunkSource &Source, const Node &Stored, const Type *Wanted)
      : Chunk(Source.open(Source.indexOf(Stored), Wanted, false)) {}

  VectorPtr read(uint64_t Begin, size_t Count, const Selection *Rows) override {
    if (advance(Begin, Count, Rows))
      return Chunk.pickDeferred(*Rows).select(nullptr);
    return Current.select(Rows);
  }

  CodedColumn readCoded(uint64_t Begin, size_t Count, const Selection *Rows) override {
    if (!advance(Begin, Count, Rows))
      return Current.Values == Chunk.dictionary() ? Current.coded(Rows) : CodedColumn();
    if (!Chunk.usesDictionary())
      return {};
    return {Chunk.dictionary(), std::make_shared<Selection>(Chunk.pickDeferred(*Rows).Indexes)};
  }

private:
  /// True if Rows are so few that they are best picked one by one. Else Current has all rows.
  bool advance(uint64_t Begin, size_t Count, const Selection *Rows) {
    if (Chunk.position() <= Begin) {
      Chunk.skip(Begin - Chunk.position());
      if (IsDeferred = Chunk.defer(Count); !IsDeferred)
        Chunk.read(Count, Current);
    }
    if (IsDeferred && Rows && !Rows->empty() && Rows->size() < Count / 4 && llvm::is_sorted(*Rows))
      return true;
    if (std::exchange(IsDeferred, false))
      Chunk.readDeferred(Current);
    return false;
  }

  ChunkReader Chunk;
  Entries Current;
  bool IsDeferred = false;
};

/// Walks the entries of a chunk under a nested column.
class LeafCursor {
public:
  LeafCursor(const ChunkSource &Source, int Index, const Type *Wanted)
      : Chunk(Source.open(Index, Wanted, true)),
        Total(Source.Group.metadata()->ColumnChunk(Index)->num_values()) {}

  uint32_t definition() {
    require();
    return Current.Definitions[Next];
  }
  bool repeatsAt(uint32_t Level) { return fill() && Current.Repetitions[Next] == Level; }
  void skip() {
    require();
    ++Next;
  }
  void appendTo(Vector &Out) {
    require();
    uint32_t Row = Current.Indexes.empty() ? Next : Current.Indexes[Next];
    ++Next;
    if (Row == NoRow)
      Out.appendNull();
    else
      Out.appendFrom(*Current.Values, Row);
  }

private:
  bool fill() {
    constexpr uint64_t Step = 4096;
    if (Next == Current.Definitions.size() && Chunk.position() < Total) {
      Chunk.read(std::min(Step, Total - Chunk.position()), Current);
      Next = 0;
    }
    return Next < Current.Definitions.size();
  }
  void require() {
    if (!fill())
      damaged("a nested column ends too soon");
  }

  ChunkReader Chunk;
  uint64_t Total;
  Entries Current;
  size_t Next = 0;
};

/// How a part of the wanted type is stored.
struct Shape {
  /// The cursors under it. With none, the file lacks this part.
  std::vector<LeafCursor *> Leaves;
  std::vector<Shape> Parts;
  uint32_t Definition = 0; ///< From this level on it is not NULL; a list has items above it.
  uint32_t Repetition = 0; ///< Of a list's items.

  void add(Shape Part) {
    llvm::append_range(Leaves, Part.Leaves);
    Parts.push_back(std::move(Part));
  }
};

const GroupNode &asGroup(const Node &Stored) { return static_cast<const GroupNode &>(Stored); }

class NestedColumn final : public ColumnReader {
public:
  NestedColumn(const ChunkSource &Source, const Node &Stored, const Type *Wanted)
      : Source(Source), Wanted(Wanted), Root(planField(Stored, Wanted, 0, 0)) {}

  VectorPtr read(uint64_t Begin, size_t Count, const Selection *Rows) override {
    for (; Position < Begin + Count; Position += Current->size()) {
      size_t Step = Position < Begin ? std::min<uint64_t>(Begin - Position, Count) : Count;
      Current = Vector::create(Wanted);
      for (size_t Row = 0; Row < Step; ++Row)
        assemble(Root, *Current);
      quirks::arrangeMaps(*Current, quirks::MapOrder::AsStored);
    }
    return Rows ? Current->gather(*Rows) : Current;
  }

private:
  [[noreturn]] static void mismatch(const Node &Stored, const Type *Ty) {
    damaged(fmt::format("its column '{}' cannot be read as {}", Stored.path()->ToDotString(),
                        Ty->name()));
  }

  /// The repeated node inside the group that stands for a list or map.
  static const Node &repeatedIn(const Node &Stored, const Type *Ty) {
    if (asGroup(Stored).field_count() != 1 || !asGroup(Stored).field(0)->is_repeated())
      mismatch(Stored, Ty);
    return *asGroup(Stored).field(0);
  }

  /// Older writers repeat the element itself; newer ones repeat a group that holds it.
  static bool isElement(const Node &Repeated, const Type *Element) {
    if (Repeated.is_primitive() || asGroup(Repeated).field_count() != 1)
      return true;
    const Node &Only = *asGroup(Repeated).field(0);
    if (Element->isPrimitive())
      return false;
    if (Element->is(TypeKind::Struct) && Only.is_primitive())
      return true;
    return Repeated.name() == "array" || Repeated.name() == Repeated.parent()->name() + "_tuple";
  }

  /// Plans a node, whatever its repetition. The levels are those of its parent.
  Shape planField(const Node &Stored, const Type *Ty, uint32_t Definition, uint32_t Repetition) {
    if (!Stored.is_repeated())
      return planValue(Stored, Ty, Definition + Stored.is_optional(), Repetition);
    if (!Ty->is(TypeKind::Array))
      mismatch(Stored, Ty);
    Shape List{.Definition = Definition, .Repetition = Repetition + 1};
    List.add(planValue(Stored, Ty->element(), Definition + 1, Repetition + 1));
    return List;
  }

  /// Plans one occurrence of a node. The levels are its own.
  Shape planValue(const Node &Stored, const Type *Ty, uint32_t Definition, uint32_t Repetition) {
    Shape Result{.Definition = Definition, .Repetition = Repetition + 1};
    if (Stored.is_primitive() != Ty->isPrimitive() || Ty->is(TypeKind::Union))
      mismatch(Stored, Ty);
    if (Ty->isPrimitive()) {
      Result.Leaves = {&Cursors.emplace_back(Source, Source.indexOf(Stored), Ty)};
    } else if (Ty->is(TypeKind::Struct)) {
      for (const Field &Part : Ty->fields()) {
        const Node *Found = nullptr;
        for (int I = 0; I < asGroup(Stored).field_count() && !Found; ++I)
          if (StringRef(Part.Name).equals_insensitive(asGroup(Stored).field(I)->name()))
            Found = asGroup(Stored).field(I).get();
        Result.add(Found ? planField(*Found, Part.Ty, Definition, Repetition) : Shape());
      }
    } else if (const Node &Items = repeatedIn(Stored, Ty);
               Ty->is(TypeKind::Array) && isElement(Items, Ty->element())) {
      Result.add(planValue(Items, Ty->element(), Definition + 1, Repetition + 1));
    } else if (Items.is_group()) {
      planItems(asGroup(Items), Ty, Definition + 1, Result);
    } else {
      mismatch(Stored, Ty);
    }
    return Result;
  }

  /// Plans a list's element, or a map's key and value, as the fields of Holder.
  void planItems(const GroupNode &Holder, const Type *Ty, uint32_t Definition, Shape &List) {
    // A list of structs can be read as a map from their first field to their second.
    if (const Node *Only = Holder.field_count() == 1 ? Holder.field(0).get() : nullptr;
        Ty->is(TypeKind::Map) && Only && Only->is_group() && !Only->is_repeated())
      return planItems(asGroup(*Only), Ty, Definition + Only->is_optional(), List);
    for (auto [I, Part] : llvm::enumerate(Ty->fields()))
      List.add(int(I) < Holder.field_count()
                   ? planField(*Holder.field(int(I)), Part.Ty, Definition, List.Repetition)
                   : Shape());
  }

  static void assemble(const Shape &Stored, Vector &Out) {
    if (Stored.Leaves.empty())
      return Out.appendNull();
    LeafCursor &First = *Stored.Leaves.front();
    if (Out.type()->isPrimitive())
      return First.appendTo(Out);
    bool IsList = Out.type()->physical() == Physical::List;
    if (uint32_t Level = First.definition(); Level < Stored.Definition + IsList) {
      for (LeafCursor *Cursor : Stored.Leaves)
        Cursor->skip();
      return Level < Stored.Definition ? Out.appendNull() : Out.closeList();
    }
    do {
      for (auto [I, Part] : llvm::enumerate(Stored.Parts))
        assemble(Part, Out.child(I));
    } while (IsList && First.repeatsAt(Stored.Repetition));
    IsList ? Out.closeList() : Out.closeStruct();
  }

  ChunkSource Source;
  const Type *Wanted;
  std::deque<LeafCursor> Cursors;
  Shape Root;
  uint64_t Position = 0;
  VectorPtr Current;
};

} // namespace

std::unique_ptr<ColumnReader> ColumnReader::create(const InputFile &File,
                                                   parquet::RowGroupReader &Group,
                                                   const Node &Stored, const Type *Wanted,
                                                   const Origin &Writer) {
  ChunkSource Source{File, Group, Writer};
  if (Stored.is_primitive() && !Stored.is_repeated() && Wanted->isPrimitive())
    return std::make_unique<FlatColumn>(Source, Stored, Wanted);
  return std::make_unique<NestedColumn>(Source, Stored, Wanted);
}

} // namespace hivec::pq
