#include "Exec/Runtime/RowStore.h"

#include "Basic/Error.h"
#include "Exec/Runtime/Serialization.h"

#include <llvm/ADT/STLExtras.h>

namespace hivec::exec {
namespace {

/// Copies one lane's batches into chunks. A chunk never spans two morsels, so that seal() can put
/// the rows in order.
class Collector : public Consumer {
public:
  Collector(RowStore &Store, const Lane &TheLane, size_t ChunkRows)
      : Store(Store), TheLane(TheLane), ChunkRows(ChunkRows), Pending(Store.types()) {}

  void push(const Batch &Rows) override {
    Pending.append(Rows);
    if (Pending.rows() >= ChunkRows || Pending.bytes() >= ChunkBytes)
      endMorsel();
  }

  void endMorsel() override {
    if (Pending.rows() != 0)
      Store.add(Pending.take(), TheLane.Morsel);
  }

private:
  static constexpr size_t ChunkBytes = 1 << 20;
  RowStore &Store;
  const Lane &TheLane;
  const size_t ChunkRows;
  BatchBuilder Pending;
};

} // namespace

Consumer &RowStore::open(Lane &TheLane) {
  return TheLane.make<Collector>(*this, TheLane, 3 * TheRun.BatchRows / 2);
}

void RowStore::moveToDisk(Chunk &C) {
  if (C.Content.Columns.empty())
    return;
  std::string Encoded;
  Encoded.reserve(C.Bytes);
  for (const BatchColumn &Values : C.Content.Columns)
    serialize(*Values.get(), Encoded);
  C.Where = TheRun.Spill.write(Encoded);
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
    TheRun.checkCancelled();
    moveToDisk(C);
  }
  Spilled = true;
  Held.set(0);
}

void RowStore::seal() {
  llvm::stable_sort(
      Chunks, [](const Chunk &Left, const Chunk &Right) { return Left.Morsel < Right.Morsel; });
}

Batch RowStore::read(size_t Index) const {
  const Chunk &C = Chunks[Index];
  Batch Result = C.Content;
  if (C.Where.Length == 0)
    return Result;
  TheRun.checkCancelled();
  auto Encoded = std::make_unique_for_overwrite<char[]>(C.Where.Length);
  TheRun.Spill.read(C.Where, Encoded.get());
  const char *In = Encoded.get();
  for (const Type *Ty : Types)
    Result.Columns.emplace_back(deserialize(Ty, In));
  return Result;
}

void RowStore::replay(Sink &Target) const {
  runMorsels(TheRun, Target, Chunks.size(), TheRun.threadsFor(Rows),
             [&](size_t Index, Outlet &Out) { Out.push(read(Index)); });
}

Batch RowStore::take(size_t MaxBytes) {
  std::vector<Batch> Parts = takeChunks(MaxBytes);
  return concatenate(TheRun, Types, Parts);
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
  TheRun.forEach(Count, Spilled ? TheRun.threadsFor(TakenRows) : 1,
                 [&](size_t I) { Parts[I] = read(I); });
  Held.set(Spilled ? Taken : Bytes);
  forget(Count);
  return Parts;
}

void RowStore::forget(size_t Count) {
  for (const Chunk &C : ArrayRef(Chunks).take_front(Count)) {
    if (C.Where.Length != 0)
      TheRun.Spill.discard(C.Where);
    Rows -= C.Content.Rows;
    Bytes -= C.Bytes;
  }
  Chunks.erase(Chunks.begin(), Chunks.begin() + ptrdiff_t(Count));
}

void RowStore::clear() {
  forget(Chunks.size());
  Held.set(0);
}

} // namespace hivec::exec
