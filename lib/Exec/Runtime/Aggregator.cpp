#include "Exec/Runtime/Aggregator.h"

#include "Exec/Runtime/Sorting.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/MathExtras.h>

namespace hivec::exec {

/// A table of this many groups is about as large as the second-level cache.
static constexpr size_t CachedGroups = 28000;

bool OwnTables::mustSpill() const {
  return TheRun.Memory.mustSpill(BytesAside + open().bytes()) &&
         (All.size() > 1 || open().size() >= HashDivision::Parts);
}

void OwnTables::putAsideIfLarge() {
  if (open().size() < CachedGroups || KeysReturn)
    return;
  Buffer<uint64_t> Hashes = open().hashes();
  size_t Sampled = 0, Returned = 0;
  for (uint64_t Hash : Hashes) {
    if (Hash % 256 != 0)
      continue;
    ++Sampled;
    Returned += !SampleAside.insert(Hash).second;
  }
  KeysReturn = Returned > Sampled / 4;
  if (KeysReturn)
    return;
  open().divide(Hashes);
  BytesAside += open().bytes();
  begin();
  open().reserve(CachedGroups);
}

void OwnTables::putAside(std::unique_ptr<Groups> Complete) {
  BytesAside += Complete->bytes();
  All.insert(All.end() - 1, std::move(Complete));
}

void Aggregator::add(unsigned Thread, unsigned Feed, const Batch &Rows) {
  OwnTables &Own = tablesOf(Thread);
  if (!Own.IsFull) {
    Own.open().add(Shape.Feeds[Feed], Rows);
    return checkGrowth(Own);
  }
  Buffer<uint64_t> Hashes;
  Selection Refused = Own.open().addToExisting(Shape.Feeds[Feed], Rows, Hashes);
  if (!Refused.empty())
    Overflow[Feed]->add(Thread, Rows.select(share(std::move(Refused))), Hashes);
}

void Aggregator::adopt(unsigned Thread, std::unique_ptr<Groups> Complete) {
  tablesOf(Thread).putAside(std::move(Complete));
  checkGrowth(tablesOf(Thread));
}

void Aggregator::emit(Sink &Target, const DividedRows *Later) {
  if (Shape.KeyTypes.empty())
    tablesOf(0);
  TableList Made;
  for (const auto &Own : seal())
    llvm::move(Own->All, std::back_inserter(Made));
  if (Made.empty())
    return;
  auto IsSmall = [](const auto &Table) { return Table->size() <= SmallInputRows; };
  if (!Later && Overflow.empty() && llvm::all_of(Made, IsSmall))
    emitSorted(Made, Target);
  else if (!Later && Overflow.empty() && Made.size() == 1)
    emitRanges(*Made[0], Target);
  else
    emitByPartition(Made, Later, Target);
}

void Aggregator::checkGrowth(OwnTables &Own) {
  if (Level == 0)
    Own.putAsideIfLarge();
  if (Level > SpillPartitions::MaxLevel || !Own.mustSpill())
    return;
  std::call_once(Overflowed, [&] {
    for (const GroupShape::Feed &F : Shape.Feeds)
      Overflow.push_back(std::make_unique<SpillPartitions>(TheRun, F.Types, Level));
  });
  Own.IsFull = true;
}

std::vector<std::unique_ptr<OwnTables>> Aggregator::seal() {
  for (const auto &Spilled : Overflow)
    Spilled->seal();
  return Tables.take();
}

void Aggregator::emitSorted(const TableList &Made, Sink &Target) {
  Groups &All = *Made[0];
  for (const auto &Other : llvm::drop_begin(Made))
    All.merge(*Other, 0, Other->size());
  Batch Rows = All.results(0, All.size());
  runSelection(TheRun, Target, Rows, sortRows(TheRun, Rows, leadingKeys(Shape.KeyTypes.size())));
}

void Aggregator::emitByPartition(const TableList &Made, const DividedRows *Later, Sink &Target) {
  size_t Total = 0;
  for (const auto &Table : Made)
    Total += Table->size();
  unsigned Threads = Overflow.empty() && !Later ? TheRun.threadsFor(Total) : TheRun.Threads;
  TheRun.forEach(Made.size(), Threads, [&](size_t I) {
    if (!Made[I]->isDivided())
      Made[I]->divide(Made[I]->hashes());
  });
  runMorsels(TheRun, Target, HashDivision::Parts, Threads, [&](size_t Part, Outlet &Out) {
    Aggregator Merged(TheRun, Shape, Level + 1);
    Groups &Into = Merged.tablesOf(0).open();
    Into.reserve(Total / HashDivision::Parts);
    for (const auto &Table : Made)
      Into.merge(*Table, Table->division().begin(Part), Table->division().size(Part));
    Batch Rows = Later ? Later->part(Part) : Batch();
    for (size_t Begin = 0; Begin < Rows.Rows; Begin += TheRun.BatchRows)
      Merged.add(0, 0, Rows.slice(Begin, std::min(TheRun.BatchRows, Rows.Rows - Begin)));
    Merged.finishPartition(*this, Part, Out);
  });
}

void Aggregator::emitRanges(Groups &Table, Sink &Target) {
  std::mutex Finishing;
  size_t Step = TheRun.BatchRows;
  runMorsels(TheRun, Target, llvm::divideCeil(Table.size(), Step), TheRun.threadsFor(Table.size()),
             [&](size_t Index, Outlet &Out) {
               std::unique_lock Lock(Finishing);
               Batch Rows =
                   Table.results(Index * Step, std::min(Step, Table.size() - Index * Step));
               Lock.unlock();
               Out.push(Rows);
             });
}

bool Aggregator::finishPartition(Aggregator &Parent, unsigned Part, Outlet &Out) {
  for (unsigned Feed = 0; Feed < Parent.Overflow.size(); ++Feed) {
    RowStore &Spilled = (*Parent.Overflow[Feed])[Part];
    for (size_t Chunk = 0; Chunk < Spilled.numChunks(); ++Chunk)
      add(0, Feed, Spilled.read(Chunk));
    Spilled.clear();
  }
  // With one table, a group is either complete in it or wholly on disk.
  for (const auto &Own : seal()) {
    Groups &Table = Own->open();
    for (size_t Begin = 0; Begin < Table.size(); Begin += TheRun.BatchRows)
      if (!Out.pushWhole(Table.results(Begin, std::min(TheRun.BatchRows, Table.size() - Begin))))
        return false;
  }
  if (!Overflow.empty())
    for (unsigned Inner = 0; Inner < SpillPartitions::Count; ++Inner)
      if (!Aggregator(TheRun, Shape, Level + 1).finishPartition(*this, Inner, Out))
        return false;
  return true;
}

} // namespace hivec::exec
