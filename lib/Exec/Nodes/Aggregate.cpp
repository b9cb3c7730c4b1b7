// A DISTINCT call first groups by the keys and its arguments, and feeds those groups to the table.
// Grouping sets first group by all keys, and make each set from the groups of a finer one.
//
// A call that depends on the order of its rows gets them one batch at a time. Once there are many
// groups the rows are stored instead, and each hash partition then gets its own, in order.
#include "Exec/Nodes/Aggregate.h"

#include "Exec/Runtime/Aggregator.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/MathExtras.h>

#include <bit>

namespace hivec::exec {
namespace {

/// Feed 0 of the main table is the input. Each list of DISTINCT arguments has a further feed, which
/// is filled when the input has ended.
class Aggregate : public UnaryNode {
public:
  Aggregate(Run &TheRun, Node &Input, AggregateSpec Given)
      : UnaryNode(TheRun, outputTypes(Input, Given), Input), Spec(std::move(Given)),
        Main(TheRun, MainShape), Finest(TheRun), Postponed(TheRun, Input.Types) {
    MainShape.KeyTypes.assign(Types.begin(), Types.begin() + Spec.NumKeys);
    MainShape.Feeds.push_back({Input.Types, {}});
    for (const AggregateSpec::Call &Call : Spec.Calls) {
      unsigned Index = MainShape.Calls.size();
      MainShape.Calls.push_back(Call.Bound);
      if (Call.Distinct) {
        GroupShape::Feed &Feed = distinctFeedFor(Call.Args);
        Feed.Calls.push_back({Index, rowRange(Spec.NumKeys, Call.Args.size())});
      } else {
        MainShape.Feeds[0].Calls.push_back({Index, Call.Args});
        NeedsOrder |= Call.Bound->DependsOnOrder;
        MayDropOrder &= !Call.Bound->DependsOnOrder || Call.Bound->OrderIsOptional;
      }
    }
  }

  bool offerFilter(unsigned Column, const KeyFilterPtr &Filter) override {
    return Column < Spec.NumKeys && Spec.GroupingSets.empty() &&
           input().offerFilter(Column, Filter);
  }

  Consumer &open(Lane &TheLane) override {
    // Rows that come in order come one batch at a time, so they can all go to one table.
    Consumer *Keeper = NeedsOrder ? &Postponed.open(TheLane) : nullptr;
    Consumer &Adder = TheLane.consume([this, &TheLane, Keeper](const Batch &Rows) {
      if (IsPostponing)
        return Keeper->push(Rows);
      bool IsInOrder = NeedsOrder && !HasDroppedOrder;
      unsigned Thread = IsInOrder ? 0 : TheLane.Thread;
      Spec.GroupingSets.empty() ? add(Thread, Rows) : addToEachSet(Thread, Rows);
      if (IsInOrder && MayDropOrder)
        HasDroppedOrder = (RowsInOrder += Rows.Rows) >= ParallelRows;
      else if (IsInOrder && Spec.GroupingSets.empty() && Distincts.empty() && Main.hasManyGroups(0))
        HasDroppedOrder = IsPostponing = true;
    });
    return NeedsOrder ? TheLane.inOrder(Adder, &HasDroppedOrder) : Adder;
  }

  void finish() override {
    if (IsPostponing)
      return finishPostponed();
    std::vector<std::unique_ptr<FinestGroups>> Pending = Finest.take();
    size_t RowsInSets = 0;
    for (const auto &Own : Pending)
      RowsInSets += Own->RowsSeen;
    TheRun.forEach(Pending.size(), TheRun.threadsFor(RowsInSets), [&](size_t Thread) {
      if (Pending[Thread]->Table)
        mergeIntoSets(Thread, *Pending[Thread]);
    });
    if (RowsInSets == 0 && Spec.TotalsNoRows && !Spec.GroupingSets.empty())
      return emitTotalOfNoRows();
    for (unsigned I = 0; I < Distincts.size(); ++I) {
      CallbackSink Feeder(
          [&](unsigned Thread, const Batch &Rows) {
            Main.add(NeedsOrder ? 0 : Thread, I + 1, Rows);
          },
          /*InOrder=*/NeedsOrder);
      Distincts[I]->Groups.emit(Feeder);
    }
    Main.emit(*Next);
  }

private:
  struct Distinct {
    Distinct(Run &TheRun, std::vector<unsigned> Columns)
        : Columns(std::move(Columns)), Groups(TheRun, Shape) {}
    std::vector<unsigned> Columns; ///< The keys and the arguments.
    GroupShape Shape;
    Aggregator Groups;
  };

  /// One thread's groups by all keys, which are not merged into the grouping sets yet.
  struct FinestGroups {
    std::unique_ptr<Groups> Table;
    size_t RowsSeen = 0;
  };

  static TypeList outputTypes(const Node &Input, const AggregateSpec &Spec) {
    TypeList Types(Input.Types.begin(), Input.Types.begin() + Spec.NumKeys);
    for (const AggregateSpec::Call &Call : Spec.Calls)
      Types.push_back(Call.Bound->Result);
    return Types;
  }

  GroupShape::Feed &distinctFeedFor(ArrayRef<unsigned> Args) {
    std::vector<unsigned> Columns = rowRange(0, Spec.NumKeys);
    llvm::append_range(Columns, Args);
    for (size_t I = 0; I < Distincts.size(); ++I)
      if (Distincts[I]->Columns == Columns)
        return MainShape.Feeds[I + 1];
    GroupShape &Shape = Distincts.emplace_back(std::make_unique<Distinct>(TheRun, Columns))->Shape;
    for (unsigned Column : Columns)
      Shape.KeyTypes.push_back(input().Types[Column]);
    Shape.Feeds.push_back({Shape.KeyTypes, {}});
    return MainShape.Feeds.emplace_back(Shape.Feeds[0]);
  }

  Batch withGroupingSet(Batch Rows, uint64_t Set) const {
    unsigned Keys = Spec.NumKeys - 1;
    for (unsigned I = 0; I < Keys; ++I)
      if (Set >> (Keys - 1 - I) & 1)
        Rows.Columns[I] = Vector::constantNull(Types[I]);
    Rows.Columns[Keys] = Vector::constant<int64_t>(Types[Keys], int64_t(Set));
    return Rows;
  }

  void finishPostponed() {
    Postponed.seal();
    if (Postponed.fitsInMemory() && !Main.hasOverflowed()) {
      DividedRows Later(TheRun, Postponed, rowRange(0, Spec.NumKeys));
      Main.emit(*Next, &Later);
      return Postponed.clear();
    }
    for (size_t Chunk = 0; Chunk < Postponed.numChunks(); ++Chunk)
      Main.add(0, 0, Postponed.read(Chunk));
    Postponed.clear();
    Main.emit(*Next);
  }

  void emitTotalOfNoRows() {
    uint64_t NoKeys = llvm::maskTrailingOnes<uint64_t>(Spec.NumKeys - 1);
    if (!llvm::is_contained(Spec.GroupingSets, NoKeys))
      return Main.emit(*Next);
    Batch Total{{}, 1};
    for (unsigned I = 0; I < Spec.NumKeys; ++I)
      Total.Columns.push_back(Vector::constantNull(Types[I]));
    for (const AggregateSpec::Call &Call : Spec.Calls) {
      VectorPtr Result = Vector::create(Call.Bound->Result);
      std::unique_ptr<Accumulator> State = Call.Bound->Create();
      State->resize(1);
      State->finish(0, 1, *Result);
      Total.Columns.push_back(Result);
    }
    runMorsels(TheRun, *Next, 1, 1,
               [&](size_t, Outlet &Out) { Out.push(withGroupingSet(Total, NoKeys)); });
  }

  /// Adding each row to each set multiplies the work by the number of sets. So a large input is
  /// first grouped by all the keys, for as long as memory allows: only rows can be spilled.
  void addToEachSet(unsigned Thread, const Batch &Rows) {
    FinestGroups &Own = Finest.get(Thread);
    Own.RowsSeen += Rows.Rows;
    // Merging rounds floating-point sums differently, which small results should not show.
    if (Main.isFull(Thread) || Own.RowsSeen <= SmallInputRows || NeedsOrder || !Distincts.empty()) {
      Rows.materialize();
      for (uint64_t Set : Spec.GroupingSets)
        add(Thread, withGroupingSet(Rows, Set));
      return;
    }
    if (!Own.Table)
      Own.Table = std::make_unique<Groups>(TheRun, MainShape);
    Own.Table->add(MainShape.Feeds[0], Rows);
    if (Own.Table->bytes() * Spec.GroupingSets.size() * TheRun.Threads > TheRun.Memory.workingSet())
      mergeIntoSets(Thread, Own);
  }

  /// Each set is made from the smallest table that has all its keys.
  void mergeIntoSets(unsigned Thread, FinestGroups &Own) {
    std::vector<uint64_t> Sets = Spec.GroupingSets;
    std::ranges::stable_sort(Sets, {}, [](uint64_t LeftOut) { return std::popcount(LeftOut); });
    const bool WantsFinest = Sets.front() == 0;
    std::vector<std::pair<uint64_t, std::unique_ptr<Groups>>> Made;
    Made.emplace_back(0, std::move(Own.Table));
    for (uint64_t Set : llvm::drop_begin(Sets, WantsFinest)) {
      const Groups *Finer = Made[0].second.get();
      for (const auto &[LeftOut, Table] : Made)
        if (!(LeftOut & ~Set) && Table->size() < Finer->size())
          Finer = Table.get();
      Groups &Into = *Made.emplace_back(Set, std::make_unique<Groups>(TheRun, MainShape)).second;
      for (size_t Begin = 0; Begin < Finer->size(); Begin += TheRun.BatchRows) {
        TheRun.checkCancelled();
        size_t Count = std::min(TheRun.BatchRows, Finer->size() - Begin);
        Into.mergeAs(*Finer, Begin, withGroupingSet(Finer->keys(Begin, Count), Set));
      }
    }
    for (auto &[Set, Table] : llvm::drop_begin(Made, !WantsFinest))
      Main.adopt(Thread, std::move(Table));
  }

  void add(unsigned Thread, const Batch &Rows) {
    if (Distincts.empty() || !MainShape.Feeds[0].Calls.empty())
      Main.add(Thread, 0, Rows);
    for (const auto &D : Distincts) {
      Batch Keys{{}, Rows.Rows};
      for (unsigned Column : D->Columns) {
        CodedColumn Coded = Rows.Columns[Column].coded();
        Keys.Columns.push_back(Coded.Codes ? BatchColumn(std::move(Coded)) : Rows[Column]);
      }
      D->Groups.add(Thread, 0, Keys);
    }
  }

  const AggregateSpec Spec;
  GroupShape MainShape;
  Aggregator Main;
  PerThread<FinestGroups> Finest;
  RowStore Postponed;
  std::vector<std::unique_ptr<Distinct>> Distincts;
  bool NeedsOrder = false, MayDropOrder = !input().isOrdered();
  size_t RowsInOrder = 0;
  std::atomic<bool> HasDroppedOrder = false, IsPostponing = false;
};

} // namespace

NodePtr makeAggregate(Run &TheRun, Node &Input, AggregateSpec Spec) {
  return std::make_unique<Aggregate>(TheRun, Input, std::move(Spec));
}

} // namespace hivec::exec
