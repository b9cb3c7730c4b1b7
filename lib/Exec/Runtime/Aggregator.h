// Puts rows into groups on all threads, in memory and beyond it.
//
// Each thread aggregates into tables of its own, which are then merged a hash partition at a time,
// in parallel. A table that outgrows the cache is put aside and a new one begun, unless the same
// keys keep coming back. When memory runs short a thread stops taking new groups, and the rows of
// those go to disk, by the same partitions.
#pragma once

#include "Exec/Runtime/Groups.h"
#include "Exec/Runtime/HashPartitions.h"

#include <llvm/ADT/DenseSet.h>

#include <mutex>

namespace hivec::exec {

using TableList = std::vector<std::unique_ptr<Groups>>;

/// One thread's tables. The last takes new rows.
class OwnTables {
public:
  OwnTables(Run &TheRun, const GroupShape &Shape) : TheRun(TheRun), Shape(Shape) { begin(); }

  Groups &open() const { return *All.back(); }
  bool mustSpill() const;

  /// Starting afresh keeps the table in the cache, but pays only if few of its keys come again:
  /// each that does is stored and merged twice. A sample of the hashes, which is the same sample in
  /// every table, shows how many come back. Once a quarter do, the table is left to grow.
  void putAsideIfLarge();
  void putAside(std::unique_ptr<Groups> Complete);

  TableList All;
  bool IsFull = false; ///< No new group may be made; the rows of one go to disk.

private:
  void begin() { All.push_back(std::make_unique<Groups>(TheRun, Shape)); }

  Run &TheRun;
  const GroupShape &Shape;
  size_t BytesAside = 0;
  llvm::DenseSet<uint64_t> SampleAside;
  bool KeysReturn = false;
};

/// Aggregates all rows at level 0, and one partition of the level above at the others.
class Aggregator {
public:
  Aggregator(Run &TheRun, const GroupShape &Shape, unsigned Level = 0)
      : TheRun(TheRun), Shape(Shape), Level(Level), Tables(TheRun) {}

  bool isFull(unsigned Thread) { return tablesOf(Thread).IsFull; }

  void add(unsigned Thread, unsigned Feed, const Batch &Rows);
  void adopt(unsigned Thread, std::unique_ptr<Groups> Complete);

  bool hasManyGroups(unsigned Thread) { return tablesOf(Thread).All.size() > 1; }
  bool hasOverflowed() const { return !Overflow.empty(); }

  /// Few groups are merged into one table and sorted, as a shuffle would have left them. One large
  /// table is given as it is. Several, or any with rows on disk, are merged a hash partition at a
  /// time. So are Later, rows of the first feed that come after all others.
  void emit(Sink &Target, const DividedRows *Later = nullptr);

private:
  OwnTables &tablesOf(unsigned Thread) { return Tables.get(Thread, TheRun, Shape); }

  void checkGrowth(OwnTables &Own);
  std::vector<std::unique_ptr<OwnTables>> seal();
  void emitSorted(const TableList &Made, Sink &Target);
  void emitByPartition(const TableList &Made, const DividedRows *Later, Sink &Target);
  void emitRanges(Groups &Table, Sink &Target);

  /// Adds what Parent spilled for one partition, and pushes all groups, on this thread.
  bool finishPartition(Aggregator &Parent, unsigned Part, Outlet &Out);

  Run &TheRun;
  const GroupShape &Shape;
  const unsigned Level;
  PerThread<OwnTables> Tables;
  std::once_flag Overflowed;
  std::vector<std::unique_ptr<SpillPartitions>> Overflow; ///< For each feed.
};

} // namespace hivec::exec
