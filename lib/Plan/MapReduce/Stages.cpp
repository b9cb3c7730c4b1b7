#include "Plan/MapReduce/Stages.h"

#include "Basic/Settings.h"
#include "Metastore/Model.h"
#include "Sema/DDL/DDLDesc.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/SetVector.h>

namespace hivec {

void addDependency(Stage *Parent, Stage *Child) {
  if (llvm::is_contained(Parent->Children, Child))
    return;
  Parent->Children.push_back(Child);
  Child->Parents.push_back(Parent);
}

ArrayRef<Stage *> successorsOf(const Stage &S) {
  return S.K == Stage::Conditional ? S.Branches : S.Children;
}

static void traverse(Stage *S, llvm::SetVector<Stage *> &Entered, std::vector<Stage *> &Left) {
  if (!Entered.insert(S))
    return;
  for (Stage *Next : successorsOf(*S))
    traverse(Next, Entered, Left);
  Left.push_back(S);
}

std::vector<Stage *> listingOrder(ArrayRef<Stage *> Roots) {
  llvm::SetVector<Stage *> Entered;
  std::vector<Stage *> Left;
  for (Stage *Root : Roots)
    traverse(Root, Entered, Left);
  std::vector<Stage *> Order(Entered.begin(), Entered.end());
  std::ranges::stable_partition(Order, [](const Stage *S) { return S->K != Stage::Fetch; });
  return Order;
}

std::vector<Stage *> StageGraph::lastToFirst() const {
  llvm::SetVector<Stage *> Entered;
  std::vector<Stage *> Left;
  for (Stage *Root : Roots)
    traverse(Root, Entered, Left);
  return Left;
}

std::vector<TableScanOp *> scansBelow(Operator *Op) {
  std::vector<TableScanOp *> Scans;
  llvm::SetVector<Operator *> Seen;
  Seen.insert(Op);
  for (size_t I = 0; I < Seen.size(); ++I) {
    Operator *Next = Seen[I];
    Seen.insert(Next->Inputs.begin(), Next->Inputs.end());
    if (auto *Scan = dyn_cast<TableScanOp>(Next))
      Scans.push_back(Scan);
  }
  return Scans;
}

Stage *StageGraph::create(Stage::Kind K) {
  auto *S = G.Ctx.make<Stage>();
  S->K = K;
  S->Number = NextNumber++;
  return S;
}

void StageGraph::renumber(Stage &S) {
  S.Number = NextNumber++;
  takeParents(&S, &S);
  for (Stage *Child : S.Children) {
    llvm::erase(Child->Parents, &S);
    Child->Parents.push_back(&S);
  }
}

void StageGraph::takeParents(Stage *New, Stage *Old) {
  for (Stage *Parent : std::exchange(Old->Parents, {})) {
    llvm::erase(Parent->Children, Old);
    addDependency(Parent, New);
  }
  if (std::erase(Roots, Old))
    Roots.push_back(New);
}

namespace {

/// Walks up from each scan, as Hive does. Each scan starts a stage, which is merged into another
/// when it meets that one's reducer or union; its number is then never used.
class StageCutter {
public:
  explicit StageCutter(StageGraph &Stages) : Stages(Stages), G(Stages.G) {}
  void run();

private:
  void createFinalStages();
  void walk(Operator *Op, Stage *S, bool InReducer);
  void enter(Operator *Op, Operator *From, Stage *S, bool InReducer);
  void enterShuffle(ReduceSinkOp *Shuffle, Stage *S, bool InReducer);
  void enterUnion(UnionOp *Union, Operator *From, Stage *S);
  void enterSink(FileSinkOp *Sink, Stage *S);
  void merge(Stage *S, Stage *Into);
  void handOff(Operator *Consumer, size_t Index, Stage *From, Stage *To);
  Stage *current(Stage *S) const;

  StageGraph &Stages;
  OperatorGraph &G;
  std::vector<Stage *> Started;
  llvm::DenseMap<const Destination *, Stage *> Finals; ///< The Move or Fetch of each.
  llvm::DenseMap<Stage *, Stage *> MergedInto;
  llvm::DenseMap<const Operator *, Stage *> Reducers;
  llvm::DenseMap<Operator *, Stage *> Owners; ///< Of the operators with several inputs.
  llvm::DenseSet<Operator *> AfterShuffle;
};

} // namespace

Stage *StageCutter::current(Stage *S) const {
  while (Stage *Next = MergedInto.lookup(S))
    S = Next;
  return S;
}

void StageCutter::createFinalStages() {
  for (bool ForTables : {true, false})
    for (const FileSinkOp *Sink : G.Sinks) {
      if ((Sink->To->K == Destination::ExistingTable) != ForTables)
        continue;
      Stage *Final = Stages.create(Sink->To->K == Destination::Result ? Stage::Fetch : Stage::Move);
      Final->To = Sink->To;
      Final->FetchLimit = G.FetchLimit;
      Finals[Sink->To] = Final;
    }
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

void StageCutter::enterShuffle(ReduceSinkOp *Shuffle, Stage *S, bool InReducer) {
  Operator *Reducer = Shuffle->Consumers[0];
  bool IsFree = !InReducer && !S->Reducer;
  const Operator *Destination = Shuffle->SharesReducersOf ? Shuffle->SharesReducersOf : Reducer;
  Stage *&Owner = Reducers[Destination];
  if (!Owner) {
    Owner = IsFree ? S : Stages.create(Stage::MapReduce);
    Owner->Reducer = Reducer;
  }
  Stage *Next = current(Owner);
  if (IsFree)
    merge(S, Next);
  else
    handOff(Shuffle, 0, S, Next);
  enter(Reducer, Shuffle, Next, true);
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
    walk(Union, Owner, false);
}

void StageCutter::enterSink(FileSinkOp *Sink, Stage *S) {
  S->Sinks.push_back(Sink);
  Stage *Final = Finals.lookup(Sink->To);
  addDependency(S, Final);
  if (Sink->To->Target && G.Conf.get(setting::StatsAutogather)) {
    Stage *Statistics = Stages.create(Stage::Stats);
    Statistics->To = Sink->To;
    addDependency(Final, Statistics);
  }
}

void StageCutter::enter(Operator *Op, Operator *From, Stage *S, bool InReducer) {
  if (auto *Shuffle = dyn_cast<ReduceSinkOp>(Op))
    enterShuffle(Shuffle, S, InReducer);
  else if (auto *Union = dyn_cast<UnionOp>(Op))
    enterUnion(Union, From, S);
  else if (auto *Sink = dyn_cast<FileSinkOp>(Op))
    enterSink(Sink, S);
  else if (Op->Inputs.size() == 1 || Owners.try_emplace(Op, S).second)
    walk(Op, S, InReducer);
}

void StageCutter::walk(Operator *Op, Stage *S, bool InReducer) {
  for (Operator *Consumer : std::vector(Op->Consumers))
    enter(Consumer, Op, current(S), InReducer);
}

void StageCutter::run() {
  for (Operator *Op : G.operators())
    if (isa<ReduceSinkOp>(Op) ||
        llvm::any_of(Op->Inputs, [&](Operator *Input) { return AfterShuffle.contains(Input); }))
      AfterShuffle.insert(Op);
  createFinalStages();
  for (TableScanOp *Scan : G.Scans) {
    Stage *S = Started.emplace_back(Stages.create(Stage::MapReduce));
    S->Roots = {Scan};
    walk(Scan, S, false);
  }
  for (Stage *S : Started)
    if (!MergedInto.contains(S) && S->Parents.empty())
      Stages.Roots.push_back(S);
}

void cutStages(StageGraph &Stages) { StageCutter(Stages).run(); }

void addDefinition(StageGraph &Stages) {
  std::vector<Stage *> Earlier = Stages.lastToFirst();
  Stage *Definition = Stages.create(Stage::DDL);
  Definition->Desc = Stages.G.Statement.DDL;
  for (Stage *Move : Earlier) {
    if (Move->K != Stage::Move)
      continue;
    for (Stage *Statistics : std::exchange(Move->Children, {})) {
      Statistics->Parents.clear();
      addDependency(Definition, Statistics);
    }
    addDependency(Move, Definition);
  }
  if (Definition->Parents.empty())
    Stages.Roots.push_back(Definition);
  if (Stages.G.Statement.Operation == "LOAD" && Stages.G.Conf.get(setting::StatsAutogather))
    addDependency(Definition, Stages.create(Stage::Stats));
  // What SHOW and DESCRIBE write is fetched like any other result.
  if (!Definition->Desc->Results.empty())
    addDependency(Definition, Stages.create(Stage::Fetch));
}

} // namespace hivec
