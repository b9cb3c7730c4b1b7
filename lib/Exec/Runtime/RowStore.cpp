#include "Exec/Runtime/RowStore.h"

#include "Basic/Error.h"

#include <llvm/ADT/STLExtras.h>

#include <array>

namespace hivec::exec {
namespace {

template <typename T> void putArray(std::string &Out, const T *Values, size_t Count) {
  if (Count != 0)
    Out.append(reinterpret_cast<const char *>(Values), Count * sizeof(T));
}

template <typename T> void getArray(const char *&In, T *Values, size_t Count) {
  if (Count != 0)
    std::memcpy(Values, std::exchange(In, In + Count * sizeof(T)), Count * sizeof(T));
}

/// The width of a value in a vector that is not of strings.
size_t valueWidth(const Type *Ty) {
  switch (Ty->physical()) {
  case Physical::Struct:
    return 0;
  case Physical::Bool:
    return 1;
  case Physical::Int128:
    return 16;
  default:
    return 8;
  }
}

void serialize(const Vector &Values, std::string &Out) {
  size_t Rows = Values.size();
  std::array<size_t, 2> Header = {Rows, Values.mayHaveNulls()};
  putArray(Out, Header.data(), Header.size());
  if (Values.mayHaveNulls())
    putArray(Out, Values.nulls(), Rows);
  if (Values.type()->physical() == Physical::String) {
    for (size_t Row = 0; Row < Rows; ++Row) {
      StringRef Text = Values.isNull(Row) ? "" : Values.get<StringRef>(Row);
      auto Length = uint32_t(Text.size());
      putArray(Out, &Length, 1);
      Out += Text;
    }
  } else {
    putArray(Out, Values.data<char>(), Rows * valueWidth(Values.type()));
  }
  for (size_t I = 0; I < Values.numChildren(); ++I)
    serialize(Values.child(I), Out);
}

VectorPtr deserialize(const Type *Ty, const char *&In) {
  std::array<size_t, 2> Header{};
  getArray(In, Header.data(), Header.size());
  size_t Rows = Header[0];
  VectorPtr Values = Vector::create(Ty, Rows);
  if (Header[1])
    getArray(In, Values->mutableNulls(), Rows);
  if (Ty->physical() == Physical::String) {
    for (size_t Row = 0; Row < Rows; ++Row) {
      uint32_t Length = 0;
      getArray(In, &Length, 1);
      Values->data<StringRef>()[Row] = Values->copyString({std::exchange(In, In + Length), Length});
    }
  } else {
    getArray(In, Values->data<char>(), Rows * valueWidth(Ty));
  }
  for (size_t I = 0; I < Values->numChildren(); ++I)
    Values->setChild(I, deserialize(Ty->fields()[I].Ty, In));
  return Values;
}

class Collector : public Consumer {
public:
  Collector(RowStore &Store, const Lane &L, size_t ChunkRows)
      : Store(Store), L(L), ChunkRows(ChunkRows), Pending(Store.types()) {}

  void push(const Batch &Rows) override {
    Pending.append(Rows);
    if (Pending.rows() >= ChunkRows || Pending.bytes() >= ChunkBytes)
      endMorsel();
  }

  void endMorsel() override {
    if (Pending.rows() != 0)
      Store.add(Pending.take(), L.Morsel);
  }

private:
  static constexpr size_t ChunkBytes = 1 << 20;
  RowStore &Store;
  const Lane &L;
  const size_t ChunkRows;
  BatchBuilder Pending;
};

} // namespace

Consumer &RowStore::open(Lane &L) { return L.make<Collector>(*this, L, 3 * R.BatchRows); }

void RowStore::moveToDisk(Chunk &C) {
  if (C.Content.Columns.empty())
    return;
  std::string Encoded;
  Encoded.reserve(C.Bytes);
  for (const BatchColumn &Values : C.Content.Columns)
    serialize(*Values.get(), Encoded);
  C.Where = R.Spill.write(Encoded);
  C.Content.Columns = std::vector<BatchColumn>();
}

void RowStore::add(Batch More, uint64_t Morsel) {
  size_t Size = bytesOf(More) + More.Rows * RowOverhead;
  Chunk C{Morsel, Size, std::move(More), {}};
  if (Spilled)
    moveToDisk(C);
  std::lock_guard Lock(Mutex);
  Rows += C.Content.Rows;
  Bytes += Size;
  Chunks.push_back(std::move(C));
  if (Spilled)
    return moveToDisk(Chunks.back());
  Held.set(Bytes);
  if (Held.mustSpill())
    spill();
}

void RowStore::spill() {
  for (Chunk &C : Chunks) {
    R.checkCancelled();
    moveToDisk(C);
  }
  Spilled = true;
  Held.set(0);
}

void RowStore::seal() {
  llvm::stable_sort(Chunks, [](const Chunk &A, const Chunk &B) { return A.Morsel < B.Morsel; });
}

Batch RowStore::read(size_t Index) const {
  const Chunk &C = Chunks[Index];
  Batch Result = C.Content;
  if (C.Where.Length == 0)
    return Result;
  R.checkCancelled();
  auto Encoded = std::make_unique_for_overwrite<char[]>(C.Where.Length);
  R.Spill.read(C.Where, Encoded.get());
  const char *In = Encoded.get();
  for (const Type *Ty : Types)
    Result.Columns.emplace_back(deserialize(Ty, In));
  return Result;
}

void RowStore::replay(Sink &Target) const {
  runMorsels(R, Target, Chunks.size(), R.threadsFor(Rows),
             [&](size_t Index, Outlet &Out) { Out.push(read(Index)); });
}

Batch RowStore::take(size_t MaxBytes) {
  std::vector<Batch> Parts = takeChunks(MaxBytes);
  return concatenate(R, Types, Parts);
}

std::vector<Batch> RowStore::takeChunks(size_t MaxBytes) {
  size_t Count = 0, Taken = 0, TakenRows = 0;
  for (const Chunk &C : Chunks) {
    if (Count != 0 && Taken + C.Bytes > MaxBytes)
      break;
    ++Count;
    Taken += C.Bytes;
    TakenRows += C.Content.Rows;
  }
  if (TakenRows >= NoRow)
    fail(ErrorMsg::LIMIT_EXCEEDED, "an operator cannot hold {} rows in memory at once", TakenRows);
  std::vector<Batch> Parts(Count);
  R.forEach(Count, Spilled ? R.threadsFor(TakenRows) : 1, [&](size_t I) { Parts[I] = read(I); });
  Held.set(Spilled ? Taken : Bytes);
  forget(Count);
  return Parts;
}

void RowStore::forget(size_t Count) {
  for (const Chunk &C : ArrayRef(Chunks).take_front(Count)) {
    if (C.Where.Length != 0)
      R.Spill.discard(C.Where);
    Rows -= C.Content.Rows;
    Bytes -= C.Bytes;
  }
  Chunks.erase(Chunks.begin(), Chunks.begin() + ptrdiff_t(Count));
}

void RowStore::clear() {
  forget(Chunks.size());
  Held.set(0);
}

Selection HashDivision::place(ArrayRef<uint64_t> Hashes, unsigned Level) {
  auto PartOf = [Shift = 58 - 6 * Level](uint64_t Hash) { return (Hash >> Shift) % Parts; };
  std::array<uint32_t, Parts> Next{};
  for (uint64_t Hash : Hashes)
    ++Next[PartOf(Hash)];
  for (unsigned Part = 0; Part < Parts; ++Part)
    Starts[Part + 1] = Starts[Part] + std::exchange(Next[Part], Starts[Part]);
  Selection Places(Hashes.size());
  for (size_t Row = 0; Row < Hashes.size(); ++Row)
    Places[Row] = Next[PartOf(Hashes[Row])]++;
  return Places;
}

Batch HashDivision::arrange(const Batch &Rows, ArrayRef<uint64_t> Hashes, unsigned Level) {
  Selection Places = place(Hashes, Level), Order(Rows.Rows);
  for (uint32_t Row = 0; Row < Rows.Rows; ++Row)
    Order[Places[Row]] = Row;
  Rows.materialize();
  Batch Arranged = Rows.select(share(std::move(Order)));
  Arranged.materialize();
  return Arranged;
}

SpillPartitions::SpillPartitions(Run &R, const TypeList &Types, unsigned Level, size_t RowOverhead)
    : Level(Level), Pending(R) {
  while (Parts.size() < Count)
    Parts.emplace_back(std::make_unique<RowStore>(R, Types, RowOverhead))->spill();
}

void SpillPartitions::add(unsigned Thread, const Batch &Rows, ArrayRef<uint64_t> Hashes) {
  constexpr size_t ChunkBytes = 96 << 10;
  HashDivision Division;
  Batch Arranged = Division.arrange(Rows, Hashes, Level);
  auto &Builders = Pending.get(Thread, Count, BatchBuilder(Parts[0]->types()));
  for (unsigned I = 0; I < Count; ++I) {
    if (Division.size(I) == 0)
      continue;
    Builders[I].append(Arranged, Division.begin(I), Division.size(I));
    if (Builders[I].bytes() >= ChunkBytes)
      Parts[I]->add(Builders[I].take());
  }
}

void SpillPartitions::seal() {
  for (const auto &Builders : Pending.take())
    for (unsigned I = 0; I < Count; ++I)
      if ((*Builders)[I].rows() != 0)
        Parts[I]->add((*Builders)[I].take());
}

} // namespace hivec::exec
