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

/// Hive gives each task one instance of a user's class, and many classes count on that: they number
/// rows, or compare each with the one before. A task sees all of a small input, or a sorted run.
class Funnel : public StreamingNode {
public:
  Funnel(Run &TheRun, Node &Input, bool AtAnySize)
      : StreamingNode(TheRun, Input.Types, Input), AtAnySize(AtAnySize || Input.isOrdered()) {}

  bool offerFilter(unsigned Column, const KeyFilterPtr &Filter) override {
    return !AtAnySize && input().offerFilter(Column, Filter);
  }
  void offerPredicate(const ColumnPredicate &Predicate) override {
    input().offerPredicate(Predicate);
  }

  Consumer &open(Lane &TheLane) override {
    Consumer &Counter = TheLane.consume([this, &Out = Next->open(TheLane)](const Batch &Rows) {
      Out.push(Rows);
      if (!AtAnySize && !IsOpen)
        IsOpen = (RowsSeen += Rows.Rows) >= ParallelRows;
    });
    return TheLane.inOrder(Counter, &IsOpen);
  }

private:
  const bool AtAnySize;
  size_t RowsSeen = 0;
  std::atomic<bool> IsOpen = false;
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

NodePtr makeFunnel(Run &TheRun, Node &Input, bool AtAnySize) {
  return std::make_unique<Funnel>(TheRun, Input, AtAnySize);
}

} // namespace hivec::exec
