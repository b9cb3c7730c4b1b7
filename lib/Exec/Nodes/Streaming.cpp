#include "Exec/Nodes/Streaming.h"

#include "Exec/Runtime/Columns.h"

#include <llvm/ADT/STLExtras.h>

namespace hivec::exec {
namespace {

class Values : public Node {
public:
  Values(Run &TheRun, TypeList Types, Batch Rows)
      : Node(TheRun, std::move(Types)), Rows(std::move(Rows)) {}
  void produce(Sink &Target) override { runBatch(TheRun, Target, Rows); }

private:
  Batch Rows;
};

class Project : public StreamingNode {
public:
  Project(Run &TheRun, Node &Input, Program Columns)
      : StreamingNode(TheRun, Columns.types(), Input), Columns(std::move(Columns)),
        Evaluators(TheRun) {}

  Consumer &open(Lane &TheLane) override {
    return TheLane.consume([&Out = Next->open(TheLane),
                            &Own = Evaluators.get(TheLane.Thread, Columns)](const Batch &Rows) {
      Out.push(Own.run(Rows));
    });
  }

  bool offerFilter(unsigned Column, const KeyFilterPtr &Filter) override {
    std::optional<unsigned> Source = Columns.passedColumn(Column);
    return Source && !Columns.IsVolatile && input().offerFilter(*Source, Filter);
  }

private:
  const Program Columns;
  PerThread<Evaluator> Evaluators;
};

class Limit : public StreamingNode {
public:
  Limit(Run &TheRun, Node &Input, RowLimit Bounds)
      : StreamingNode(TheRun, Input.Types, Input), ToSkip(Bounds.Offset), ToPass(Bounds.Count) {}

  bool isSatisfied() const override { return ToPass == 0 || Next->isSatisfied(); }

  void produce(Sink &Target) override {
    if (ToPass != 0)
      StreamingNode::produce(Target);
  }

  Consumer &open(Lane &TheLane) override {
    return TheLane.inOrder(TheLane.consume([this, &Out = Next->open(TheLane)](const Batch &Rows) {
      size_t Skipped = std::min<uint64_t>(ToSkip, Rows.Rows);
      size_t Passed = std::min<uint64_t>(ToPass, Rows.Rows - Skipped);
      ToSkip -= Skipped;
      ToPass -= Passed;
      if (Passed != 0)
        Out.push(Rows.slice(Skipped, Passed));
    }));
  }

private:
  uint64_t ToSkip;
  std::atomic<uint64_t> ToPass;
};

class Union : public Node {
public:
  Union(Run &TheRun, const std::vector<Node *> &Inputs) : Node(TheRun, Inputs[0]->Types, Inputs) {}

  void produce(Sink &Target) override {
    for (Node *Input : Inputs)
      if (!Target.isSatisfied())
        Input->produce(Target);
  }

  bool offerFilter(unsigned Column, const KeyFilterPtr &Filter) override {
    bool Taken = true;
    for (Node *Input : Inputs)
      Taken &= Input->offerFilter(Column, Filter);
    return Taken;
  }
};

/// Collects all rows, and sorts them by their places in their own inputs.
class AlternatingUnion : public Node {
public:
  AlternatingUnion(Run &TheRun, const std::vector<Node *> &Inputs)
      : Node(TheRun, Inputs[0]->Types, Inputs) {}

  void produce(Sink &Target) override {
    BatchBuilder All(Types);
    CallbackSink Collect([&](unsigned, const Batch &Rows) { All.append(Rows); }, /*InOrder=*/true);
    Selection Turns;
    for (Node *Input : Inputs) {
      size_t Before = All.rows();
      Input->produce(Collect);
      llvm::append_range(Turns, rowRange(0, All.rows() - Before));
    }
    Selection Order = rowRange(0, Turns.size());
    llvm::stable_sort(Order,
                      [&](uint32_t Left, uint32_t Right) { return Turns[Left] < Turns[Right]; });
    if (!Order.empty())
      runSelection(TheRun, Target, All.take(), Order);
  }
};

class TableFunction : public StreamingNode {
public:
  TableFunction(Run &TheRun, Node &Input, const TableFunctionCall &Call, std::vector<unsigned> Args)
      : StreamingNode(TheRun, outputTypes(Input, Call), Input), Call(Call), Args(std::move(Args)) {}

  bool offerFilter(unsigned Column, const KeyFilterPtr &Filter) override {
    return Column < input().Types.size() && input().offerFilter(Column, Filter);
  }

  Consumer &open(Lane &TheLane) override {
    return TheLane.consume(
        [this, Out = Outlet(TheRun, *Next, Next->open(TheLane)),
         Kernel = Call.Bound.Run](const Batch &Rows) mutable { Out.push(expand(Kernel, Rows)); });
  }

private:
  static TypeList outputTypes(const Node &Input, const TableFunctionCall &Call) {
    TypeList Types = Input.Types;
    for (const Field &Result : Call.Bound.Columns)
      Types.push_back(Result.Ty);
    return Types;
  }

  Batch expand(TableKernel &Kernel, const Batch &Rows) const {
    VectorList Made;
    for (const Field &Result : Call.Bound.Columns)
      Made.push_back(Vector::create(Result.Ty));
    Selection Origins;
    Kernel(columnsAt(Rows, Args), Rows.Rows, Made, Origins);
    SelectionPtr MadeRows = Call.Outer ? share(addEmptyRows(Origins, Rows.Rows)) : nullptr;
    Batch Result = Rows.select(share(std::move(Origins)));
    for (VectorPtr &Values : Made)
      Result.Columns.emplace_back(std::move(Values), MadeRows);
    return Result;
  }

  /// Adds the input rows that made nothing to Origins, and gives the made row for each entry.
  static Selection addEmptyRows(Selection &Origins, size_t InputRows) {
    Selection All, MadeRows;
    uint32_t Made = 0;
    for (uint32_t Row = 0; Row < InputRows; ++Row) {
      uint32_t First = Made;
      while (Made < Origins.size() && Origins[Made] == Row)
        MadeRows.push_back(Made++);
      if (Made == First)
        MadeRows.push_back(NoRow);
      All.resize(MadeRows.size(), Row);
    }
    Origins = std::move(All);
    return MadeRows;
  }

  const TableFunctionCall &Call;
  const std::vector<unsigned> Args;
};

} // namespace

NodePtr makeValues(Run &TheRun, TypeList Types, Batch Rows) {
  return std::make_unique<Values>(TheRun, std::move(Types), std::move(Rows));
}

NodePtr makeProject(Run &TheRun, Node &Input, Program Columns) {
  return std::make_unique<Project>(TheRun, Input, std::move(Columns));
}

NodePtr makeLimit(Run &TheRun, Node &Input, RowLimit Bounds) {
  return std::make_unique<Limit>(TheRun, Input, Bounds);
}

NodePtr makeUnion(Run &TheRun, const std::vector<Node *> &Inputs) {
  return std::make_unique<Union>(TheRun, Inputs);
}

NodePtr makeAlternatingUnion(Run &TheRun, const std::vector<Node *> &Inputs) {
  return std::make_unique<AlternatingUnion>(TheRun, Inputs);
}

NodePtr makeTableFunction(Run &TheRun, Node &Input, const TableFunctionCall &Call,
                          std::vector<unsigned> Args) {
  return std::make_unique<TableFunction>(TheRun, Input, Call, std::move(Args));
}

} // namespace hivec::exec
