#include "Server/ResultRows.h"

#include "Basic/Error.h"

#include <llvm/ADT/STLExtras.h>

namespace hivec {

constexpr size_t ChunkBytes = size_t(256) << 10;
/// Of all results, and of one.
constexpr size_t MostBytesInMemory = size_t(256) << 20, MostBytesOfOneInMemory = size_t(16) << 20;

ResultPool::ResultPool(const Settings &Conf, std::string SpillDirectory, size_t BytesInAll)
    : Storage(Conf, NeverCancelled, std::move(SpillDirectory)), BytesInAll(BytesInAll),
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

/// A batch of wide rows can be far larger than a chunk, and its rows may share one string that each
/// copy repeats. So it is copied in steps, which grow while the rows prove small.
void ResultRows::append(const Batch &Rows, size_t Count) {
  constexpr size_t LongestStep = 64;
  for (size_t Begin = 0; Begin < Count;) {
    size_t Taken = std::min(Step, Count - Begin);
    for (auto [Index, Into] : llvm::enumerate(Pending))
      Into->appendRange(*Rows[Index], Begin, Taken);
    Begin += Taken;
    Size += Taken;
    size_t Held = pendingBytes(), RowBytes = Held / (Size - Chunks.rows()) + 1;
    Step = std::clamp<size_t>(ChunkBytes / RowBytes, 1, std::min(2 * Step, LongestStep));
    // A result of less than a chunk is never refused, so that a full server still answers.
    if (Held >= ChunkBytes) {
      storePending();
      checkRoom();
    }
  }
}

void ResultRows::checkRoom() const {
  if (Pool.Held <= Pool.BytesInAll)
    return;
  fail(ErrorMsg::LIMIT_EXCEEDED,
       "the server holds its limit of {} MB of results; {}, or raise --max-results-mb",
       Pool.BytesInAll >> 20,
       Bytes > Pool.BytesInAll ? "add a LIMIT, write this one to a table" : "close some");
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
    if ((Pool.HeldInMemory += More) > Pool.BytesInMemory || BytesInMemory > MostBytesOfOneInMemory)
      Chunks.spill();
  }
  Batch Chunk{{Pending.begin(), Pending.end()}, Size - Chunks.rows()};
  Pending = emptyColumns();
  Chunks.add(std::move(Chunk), ChunkEnds.size());
  ChunkEnds.push_back({Size, Bytes});
  if (Chunks.isSpilled())
    Pool.HeldInMemory -= std::exchange(BytesInMemory, 0);
}

size_t ResultRows::chunkOf(size_t Row) const {
  return llvm::partition_point(ChunkEnds, [&](ChunkEnd End) { return End.Rows <= Row; }) -
         ChunkEnds.begin();
}

size_t ResultRows::rowsWithin(size_t Begin, size_t MostBytes) const {
  if (Begin >= Size)
    return 0;
  size_t Last = chunkOf(Begin), Before = Last ? ChunkEnds[Last - 1].Bytes : 0;
  while (Last + 1 < ChunkEnds.size() && ChunkEnds[Last + 1].Bytes - Before <= MostBytes)
    ++Last;
  return ChunkEnds[Last].Rows - Begin;
}

std::vector<VectorPtr> ResultRows::read(size_t Begin, size_t Count) const {
  std::vector<VectorPtr> Columns = emptyColumns();
  for (size_t End = Begin + Count; Begin < End;) {
    size_t Index = chunkOf(Begin), After = ChunkEnds[Index].Rows;
    Batch Chunk = Chunks.read(Index);
    size_t First = After - Chunk.Rows, Taken = std::min(End, After) - Begin;
    for (auto [Column, Into] : llvm::enumerate(Columns))
      Into->appendRange(*Chunk[Column], Begin - First, Taken);
    Begin += Taken;
  }
  return Columns;
}

} // namespace hivec
