#include "Server/ResultRows.h"

#include "Basic/Error.h"

#include <llvm/ADT/STLExtras.h>

namespace hivec {

constexpr size_t ChunkBytes = size_t(256) << 10, MostBytesInMemory = size_t(256) << 20;

ResultPool::ResultPool(const Settings &Conf, std::string SpillDirectory, size_t BytesEach,
                       size_t BytesInAll)
    : Storage(Conf, NeverCancelled, std::move(SpillDirectory)), BytesEach(BytesEach),
      BytesInAll(BytesInAll),
      BytesInMemory(std::min(MostBytesInMemory, Storage.Memory.workingSet())) {}

static exec::TypeList typesOf(ArrayRef<Field> Columns) {
  exec::TypeList Types;
  for (const Field &Column : Columns)
    Types.push_back(Column.Ty);
  return Types;
}

ResultRows::ResultRows(ResultPool &Pool, ArrayRef<Field> Columns)
    : Pool(Pool), Chunks(Pool.Storage, typesOf(Columns)), Pending(emptyColumns()) {}

ResultRows::~ResultRows() {
  Pool.Held -= Bytes;
  Pool.HeldInMemory -= BytesInMemory;
}

std::vector<VectorPtr> ResultRows::emptyColumns() const {
  std::vector<VectorPtr> Columns;
  for (const Type *Ty : Chunks.types())
    Columns.push_back(Vector::create(Ty));
  return Columns;
}

size_t ResultRows::pendingBytes() const {
  size_t Total = 0;
  for (const VectorPtr &Values : Pending)
    Total += Values->bytes();
  return Total;
}

void ResultRows::append(const Batch &Rows, size_t Count) {
  for (auto [Index, Into] : llvm::enumerate(Pending))
    Into->appendRange(*Rows[Index], 0, Count);
  Size += Count;
  // A result of less than a chunk is never refused, so that a full server still answers.
  if (pendingBytes() < ChunkBytes)
    return;
  storePending();
  if (Bytes > Pool.BytesEach)
    fail(ErrorMsg::LIMIT_EXCEEDED,
         "the result is larger than {} MB; add a LIMIT, or write it to a table",
         Pool.BytesEach >> 20);
  if (Pool.Held > Pool.BytesInAll)
    fail(ErrorMsg::LIMIT_EXCEEDED,
         "the server holds its limit of {} MB of results; close some, or raise --max-results-mb",
         Pool.BytesInAll >> 20);
}

void ResultRows::finish() {
  storePending();
  Pending.clear();
  Chunks.seal();
}

void ResultRows::storePending() {
  if (Size == Chunks.rows())
    return;
  size_t More = pendingBytes();
  Bytes += More;
  Pool.Held += More;
  if (!Chunks.isSpilled()) {
    BytesInMemory += More;
    if ((Pool.HeldInMemory += More) > Pool.BytesInMemory)
      Chunks.spill();
  }
  Batch Chunk{{Pending.begin(), Pending.end()}, Size - Chunks.rows()};
  Pending = emptyColumns();
  Chunks.add(std::move(Chunk), ChunkEnds.size());
  ChunkEnds.push_back(Size);
  if (Chunks.isSpilled())
    Pool.HeldInMemory -= std::exchange(BytesInMemory, 0);
}

std::vector<VectorPtr> ResultRows::read(size_t Begin, size_t Count) const {
  std::vector<VectorPtr> Columns = emptyColumns();
  for (size_t End = Begin + Count; Begin < End;) {
    size_t Index = llvm::upper_bound(ChunkEnds, Begin) - ChunkEnds.begin();
    Batch Chunk = Chunks.read(Index);
    size_t First = ChunkEnds[Index] - Chunk.Rows, Taken = std::min(End, ChunkEnds[Index]) - Begin;
    for (auto [Column, Into] : llvm::enumerate(Columns))
      Into->appendRange(*Chunk[Column], Begin - First, Taken);
    Begin += Taken;
  }
  return Columns;
}

} // namespace hivec
