#include "Exec/Nodes/Streaming.h"

#include "Exec/Runtime/Columns.h"

#include <llvm/ADT/STLExtras.h>

namespace hivec::exec {
namespace {

class Values : public Node {
public:
  Values(Run &R, TypeList Types, Batch Rows) : Node(R, std::move(Types)), Rows(std::move(Rows)) {}
  void produce(Sink &Target) override { runBatch(R, Target, Rows); }

private:
  Batch Rows;
};

class Project : public StreamingNode {
public:
  Project(Run &R, Node &Input, Program Columns)
      : StreamingNode(R, Columns.types(), Input), Columns(std::move(Columns)), Evaluators(R) {}

  Consumer &open(Lane &L) override {
    return L.consume([&Out = Next->open(L), &E = Evaluators.get(L.Thread, Columns)](
                         const Batch &Rows) { Out.push(E.run(Rows)); });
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
  Limit(Run &R, Node &Input, RowLimit Bounds)
      : StreamingNode(R, Input.Types, Input), ToSkip(Bounds.Offset), ToPass(Bounds.Count) {}

  bool isSatisfied() const override { return ToPass == 0 || Next->isSatisfied(); }

  void produce(Sink &Target) override {
    if (ToPass != 0)
      StreamingNode::produce(Target);
  }

  Consumer &open(Lane &L) override {
    return L.inOrder(L.consume([this, &Out = Next->open(L)](const Batch &Rows) {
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
  Union(Run &R, const std::vector<Node *> &Inputs) : Node(R, Inputs[0]->Types, Inputs) {}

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
  AlternatingUnion(Run &R, const std::vector<Node *> &Inputs) : Node(R, Inputs[0]->Types, Inputs) {}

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
    llvm::stable_sort(Order, [&](uint32_t A, uint32_t B) { return Turns[A] < Turns[B]; });
    if (!Order.empty())
      runSelection(R, Target, All.take(), Order);
  }
};

class TableFunction : public StreamingNode {
public:
  TableFunction(Run &R, Node &Input, const TableFunctionCall &Call, std::vector<unsigned> Args)
      : StreamingNode(R, outputTypes(Input, Call), Input), Call(Call), Args(std::move(Args)) {}

  bool offerFilter(unsigned Column, const KeyFilterPtr &Filter) override {
    return Column < input().Types.size() && input().offerFilter(Column, Filter);
  }

  Consumer &open(Lane &L) override {
    return L.consume([this, Out = Outlet(R, *Next, Next->open(L)), Kernel = Call.Bound.Run](
                         const Batch &Rows) mutable { Out.push(expand(Kernel, Rows)); });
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

NodePtr makeValues(Run &R, TypeList Types, Batch Rows) {
  return std::make_unique<Values>(R, std::move(Types), std::move(Rows));
}

NodePtr makeProject(Run &R, Node &Input, Program Columns) {
  return std::make_unique<Project>(R, Input, std::move(Columns));
}

NodePtr makeLimit(Run &R, Node &Input, RowLimit Bounds) {
  return std::make_unique<Limit>(R, Input, Bounds);
}

NodePtr makeUnion(Run &R, const std::vector<Node *> &Inputs) {
  return std::make_unique<Union>(R, Inputs);
}

NodePtr makeAlternatingUnion(Run &R, const std::vector<Node *> &Inputs) {
  return std::make_unique<AlternatingUnion>(R, Inputs);
}

NodePtr makeTableFunction(Run &R, Node &Input, const TableFunctionCall &Call,
                          std::vector<unsigned> Args) {
  return std::make_unique<TableFunction>(R, Input, Call, std::move(Args));
}

} // namespace hivec::exec
