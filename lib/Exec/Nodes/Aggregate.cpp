// Each thread aggregates into a table of its own. The tables are then merged a hash partition at a
// time, in parallel. When memory runs short a table stops taking new groups, and the rows of those
// go to disk, by the same partitions.
//
// A DISTINCT call first groups by the keys and its arguments, and feeds those groups to the table.
#include "Exec/Nodes/Aggregate.h"

#include "Exec/Runtime/Keys.h"
#include "Exec/Runtime/RowStore.h"
#include "Exec/Runtime/Sorting.h"

#include <llvm/ADT/STLExtras.h>

#include <array>

namespace hivec::exec {
namespace {

/// What is being computed.
struct Shape {
  /// A kind of input row: the keys, and then the arguments of some of the calls.
  struct Feed {
    TypeList Types;
    std::vector<std::pair<unsigned, std::vector<unsigned>>> Calls;
  };

  TypeList KeyTypes;
  std::vector<const BoundAggregate *> Calls;
  std::vector<Feed> Feeds;
};

/// One thread's groups.
class Groups {
public:
  Groups(Run &R, const Shape &S) : S(S), Table(S.KeyTypes), Block(S.KeyTypes), Held(R.Memory) {
    for (const BoundAggregate *Call : S.Calls)
      States.push_back(Call->Create());
    if (S.KeyTypes.empty())
      grow();
  }

  size_t size() const { return S.KeyTypes.empty() ? 1 : Table.size(); }
  bool IsFull = false;
  bool mustSpill() const { return Held.mustSpill(); }

  /// Gives the rows that were not taken because the table is full, and their hashes.
  Selection add(const Shape::Feed &Feed, const Batch &Rows, Buffer<uint64_t> &Hashes) {
    Selection Refused;
    if (S.KeyTypes.empty()) {
      update(Feed, Rows, nullptr);
      return Refused;
    }
    VectorList Keys;
    for (size_t I = 0; I < S.KeyTypes.size(); ++I)
      Keys.push_back(Rows[I]);
    Block.encode(Keys, Rows.Rows, KeyBlock::IfNeeded);
    Table.find(Block, Numbers, !IsFull);
    if (!IsFull) {
      grow();
      update(Feed, Rows, Numbers.data());
      return Refused;
    }
    Selection Taken;
    for (uint32_t Row = 0; Row < Rows.Rows; ++Row)
      (Numbers[Row] == NoRow ? Refused : Taken).push_back(Row);
    for (uint32_t Row : Refused)
      Hashes.push_back(Table.hashes()[Row]);
    llvm::erase(Numbers, NoRow);
    if (!Taken.empty())
      update(Feed, Rows.select(share(std::move(Taken))), Numbers.data());
    return Refused;
  }

  void reserve(size_t Count) { Table.reserve(Count); }

  void merge(const Groups &Other, ArrayRef<uint32_t> Chosen) {
    constexpr size_t Step = 2048;
    for (size_t Begin = 0; Begin < Chosen.size(); Begin += Step) {
      ArrayRef<uint32_t> From = Chosen.drop_front(Begin).take_front(Step);
      if (S.KeyTypes.empty()) {
        Numbers = {0};
      } else {
        Block.gather(Other.Table.keys(), From);
        Table.find(Block, Numbers);
        grow();
      }
      for (size_t I = 0; I < States.size(); ++I)
        States[I]->merge(*Other.States[I], From, Numbers);
    }
    account();
  }

  using Partitioned = std::array<Selection, SpillPartitions::Count>;
  Partitioned partition() {
    Table.dropIndex();
    Partitioned Parts;
    for (Selection &Part : Parts)
      Part.reserve(size() / Parts.size() * 9 / 8);
    std::array<uint64_t, 1024> Hashes;
    for (size_t Begin = 0; Begin < size(); Begin += Hashes.size()) {
      size_t Count = std::min(Hashes.size(), size() - Begin);
      Table.keys().hash(Begin, Count, Hashes.data());
      for (size_t I = 0; I < Count; ++I)
        Parts[SpillPartitions::partitionOf(Hashes[I], 0)].push_back(Begin + I);
    }
    return Parts;
  }

  Batch results(size_t Begin, size_t Count) {
    Batch Result{{}, Count};
    Table.keys().decode(Begin, Count, Result.Columns);
    for (size_t I = 0; I < States.size(); ++I) {
      VectorPtr Values = Vector::create(S.Calls[I]->Result);
      Values->reserve(Count);
      States[I]->finish(Begin, Count, *Values);
      Result.Columns.emplace_back(std::move(Values));
    }
    return Result;
  }

private:
  void grow() {
    for (const auto &State : States)
      State->resize(size());
  }

  void update(const Shape::Feed &Feed, const Batch &Rows, const uint32_t *Targets) {
    for (const auto &[Call, Args] : Feed.Calls)
      States[Call]->update(Targets, columnsAt(Rows, Args), Rows.Rows);
    account();
  }

  void account() {
    size_t Bytes = Table.bytes();
    for (const auto &State : States)
      Bytes += State->bytes();
    Held.set(Bytes);
  }

  const Shape &S;
  GroupTable Table;
  std::vector<std::unique_ptr<Accumulator>> States;
  KeyBlock Block;
  Selection Numbers;
  Reservation Held;
};

/// Aggregates all rows at level 0, and one partition of the level above at the others.
class Aggregator {
public:
  Aggregator(Run &R, const Shape &S, unsigned Level = 0) : R(R), S(S), Level(Level), Tables(R) {}

  void add(unsigned Thread, unsigned Feed, const Batch &Rows) {
    Groups &Table = tableOf(Thread);
    Buffer<uint64_t> Hashes;
    Selection Refused = Table.add(S.Feeds[Feed], Rows, Hashes);
    if (!Refused.empty())
      Overflow[Feed]->add(Thread, Rows.select(share(std::move(Refused))), Hashes);
    if (Table.IsFull || Level > SpillPartitions::MaxLevel || !Table.mustSpill() ||
        Table.size() < SpillPartitions::Count)
      return;
    std::call_once(Overflowed, [&] {
      for (const Shape::Feed &F : S.Feeds)
        Overflow.push_back(std::make_unique<SpillPartitions>(R, F.Types, Level));
    });
    Table.IsFull = true;
  }

  void emit(Sink &Target) {
    if (S.KeyTypes.empty())
      tableOf(0);
    std::vector<std::unique_ptr<Groups>> Made = seal();
    if (Made.empty())
      return;
    auto IsSmall = [](const auto &Table) { return Table->size() <= SmallInputRows; };
    if (!Overflow.empty() || !llvm::all_of(Made, IsSmall))
      return emitByPartition(Made, Target);
    Groups &All = *Made[0];
    for (const auto &Other : llvm::drop_begin(Made))
      All.merge(*Other, rowRange(0, Other->size()));
    Batch Rows = All.results(0, All.size());
    runSelection(R, Target, Rows, sortRows(R, Rows, leadingKeys(S.KeyTypes.size())));
  }

private:
  Groups &tableOf(unsigned Thread) { return Tables.get(Thread, R, S); }

  std::vector<std::unique_ptr<Groups>> seal() {
    for (const auto &Spilled : Overflow)
      Spilled->seal();
    return Tables.take();
  }

  void emitByPartition(std::vector<std::unique_ptr<Groups>> &Made, Sink &Target) {
    if (Made.size() == 1 && Overflow.empty())
      return emitRanges(*Made[0], Target);
    size_t Total = 0;
    for (const auto &Table : Made)
      Total += Table->size();
    unsigned Threads = Overflow.empty() ? R.threadsFor(Total) : R.Threads;
    std::vector<Groups::Partitioned> Parts(Made.size());
    R.forEach(Made.size(), Threads, [&](size_t I) { Parts[I] = Made[I]->partition(); });
    runMorsels(R, Target, SpillPartitions::Count, Threads, [&](size_t Part, Outlet &Out) {
      Aggregator Merged(R, S, Level + 1);
      Merged.tableOf(0).reserve(Total / SpillPartitions::Count);
      for (size_t I = 0; I < Made.size(); ++I)
        Merged.tableOf(0).merge(*Made[I], Parts[I][Part]);
      Merged.finishPartition(*this, Part, Out);
    });
  }

  void emitRanges(Groups &Table, Sink &Target) {
    std::mutex Finishing;
    size_t Step = 4 * R.BatchRows;
    runMorsels(R, Target, llvm::divideCeil(Table.size(), Step), R.threadsFor(Table.size()),
               [&](size_t Index, Outlet &Out) {
                 std::unique_lock Lock(Finishing);
                 Batch Rows = Table.results(Index * Step, std::min(Step, Table.size() - Index * Step));
                 Lock.unlock();
                 Out.push(Rows);
               });
  }

  /// Adds what Parent spilled for one partition, and pushes all groups, on this thread.
  bool finishPartition(Aggregator &Parent, unsigned Part, Outlet &Out) {
    for (unsigned Feed = 0; Feed < Parent.Overflow.size(); ++Feed) {
      RowStore &Spilled = (*Parent.Overflow[Feed])[Part];
      for (size_t Chunk = 0; Chunk < Spilled.numChunks(); ++Chunk)
        add(0, Feed, Spilled.read(Chunk));
      Spilled.clear();
    }
    // With one table, a group is either complete in it or wholly on disk.
    for (const auto &Table : seal())
      for (size_t Begin = 0; Begin < Table->size(); Begin += R.BatchRows)
        if (!Out.pushWhole(Table->results(Begin, std::min(R.BatchRows, Table->size() - Begin))))
          return false;
    if (!Overflow.empty())
      for (unsigned Inner = 0; Inner < SpillPartitions::Count; ++Inner)
        if (!Aggregator(R, S, Level + 1).finishPartition(*this, Inner, Out))
          return false;
    return true;
  }

  Run &R;
  const Shape &S;
  const unsigned Level;
  PerThread<Groups> Tables;
  std::once_flag Overflowed;
  std::vector<std::unique_ptr<SpillPartitions>> Overflow; ///< For each feed.
};

class Aggregate : public UnaryNode {
public:
  Aggregate(Run &R, Node &Input, AggregateSpec Given)
      : UnaryNode(R, outputTypes(Input, Given), Input), Spec(std::move(Given)), Main(R, MainShape) {
    MainShape.KeyTypes.assign(Types.begin(), Types.begin() + Spec.NumKeys);
    MainShape.Feeds.push_back({Input.Types, {}});
    for (const AggregateSpec::Call &Call : Spec.Calls) {
      unsigned Index = MainShape.Calls.size();
      MainShape.Calls.push_back(Call.Bound);
      if (Call.Distinct) {
        Shape::Feed &Feed = distinctFeedFor(Call.Args);
        Feed.Calls.emplace_back(Index, rowRange(Spec.NumKeys, Call.Args.size()));
      } else {
        MainShape.Feeds[0].Calls.emplace_back(Index, Call.Args);
        NeedsOrder |= Call.Bound->DependsOnOrder;
      }
    }
  }

  bool offerFilter(unsigned Column, const KeyFilterPtr &Filter) override {
    return Column < Spec.NumKeys && Spec.GroupingSets.empty() && input().offerFilter(Column, Filter);
  }

  Consumer &open(Lane &L) override {
    // Rows that come in order come one batch at a time, so they can all go to one table.
    Consumer &Adder = L.consume([this, Thread = NeedsOrder ? 0 : L.Thread](const Batch &Rows) {
      if (Spec.GroupingSets.empty())
        return add(Thread, Rows);
      Rows.materialize();
      for (uint64_t Set : Spec.GroupingSets)
        add(Thread, withGroupingSet(Rows, Set));
    });
    return NeedsOrder ? L.inOrder(Adder) : Adder;
  }

  void finish() override {
    for (unsigned I = 0; I < Distincts.size(); ++I) {
      CallbackSink Feeder(
          [&](unsigned Thread, const Batch &Rows) { Main.add(NeedsOrder ? 0 : Thread, I + 1, Rows); },
          /*InOrder=*/NeedsOrder);
      Distincts[I]->Groups.emit(Feeder);
    }
    Main.emit(*Next);
  }

private:
  struct Distinct {
    Distinct(Run &R, std::vector<unsigned> Columns) : Columns(std::move(Columns)), Groups(R, S) {}
    std::vector<unsigned> Columns; ///< The keys and the arguments.
    Shape S;
    Aggregator Groups;
  };

  static TypeList outputTypes(const Node &Input, const AggregateSpec &Spec) {
    TypeList Types(Input.Types.begin(), Input.Types.begin() + Spec.NumKeys);
    for (const AggregateSpec::Call &Call : Spec.Calls)
      Types.push_back(Call.Bound->Result);
    return Types;
  }

  Shape::Feed &distinctFeedFor(ArrayRef<unsigned> Args) {
    std::vector<unsigned> Columns = rowRange(0, Spec.NumKeys);
    llvm::append_range(Columns, Args);
    for (size_t I = 0; I < Distincts.size(); ++I)
      if (Distincts[I]->Columns == Columns)
        return MainShape.Feeds[I + 1];
    Shape &S = Distincts.emplace_back(std::make_unique<Distinct>(R, Columns))->S;
    for (unsigned Column : Columns)
      S.KeyTypes.push_back(input().Types[Column]);
    S.Feeds.push_back({S.KeyTypes, {}});
    return MainShape.Feeds.emplace_back(S.Feeds[0]);
  }

  Batch withGroupingSet(Batch Rows, uint64_t Set) const {
    unsigned Keys = Spec.NumKeys - 1;
    for (unsigned I = 0; I < Keys; ++I)
      if (Set >> (Keys - 1 - I) & 1)
        Rows.Columns[I] = Vector::constantNull(Types[I]);
    Rows.Columns[Keys] = Vector::constant<int64_t>(Types[Keys], int64_t(Set));
    return Rows;
  }

  void add(unsigned Thread, const Batch &Rows) {
    if (Distincts.empty() || !MainShape.Feeds[0].Calls.empty())
      Main.add(Thread, 0, Rows);
    for (const auto &D : Distincts) {
      VectorList Columns = columnsAt(Rows, D->Columns);
      D->Groups.add(Thread, 0, {{Columns.begin(), Columns.end()}, Rows.Rows});
    }
  }

  const AggregateSpec Spec;
  Shape MainShape;
  Aggregator Main;
  std::vector<std::unique_ptr<Distinct>> Distincts;
  bool NeedsOrder = false;
};

} // namespace

NodePtr makeAggregate(Run &R, Node &Input, AggregateSpec Spec) {
  return std::make_unique<Aggregate>(R, Input, std::move(Spec));
}

} // namespace hivec::exec
