#include "Plan/Verifier.h"

#include "Plan/Aggregations.h"
#include "Plan/Graph.h"
#include "Plan/Labels.h"

#include <llvm/ADT/STLExtras.h>

namespace hivec {

namespace {

/// A set of columns that is emptied for each operator. That must cost nothing, since the verifier
/// sees every operator some thirty times; so a member is marked with the number of the filling.
class MarkedColumns {
public:
  void clear() { ++Filling; }
  void insert(ArrayRef<ColumnId> Columns) {
    for (ColumnId Id : Columns) {
      if (Id == NoColumn) // It is in no set, so whatever gives or reads it is at fault.
        continue;
      if (Id >= Marks.size())
        Marks.resize(2 * size_t(Id) + 1);
      Marks[Id] = Filling;
    }
  }
  void assign(ArrayRef<ColumnId> Columns) {
    clear();
    insert(Columns);
  }
  bool contains(ColumnId Id) const { return Id < Marks.size() && Marks[Id] == Filling; }

private:
  std::vector<uint32_t> Marks; ///< By column id.
  uint32_t Filling = 1;
};

/// What the operator at hand reads from, and any other set that a check needs for a moment.
struct ColumnSets {
  MarkedColumns Available, Scratch;
};

/// Checks one operator, whose inputs have passed.
class OperatorVerifier {
public:
  OperatorVerifier(const QueryContext &Ctx, Operator &Op, StringRef AfterPass, ColumnSets &Sets)
      : Ctx(Ctx), Op(Op), AfterPass(AfterPass), Available(Sets.Available), Scratch(Sets.Scratch) {}

  void run() {
    checkLinks();
    checkOwnParts();
    checkOutputs();
    checkReads();
  }

private:
  void require(bool Holds, StringRef Fault) const {
    if (!Holds)
      fail(ErrorMsg::INTERNAL_ERROR, "after {}, a {} {}", AfterPass, titleOf(Op), Fault);
  }
  void requireColumns(ArrayRef<ColumnId> Wanted, const MarkedColumns &Present) const {
    for (ColumnId Id : Wanted)
      require(Present.contains(Id), MissingColumn);
  }

  void checkLinks();
  void checkOwnParts() const;
  void checkOutputs() const;
  void checkReads() const;
  void checkExpr(const Expr *Value, const MarkedColumns &Present) const;
  void checkCondition(const Expr *Condition) const;
  void checkBindings(ArrayRef<Binding> Bindings) const;
  void checkScan(const TableScanOp &Scan) const;
  void checkJoin(const JoinOp &Join) const;
  void checkUnion(const UnionOp &Union) const;
  void checkLateralView(const LateralViewJoinOp &View) const;

  static constexpr StringRef MissingColumn = "reads a column that its inputs lack";
  static constexpr StringRef WrongType = "takes a column for one of another type";

  const QueryContext &Ctx;
  Operator &Op;
  const StringRef AfterPass;
  MarkedColumns &Available, &Scratch;
};

} // namespace

static bool hasRightInputCount(const Operator &Op) {
  size_t Count = Op.Inputs.size();
  switch (Op.K) {
  case Operator::Kind::TableScan:
    return Count == 0;
  case Operator::Kind::Join:
    return Count >= 2 && Count == cast<JoinOp>(Op).Steps.size() + 1;
  case Operator::Kind::Union:
    return Count >= 1 && Count == cast<UnionOp>(Op).Sources.size();
  case Operator::Kind::LateralViewJoin:
    return Count == 2;
  default:
    return Count == 1;
  }
}

void OperatorVerifier::checkLinks() {
  require(hasRightInputCount(Op), "has the wrong number of inputs");
  require(Op.Consumers.empty() == isa<FileSinkOp>(Op), "has a loose end");
  Available.clear();
  for (const Operator *Input : Op.Inputs) {
    require(llvm::is_contained(Input->Consumers, &Op), "is unknown to its input");
    Available.insert(Input->Outputs);
  }
}

void OperatorVerifier::checkOwnParts() const {
  if (const auto *Scan = dyn_cast<TableScanOp>(&Op)) {
    checkScan(*Scan);
  } else if (const auto *Filter = dyn_cast<FilterOp>(&Op)) {
    checkCondition(Filter->Condition);
  } else if (const auto *Select = dyn_cast<SelectOp>(&Op)) {
    checkBindings(Select->Columns);
  } else if (const auto *GroupBy = dyn_cast<GroupByOp>(&Op)) {
    checkBindings(GroupBy->Groups.Keys);
    require(GroupBy->IsFirst || previousInChain(*GroupBy), "merges partial results, but gets none");
  } else if (const auto *Join = dyn_cast<JoinOp>(&Op)) {
    checkJoin(*Join);
  } else if (const auto *Union = dyn_cast<UnionOp>(&Op)) {
    checkUnion(*Union);
  } else if (const auto *View = dyn_cast<LateralViewJoinOp>(&Op)) {
    checkLateralView(*View);
  } else if (const auto *PTF = dyn_cast<PTFOp>(&Op)) {
    requireColumns(PTF->Function.PathColumns, Available);
  } else if (const auto *Sink = dyn_cast<FileSinkOp>(&Op)) {
    require(!Sink->To != !Sink->For, "has no one place to write to");
    requireColumns(Sink->Columns, Available);
  }
}

void OperatorVerifier::checkOutputs() const {
  // These define their own, which checkOwnParts() has seen to.
  if (isa<TableScanOp, UnionOp>(Op))
    return;
  Scratch.assign(possibleOutputs(Op));
  for (ColumnId Id : Op.Outputs)
    require(Scratch.contains(Id), "gives a column that it does not have");
}

void OperatorVerifier::checkReads() const {
  // The later steps of a chain repeat the expressions that the first one reads.
  if (const auto *GroupBy = dyn_cast<GroupByOp>(&Op); !GroupBy || GroupBy->IsFirst)
    forEachExpr(Op, [&](const Expr *Value) { checkExpr(Value, Available); });
}

void OperatorVerifier::checkExpr(const Expr *Value, const MarkedColumns &Present) const {
  if (const auto *Column = dyn_cast<ColumnExpr>(Value)) {
    requireColumns(Column->Id, Present);
    require(Value->Ty == Ctx.typeOf(Column->Id), WrongType);
  }
  for (const Expr *Arg : Value->Args)
    checkExpr(Arg, Present);
}

/// The evaluator reads a condition's values as bytes. An untyped NULL has none to read, and a
/// function whose type is unknown fails before it gives any.
void OperatorVerifier::checkCondition(const Expr *Condition) const {
  require(Condition && (Condition->Ty->is(TypeKind::Boolean) || Condition->Ty->is(TypeKind::Void) ||
                        Condition->Ty->is(TypeKind::Unknown)),
          "has a condition that is no boolean");
}

void OperatorVerifier::checkBindings(ArrayRef<Binding> Bindings) const {
  for (const Binding &Column : Bindings)
    require(Column.Value && Column.Value->Ty == Ctx.typeOf(Column.Id), WrongType);
}

void OperatorVerifier::checkScan(const TableScanOp &Scan) const {
  require(bool(Scan.Source) + bool(Scan.Values) + bool(Scan.From) == 1, "has no one source");
  if (Scan.From) {
    for (const FileSinkOp *Writer : Scan.From->Writers) {
      Scratch.assign(Writer->Outputs);
      requireColumns(Scan.Outputs, Scratch);
    }
    return;
  }
  Scratch.clear();
  if (Scan.Values)
    Scratch.insert(Scan.Values->Outputs);
  for (const ScanColumn &Column : Scan.Columns)
    Scratch.insert(Column.Id);
  requireColumns(Scan.Outputs, Scratch);
}

/// Each side's keys are computed before the sides meet, and a step sees no later input.
void OperatorVerifier::checkJoin(const JoinOp &Join) const {
  require(Join.Streamed < Join.Inputs.size(), "streams an input that it does not have");
  auto CheckKeys = [&](ArrayRef<const Expr *> Keys, const MarkedColumns &Side) {
    for (const Expr *Key : Keys)
      forEachColumn(Key, [&](ColumnId Id) {
        require(Side.contains(Id), "has a key that is not of its side");
      });
  };
  // This grows a step at a time, to what it was.
  Available.assign(Join.Inputs.front()->Outputs);
  for (auto [Step, Input] : llvm::zip(Join.Steps, llvm::drop_begin(Join.Inputs))) {
    auto SameType = [](const Expr *Left, const Expr *Right) { return Left->Ty == Right->Ty; };
    require(Step.NullSafe.size() == Step.LeftKeys.size() &&
                llvm::equal(Step.LeftKeys, Step.RightKeys, SameType),
            "has keys that do not pair up");
    Scratch.assign(Input->Outputs);
    CheckKeys(Step.LeftKeys, Available);
    CheckKeys(Step.RightKeys, Scratch);
    Available.insert(Input->Outputs);
    if (Step.Condition) {
      checkCondition(Step.Condition);
      checkExpr(Step.Condition, Available);
    }
  }
}

void OperatorVerifier::checkUnion(const UnionOp &Union) const {
  for (auto [Sources, Input] : llvm::zip(Union.Sources, Union.Inputs)) {
    require(Sources.size() == Union.Outputs.size(), "has branches of different widths");
    Scratch.assign(Input->Outputs);
    requireColumns(Sources, Scratch);
    for (auto [Source, Output] : llvm::zip(Sources, Union.Outputs))
      require(Ctx.typeOf(Source) == Ctx.typeOf(Output), WrongType);
  }
}

/// Exec runs the diamond as one node, and would skip any other operator in it.
void OperatorVerifier::checkLateralView(const LateralViewJoinOp &View) const {
  const Operator *Function = View.madeRows();
  if (isa<FilterOp>(Function))
    Function = Function->input();
  require(isa<SelectOp>(View.keptRows()) && isa<LateralViewForwardOp>(View.fork()) &&
              isa<UDTFOp>(Function) && isa<SelectOp>(Function->input()) &&
              Function->input()->input() == View.fork(),
          "does not close a diamond");
}

static void verifyEach(const QueryContext &Ctx, ArrayRef<Operator *> Operators, StringRef AfterPass,
                       ColumnSets &Sets) {
  // Each link to an input has one back. So equal counts show that there are no others, without a
  // search through the inputs of a wide union for each of its branches.
  size_t InputLinks = 0, ConsumerLinks = 0;
  for (Operator *Op : Operators) {
    OperatorVerifier(Ctx, *Op, AfterPass, Sets).run();
    InputLinks += Op->Inputs.size();
    ConsumerLinks += Op->Consumers.size();
  }
  if (InputLinks != ConsumerLinks)
    fail(ErrorMsg::INTERNAL_ERROR, "after {}, an operator has a consumer that leads to no sink",
         AfterPass);
}

void verifyOperators(const QueryContext &Ctx, ArrayRef<Operator *> Operators, StringRef AfterPass) {
  ColumnSets Sets;
  verifyEach(Ctx, Operators, AfterPass, Sets);
}

void verifyStages(const QueryContext &Ctx, ArrayRef<Stage *> Stages, StringRef AfterPass) {
  ColumnSets Sets;
  llvm::DenseSet<const Stage *> Earlier;
  llvm::DenseSet<const HandOff *> Written;
  for (const Stage *Next : Stages) {
    auto Require = [&](bool Holds, StringRef Fault) {
      if (!Holds)
        fail(ErrorMsg::INTERNAL_ERROR, "after {}, Stage-{} {}", AfterPass, Next->Number, Fault);
    };
    for (const Stage *Parent : Next->Parents) {
      Require(llvm::is_contained(Parent->Children, Next), "is unknown to its parent");
      Require(Earlier.contains(Parent), "runs before its parent");
    }
    for (const Stage *Child : Next->Children)
      Require(llvm::is_contained(Child->Parents, Next), "is unknown to its child");
    for (const TableScanOp *Root : Next->Roots)
      Require(!Root->From || Written.contains(Root->From), "reads rows that are not written yet");

    std::vector<Operator *> Operators = operatorsBelow(Next->Sinks);
    verifyEach(Ctx, Operators, AfterPass, Sets);
    Require(!Next->Reducer || llvm::is_contained(Operators, Next->Reducer), "lacks its reducer");

    Earlier.insert(Next);
    for (const FileSinkOp *Sink : Next->Sinks)
      Written.insert(Sink->For);
  }
}

} // namespace hivec
