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
  explicit StageCutter(StageGraph &Stages) : Stages(Stages), Graph(Stages.Graph) {}
  void run();

private:
  void walk(Operator *Op, Stage *Current, TaskSide Side);
  void enter(Operator *Op, Operator *From, Stage *Current, TaskSide Side);
  void enterShuffle(ReduceSinkOp *Shuffle, Stage *Current, TaskSide Side);
  void enterUnion(UnionOp *Union, Operator *From, Stage *Current);
  void merge(Stage *Current, Stage *Into);
  void handOff(Operator *Consumer, size_t Index, Stage *From, Stage *To);
  Stage *current(Stage *Current) const;

  StageGraph &Stages;
  OperatorGraph &Graph;
  std::vector<Stage *> Started; ///< Those that may turn out to wait for no other.
  llvm::DenseMap<Stage *, Stage *> MergedInto;
  llvm::DenseMap<const Operator *, Stage *> Reducers; ///< The stage that runs each.
  llvm::DenseMap<Operator *, Stage *> Owners;         ///< Of the operators with several inputs.
  llvm::DenseSet<Operator *> AfterShuffle;            ///< The shuffles, and all that follow one.
};

} // namespace

/// The stage that Current has become part of.
Stage *StageCutter::current(Stage *Current) const {
  while (Stage *Next = MergedInto.lookup(Current))
    Current = Next;
  return Current;
}

void StageCutter::merge(Stage *Current, Stage *Into) {
  if (Current == Into)
    return;
  MergedInto[Current] = Into;
  llvm::append_range(Into->Roots, Current->Roots);
  llvm::append_range(Into->Sinks, Current->Sinks);
  Stages.takeParents(Into, Current);
  for (Stage *Child : Current->Children) {
    llvm::erase(Child->Parents, Current);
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
  auto *Rows = Graph.Ctx.make<HandOff>();
  auto *Writer = Graph.insert<FileSinkOp>(Consumer, Index);
  auto *Reader = Graph.insert<TableScanOp>(Consumer, Index);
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

void StageCutter::enterShuffle(ReduceSinkOp *Shuffle, Stage *Current, TaskSide Side) {
  Operator *Reducer = Shuffle->Consumers[0];
  bool HasRoom = Side == TaskSide::Map && !Current->Reducer;
  const Operator *Destination = Shuffle->SharesReducersOf ? Shuffle->SharesReducersOf : Reducer;
  Stage *&Owner = Reducers[Destination];
  if (!Owner) {
    Owner = HasRoom ? Current : Stages.create(Stage::MapReduce);
    Owner->Reducer = Reducer;
  }
  Stage *Next = current(Owner);
  if (HasRoom)
    merge(Current, Next);
  else
    handOff(Shuffle, 0, Current, Next);
  enter(Reducer, Shuffle, Next, TaskSide::Reduce);
}

void StageCutter::enterUnion(UnionOp *Union, Operator *From, Stage *Current) {
  Stage *Owner = Owners.lookup(Union);
  bool IsFirst = !Owner;
  if (IsFirst)
    Owner = Owners[Union] =
        AfterShuffle.contains(Union) ? Stages.create(Stage::MapReduce) : Current;
  if (IsFirst && Owner != Current)
    Started.push_back(Owner);
  if (AfterShuffle.contains(From))
    handOff(Union, inputIndex(Union, From), Current, current(Owner));
  else
    merge(Current, current(Owner));
  if (IsFirst)
    walk(Union, Owner, TaskSide::Map);
}

void StageCutter::enter(Operator *Op, Operator *From, Stage *Current, TaskSide Side) {
  if (auto *Shuffle = dyn_cast<ReduceSinkOp>(Op))
    enterShuffle(Shuffle, Current, Side);
  else if (auto *Union = dyn_cast<UnionOp>(Op))
    enterUnion(Union, From, Current);
  else if (auto *Sink = dyn_cast<FileSinkOp>(Op))
    Stages.addSink(Current, Sink);
  else if (Op->Inputs.size() == 1 || Owners.try_emplace(Op, Current).second)
    walk(Op, Current, Side);
}

void StageCutter::walk(Operator *Op, Stage *Current, TaskSide Side) {
  for (Operator *Consumer : std::vector(Op->Consumers))
    enter(Consumer, Op, current(Current), Side);
}

void StageCutter::run() {
  for (Operator *Op : Graph.operators())
    if (isa<ReduceSinkOp>(Op) ||
        llvm::any_of(Op->Inputs, [&](Operator *Input) { return AfterShuffle.contains(Input); }))
      AfterShuffle.insert(Op);
  Stages.createFinalStages();
  for (TableScanOp *Scan : Graph.Scans) {
    Stage *Current = Started.emplace_back(Stages.create(Stage::MapReduce));
    Current->Roots = {Scan};
    walk(Scan, Current, TaskSide::Map);
  }
  for (Stage *Current : Started)
    if (!MergedInto.contains(Current) && Current->Parents.empty())
      Stages.Roots.push_back(Current);
}

void cutStages(StageGraph &Stages) { StageCutter(Stages).run(); }

} // namespace hivec
