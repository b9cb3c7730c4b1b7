// Cuts the operators into MapReduce stages, each of which has at most one shuffle.
//
// The walk is Hive's, since it decides the stages' numbers. It starts a stage at each scan, and
// follows the rows from there, depth first:
// - The first shuffle ends the stage's mappers, and the operator after it is the stage's reducer.
//   If another stage has that reducer already, as a join's other input does, the two stages merge,
//   and the later number is never used.
// - A further shuffle does not fit, so the rows are handed off to a new stage.
// - The branches of a union merge into one stage's mappers. A branch that has been through a
//   shuffle is handed off to them.
// - A sink makes its destination's Move or Fetch stage wait for this one.
//
// An operator with several inputs is reached once for each, and the walk goes beyond it only the
// first time.

#include "Plan/MapReduce/Passes.h"
#include "Plan/Stages.h"
#include <llvm/ADT/STLExtras.h>

namespace hivec {

namespace {

/// The half of its stage in which the walk is.
enum class TaskSide : uint8_t { Map, Reduce };

class StageCutter {
public:
  explicit StageCutter(StageGraph &Stages) : Stages(Stages), G(Stages.G) {}
  void run();

private:
  void walk(Operator *Op, Stage *S, TaskSide Side);
  void enter(Operator *Op, Operator *From, Stage *S, TaskSide Side);
  void enterShuffle(ReduceSinkOp *Shuffle, Stage *S, TaskSide Side);
  void enterUnion(UnionOp *Union, Operator *From, Stage *S);
  void merge(Stage *S, Stage *Into);
  void handOff(Operator *Consumer, size_t Index, Stage *From, Stage *To);
  Stage *current(Stage *S) const;

  StageGraph &Stages;
  OperatorGraph &G;
  std::vector<Stage *> Started; ///< Those that may turn out to wait for no other.
  llvm::DenseMap<Stage *, Stage *> MergedInto;
  llvm::DenseMap<const Operator *, Stage *> Reducers; ///< The stage that runs each.
  llvm::DenseMap<Operator *, Stage *> Owners;         ///< Of the operators with several inputs.
  llvm::DenseSet<Operator *> AfterShuffle;            ///< The shuffles, and all that follow one.
};

} // namespace

/// The stage that S has become part of.
Stage *StageCutter::current(Stage *S) const {
  while (Stage *Next = MergedInto.lookup(S))
    S = Next;
  return S;
}

void StageCutter::merge(Stage *S, Stage *Into) {
  if (S == Into)
    return;
  MergedInto[S] = Into;
  llvm::append_range(Into->Roots, S->Roots);
  llvm::append_range(Into->Sinks, S->Sinks);
  Stages.takeParents(Into, S);
  for (Stage *Child : S->Children) {
    llvm::erase(Child->Parents, S);
    addDependency(Into, Child);
  }
}

/// The innermost query block that holds all of Op's scans.
static std::string scopeOf(Operator *Op) {
  std::vector<TableScanOp *> Scans = scansBelow(Op);
  StringRef Scope = Scans[0]->Scope;
  for (const TableScanOp *Scan : Scans)
    while (!StringRef(Scan->Scope).starts_with(Scope))
      Scope = Scope.take_front(Scope.drop_back().rfind(':') + 1);
  return Scope.str();
}

/// Cuts the link to input number Index of Consumer: From writes those rows, and To reads them.
void StageCutter::handOff(Operator *Consumer, size_t Index, Stage *From, Stage *To) {
  auto *Join = soleConsumer<JoinOp>(Consumer);
  std::string Scope = Join ? scopeOf(Join) : "";
  auto *Rows = G.Ctx.make<HandOff>();
  auto *Writer = G.insert<FileSinkOp>(Consumer, Index);
  auto *Reader = G.insert<TableScanOp>(Consumer, Index);
  unlinkInputs(Reader);
  Reader->From = Writer->For = Rows;
  Rows->Writers = {Writer};
  Reader->Scope = std::move(Scope);
  auto Earlier = llvm::count_if(To->Roots, [](const TableScanOp *Root) { return Root->From; });
  Reader->Alias = Earlier ? fmt::format("$INTNAME{}", Earlier) : "$INTNAME";
  From->Sinks.push_back(Writer);
  To->Roots.push_back(Reader);
  addDependency(From, To);
}

void StageCutter::enterShuffle(ReduceSinkOp *Shuffle, Stage *S, TaskSide Side) {
  Operator *Reducer = Shuffle->Consumers[0];
  bool HasRoom = Side == TaskSide::Map && !S->Reducer;
  const Operator *Destination = Shuffle->SharesReducersOf ? Shuffle->SharesReducersOf : Reducer;
  Stage *&Owner = Reducers[Destination];
  if (!Owner) {
    Owner = HasRoom ? S : Stages.create(Stage::MapReduce);
    Owner->Reducer = Reducer;
  }
  Stage *Next = current(Owner);
  if (HasRoom)
    merge(S, Next);
  else
    handOff(Shuffle, 0, S, Next);
  enter(Reducer, Shuffle, Next, TaskSide::Reduce);
}

void StageCutter::enterUnion(UnionOp *Union, Operator *From, Stage *S) {
  Stage *Owner = Owners.lookup(Union);
  bool IsFirst = !Owner;
  if (IsFirst)
    Owner = Owners[Union] = AfterShuffle.contains(Union) ? Stages.create(Stage::MapReduce) : S;
  if (IsFirst && Owner != S)
    Started.push_back(Owner);
  if (AfterShuffle.contains(From))
    handOff(Union, inputIndex(Union, From), S, current(Owner));
  else
    merge(S, current(Owner));
  if (IsFirst)
    walk(Union, Owner, TaskSide::Map);
}

void StageCutter::enter(Operator *Op, Operator *From, Stage *S, TaskSide Side) {
  if (auto *Shuffle = dyn_cast<ReduceSinkOp>(Op))
    enterShuffle(Shuffle, S, Side);
  else if (auto *Union = dyn_cast<UnionOp>(Op))
    enterUnion(Union, From, S);
  else if (auto *Sink = dyn_cast<FileSinkOp>(Op))
    Stages.addSink(S, Sink);
  else if (Op->Inputs.size() == 1 || Owners.try_emplace(Op, S).second)
    walk(Op, S, Side);
}

void StageCutter::walk(Operator *Op, Stage *S, TaskSide Side) {
  for (Operator *Consumer : std::vector(Op->Consumers))
    enter(Consumer, Op, current(S), Side);
}

void StageCutter::run() {
  for (Operator *Op : G.operators())
    if (isa<ReduceSinkOp>(Op) ||
        llvm::any_of(Op->Inputs, [&](Operator *Input) { return AfterShuffle.contains(Input); }))
      AfterShuffle.insert(Op);
  Stages.createFinalStages();
  for (TableScanOp *Scan : G.Scans) {
    Stage *S = Started.emplace_back(Stages.create(Stage::MapReduce));
    S->Roots = {Scan};
    walk(Scan, S, TaskSide::Map);
  }
  for (Stage *S : Started)
    if (!MergedInto.contains(S) && S->Parents.empty())
      Stages.Roots.push_back(S);
}

void cutStages(StageGraph &Stages) { StageCutter(Stages).run(); }

} // namespace hivec
