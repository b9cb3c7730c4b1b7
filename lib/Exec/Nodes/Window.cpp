#include "Exec/Nodes/Window.h"

#include "Exec/Nodes/PagedPartition.h"
#include "Exec/Runtime/Evaluator.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

namespace hivec::exec {

namespace {

std::vector<uint8_t> partitionStarts(const Batch &Rows, ArrayRef<unsigned> Keys) {
  std::vector<uint8_t> Starts(Rows.Rows);
  for (unsigned Key : Keys)
    markChanges(*Rows[Key], Starts);
  return Starts;
}

/// Turns each batch into another.
class PartitionNode : public StreamingNode {
public:
  using StreamingNode::StreamingNode;

  // The order of partitions is an accident of how they were found.
  bool isOrdered() const override { return false; }
  Consumer &open(Lane &TheLane) override {
    return TheLane.make<Computing>(*this, Outlet(TheRun, *Next, Next->open(TheLane)));
  }

protected:
  virtual Batch compute(const Batch &Rows) const = 0;
  virtual void computeStored(RowStore &Partition, Outlet &Out) const {
    Out.push(compute(Partition.take()));
  }

private:
  struct Computing : Consumer {
    Computing(const PartitionNode &Of, Outlet Out) : Of(Of), Out(Out) {}
    void push(const Batch &Rows) override { Out.push(Of.compute(Rows)); }
    void pushStored(RowStore &Rows) override { Of.computeStored(Rows, Out); }

    const PartitionNode &Of;
    Outlet Out;
  };
};

/// Computes one call, for a batch or for one piece of a partition after the other.
class CallRunner {
public:
  CallRunner(const WindowSpec &Spec, const WindowSpec::Call &Call,
             function_ref<WindowValues(unsigned Column)> Whole)
      : Call(Call), Function(Call.Of->Window.Run) {
    if (Function && !Call.Args.empty())
      Values = Whole(Call.Args[0]);
    const WindowFrame &Frame = Call.Of->Frame;
    const OrderKey *Order = Spec.Order.size() == 1 && Frame.ByRange ? Spec.Order.data() : nullptr;
    if (!Function || Call.Of->Window.UsesFrame)
      Finder.emplace(Frame, Order, Order ? std::optional(Whole(Order->Column)) : std::nullopt);
  }

  VectorPtr run(const Batch &Rows, uint32_t First, const RowRanges &Partitions,
                const RowRanges &Peers, function_ref<VectorPtr(const RowRanges &)> Aggregate) {
    RowRanges Frames = Finder ? Finder->find(Rows, First, Partitions, Peers) : RowRanges();
    if (!Function)
      return Aggregate(Frames);
    return Function({columnsAt(Rows, Call.Args), First, Values ? &*Values : nullptr,
                     Partitions.Begin, Partitions.End, Peers.Begin, Peers.End, Frames.Begin,
                     Frames.End});
  }

private:
  const WindowSpec::Call &Call;
  std::function<VectorPtr(const WindowRows &)> Function;
  std::optional<WindowValues> Values;
  std::optional<FrameFinder> Finder;
};

/// A partition starts where its keys change, and a run of peers where the ORDER BY keys do too. A
/// window function gets those bounds, and an aggregate is run over each row's frame.
class Window : public PartitionNode {
public:
  Window(Run &TheRun, Node &Input, WindowSpec Spec)
      : PartitionNode(TheRun, outputTypes(Input, Spec), Input), Spec(std::move(Spec)) {}

  bool offerFilter(unsigned Column, const KeyFilterPtr &Filter) override {
    return llvm::is_contained(Spec.PartitionKeys, Column) && input().offerFilter(Column, Filter);
  }

private:
  static TypeList outputTypes(const Node &Input, const WindowSpec &Spec) {
    TypeList Types = Input.Types;
    for (const WindowSpec::Call &Call : Spec.Calls)
      Types.push_back(Call.Of->Window.Run ? Call.Of->Window.Result : Call.Of->Aggregate.Result);
    return Types;
  }

  static bool usesPeers(const WindowSpec::Call &Call) {
    return Call.Of->Window.Run ? Call.Of->Fn->Name != "row_number" : Call.Of->Frame.ByRange;
  }

  Batch compute(const Batch &Rows) const override {
    std::vector<uint8_t> Starts = partitionStarts(Rows, Spec.PartitionKeys);
    RowRanges Partitions(Starts);
    if (llvm::any_of(Spec.Calls, usesPeers))
      for (const OrderKey &Key : Spec.Order)
        markChanges(*Rows[Key.Column], Starts);
    RowRanges Peers(Starts);

    auto Whole = [&](unsigned Column) {
      return WindowValues(Rows.Rows, Rows.Rows, [&Rows, Column](size_t) { return Rows[Column]; });
    };
    std::vector<BatchColumn> Results;
    for (const WindowSpec::Call &Call : Spec.Calls)
      Results.emplace_back(CallRunner(Spec, Call, Whole)
                               .run(Rows, 0, Partitions, Peers, [&](const RowRanges &Frames) {
                                 return aggregateFrames(TheRun, *Call.Of,
                                                        columnsAt(Rows, Call.Args), Rows.Rows,
                                                        Frames);
                               }));
    Batch Result = Rows;
    llvm::append_range(Result.Columns, Results);
    return Result;
  }

  void computeStored(RowStore &Store, Outlet &Out) const override {
    if (!llvm::all_of(Spec.Calls, [](const WindowSpec::Call &Call) {
          return Call.Of->Window.Run ? Call.Of->Window.TakesPieces
                                     : PagedAggregator::suits(*Call.Of);
        }))
      return PartitionNode::computeStored(Store, Out);
    PagedPartition Partition(Store);
    std::vector<CallRunner> Runners;
    std::vector<PagedAggregator> Aggregators;
    for (const WindowSpec::Call &Call : Spec.Calls) {
      Runners.emplace_back(Spec, Call, [&](unsigned Column) { return Partition.column(Column); });
      Aggregators.emplace_back(TheRun, Partition, *Call.Of, Call.Args);
    }
    for (size_t Page = 0; Page < Store.numChunks(); ++Page) {
      Batch Rows = Store.read(Page), Result = Rows;
      RowRanges Peers = Partition.nextPeers(Page, Rows, Spec.Order), Whole;
      Whole.Begin.assign(Rows.Rows, 0);
      Whole.End.assign(Rows.Rows, Partition.Rows);
      for (auto [Runner, Aggregator] : llvm::zip(Runners, Aggregators))
        Result.Columns.emplace_back(
            Runner.run(Rows, Page * Partition.PageRows, Whole, Peers,
                       std::bind_front(&PagedAggregator::next, &Aggregator)));
      if (!Out.push(Result))
        return;
    }
  }

  const WindowSpec Spec;
};

/// Hive's matchpath. A pattern is a list of symbols, divided by dots, each of which may end in + or
/// *. It is tried at every row, and never reaches beyond the row's partition.
class MatchPath : public PartitionNode {
public:
  MatchPath(Run &TheRun, Node &Input, MatchPathSpec Given)
      : PartitionNode(TheRun, outputTypes(Input, Given), Input), Spec(std::move(Given)) {
    for (StringRef Text : llvm::split(Spec.Pattern, '.')) {
      Text = Text.trim();
      bool Optional = Text.consume_back("*"), Repeats = Optional || Text.consume_back("+");
      auto Symbol = llvm::find_if(
          Spec.Symbols, [&](const auto &Known) { return Text.equals_insensitive(Known.first); });
      if (Symbol == Spec.Symbols.end())
        fail(ErrorMsg::GENERIC_ERROR, "the pattern '{}' uses the unknown symbol '{}'", Spec.Pattern,
             Text);
      Pattern.push_back({Symbol->second, Optional, Repeats});
    }
  }

private:
  struct Element {
    unsigned Column;
    bool Optional, Repeats;
  };

  static TypeList outputTypes(const Node &Input, const MatchPathSpec &Spec) {
    TypeList Types = Input.Types;
    Types.push_back(Spec.PathType);
    return Types;
  }

  /// Where the match that starts at Row ends. Repeats are greedy, and never give rows back.
  std::optional<uint32_t> match(const Batch &Rows, uint32_t Row, uint32_t End) const {
    for (const Element &Part : Pattern) {
      uint32_t First = Row;
      while (Row < End && (Part.Repeats || Row == First) && isTrue(*Rows[Part.Column], Row))
        ++Row;
      if (Row == First && !Part.Optional)
        return std::nullopt;
    }
    return Row;
  }

  Batch compute(const Batch &Rows) const override {
    RowRanges Partitions(partitionStarts(Rows, Spec.PartitionKeys));
    // Each path is a span of the batch's own rows.
    VectorPtr Steps = Vector::create(Spec.PathType->element(), Rows.Rows);
    for (auto [Field, Position] : llvm::enumerate(Spec.PathColumns))
      Steps->setChild(Field, flatten(Rows[Position], Rows.Rows));
    VectorPtr Paths = Vector::create(Spec.PathType);
    Paths->setChild(0, std::move(Steps));
    Selection Starts;
    for (uint32_t Row = 0; Row < Rows.Rows; ++Row) {
      if (std::optional<uint32_t> End = match(Rows, Row, Partitions.End[Row])) {
        Starts.push_back(Row);
        Paths->append<Span>({Row, *End - Row});
      }
    }
    Batch Result = Rows.select(share(std::move(Starts)));
    Result.Columns.emplace_back(std::move(Paths));
    return Result;
  }

  const MatchPathSpec Spec;
  std::vector<Element> Pattern;
};

} // namespace

NodePtr makeWindow(Run &TheRun, Node &Input, WindowSpec Spec) {
  return std::make_unique<Window>(TheRun, Input, std::move(Spec));
}

NodePtr makeMatchPath(Run &TheRun, Node &Input, MatchPathSpec Spec) {
  return std::make_unique<MatchPath>(TheRun, Input, std::move(Spec));
}

} // namespace hivec::exec
