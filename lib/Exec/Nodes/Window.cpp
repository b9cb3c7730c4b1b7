#include "Exec/Nodes/Window.h"

#include "Exec/Runtime/Evaluator.h"

#include "Exec/Nodes/WindowFrames.h"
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
    return TheLane.consume([this, Out = Outlet(TheRun, *Next, Next->open(TheLane))](
                               const Batch &Rows) mutable { Out.push(compute(Rows)); });
  }

private:
  virtual Batch compute(const Batch &Rows) const = 0;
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

    std::vector<BatchColumn> Results;
    for (const auto &[Call, Positions] : Spec.Calls) {
      VectorList Args = columnsAt(Rows, Positions);
      RowRanges Frames;
      if (!Call->Window.Run || Call->Window.UsesFrame) {
        const OrderKey *Order =
            Spec.Order.size() != 1 || !Call->Frame.ByRange ? nullptr : &Spec.Order[0];
        Frames = findFrames(Call->Frame, Partitions, Peers,
                            Order ? Rows[Order->Column].get() : nullptr, Order);
      }
      Results.emplace_back(
          Call->Window.Run
              ? Call->Window.Run({Args, Partitions.Begin, Partitions.End, Peers.Begin, Peers.End,
                                  Frames.Begin, Frames.End})
              : aggregateFrames(TheRun, Call->Aggregate, Call->Distinct, Args, Frames));
    }
    Batch Result = Rows;
    llvm::append_range(Result.Columns, Results);
    return Result;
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
