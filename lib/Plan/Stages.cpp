#include "Plan/Stages.h"

#include "Basic/Settings.h"
#include "Metastore/Model.h"
#include "Sema/DDL/DDLDesc.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/SetVector.h>

namespace hivec {

StringRef stageKindName(Stage::Kind Kind) {
  switch (Kind) {
  case Stage::MapReduce:
    return "Map Reduce";
  case Stage::LocalWork:
    return "Local Work";
  case Stage::Tez:
    return "Tez";
  case Stage::DependencyCollection:
    return "Dependency Collection";
  case Stage::Fetch:
    return "Fetch";
  case Stage::Conditional:
    return "Conditional";
  case Stage::Move:
    return "Move";
  case Stage::Stats:
    return "Stats";
  case Stage::DDL:
    break;
  }
  return "DDL";
}

void addDependency(Stage *Parent, Stage *Child) {
  if (llvm::is_contained(Parent->Children, Child))
    return;
  Parent->Children.push_back(Child);
  Child->Parents.push_back(Parent);
}

ArrayRef<Stage *> successorsOf(const Stage &Current) {
  return Current.K == Stage::Conditional ? Current.Branches : Current.Children;
}

/// Depth first. Entered gets each stage before those that follow it, and Left gets it after them.
static void traverse(Stage *Current, llvm::SetVector<Stage *> &Entered,
                     std::vector<Stage *> &Left) {
  if (!Entered.insert(Current))
    return;
  for (Stage *Next : successorsOf(*Current))
    traverse(Next, Entered, Left);
  Left.push_back(Current);
}

std::vector<Stage *> listingOrder(ArrayRef<Stage *> Roots) {
  llvm::SetVector<Stage *> Entered;
  std::vector<Stage *> Left;
  for (Stage *Root : Roots)
    traverse(Root, Entered, Left);
  std::vector<Stage *> Order(Entered.begin(), Entered.end());
  std::ranges::stable_partition(Order,
                                [](const Stage *Current) { return Current->K != Stage::Fetch; });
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
  auto *Current = Graph.Ctx.make<Stage>();
  Current->K = K;
  Current->Number = NextNumber++;
  return Current;
}

void StageGraph::renumber(Stage &Current) {
  Current.Number = NextNumber++;
  takeParents(&Current, &Current);
  for (Stage *Child : Current.Children) {
    llvm::erase(Child->Parents, &Current);
    Child->Parents.push_back(&Current);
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

void StageGraph::createFinalStages() {
  for (bool ForTables : {true, false})
    for (const FileSinkOp *Sink : Graph.Sinks) {
      if ((Sink->To->K == Destination::ExistingTable) != ForTables || Sink->Measures)
        continue;
      Stage *Final = create(Sink->To->K == Destination::Result ? Stage::Fetch : Stage::Move);
      Final->To = Sink->To;
      Final->FetchLimit = Graph.FetchLimit;
      Finals[Sink->To] = Final;
    }
}

void StageGraph::addSink(Stage *Current, FileSinkOp *Sink, Stage *Between) {
  Current->Sinks.push_back(Sink);
  if (Sink->Measures)
    return;
  Stage *Final = Finals.lookup(Sink->To);
  addDependency(Between ? Between : Current, Final);
  if (Sink->To->Target && Graph.Conf.get(setting::StatsAutogather)) {
    Stage *Statistics = create(Stage::Stats);
    Statistics->To = Sink->To;
    addDependency(Final, Statistics);
  }
}

std::vector<Stage *> StageGraph::runningOrder() const {
  std::vector<Stage *> Order = lastToFirst();
  std::ranges::reverse(Order);
  auto Computes = [](const Stage *Current) {
    return Current->K == Stage::MapReduce || Current->K == Stage::LocalWork ||
           Current->K == Stage::Conditional || Current->K == Stage::Tez ||
           Current->K == Stage::DependencyCollection;
  };
  auto Rest = std::ranges::stable_partition(Order, Computes);
  // Destinations are filled in the order in which the statement names them.
  auto Moves =
      std::ranges::stable_partition(Rest, [](Stage *Current) { return Current->K == Stage::Move; });
  std::ranges::sort(Rest.begin(), Moves.begin(), {}, &Stage::To);
  return Order;
}

void addDefinition(StageGraph &Stages) {
  std::vector<Stage *> Earlier = Stages.lastToFirst();
  Stage *Definition = Stages.create(Stage::DDL);
  Definition->Desc = Stages.Graph.Statement.DDL;
  for (Stage *Move : Earlier) {
    if (Move->K != Stage::Move)
      continue;
    for (Stage *Statistics : std::exchange(Move->Children, {})) {
      Statistics->Parents.clear();
      addDependency(Definition, Statistics);
    }
    addDependency(Move, Definition);
  }
  for (Stage *Collection : Earlier)
    if (Collection->K == Stage::DependencyCollection && Collection->Children.empty())
      addDependency(Collection, Definition);
  if (Definition->Parents.empty())
    Stages.Roots.push_back(Definition);
  if (Stages.Graph.Statement.Kind == Operation::Load &&
      Stages.Graph.Conf.get(setting::StatsAutogather))
    addDependency(Definition, Stages.create(Stage::Stats));
  // What SHOW and DESCRIBE write is fetched like any other result.
  if (!Definition->Desc->Results.empty())
    addDependency(Definition, Stages.create(Stage::Fetch));
}

} // namespace hivec
