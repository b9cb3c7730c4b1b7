// The stages of a statement while they are being planned, and the ways to edit them. Nothing here
// depends on how an engine cuts the operators; MapReduce/ and Tez/ do that.
#pragma once

#include "Plan/Graph.h"

namespace hivec {

/// "Map Reduce", "Fetch" and so on.
StringRef stageKindName(Stage::Kind Kind);

/// Makes Child wait for Parent.
void addDependency(Stage *Parent, Stage *Child);
/// The stages that follow Current: its branches if it is conditional, else its children.
ArrayRef<Stage *> successorsOf(const Stage &Current);
/// Roots and all that follow them, depth first: the order in which EXPLAIN lists them. The fetch
/// stage is last.
std::vector<Stage *> listingOrder(ArrayRef<Stage *> Roots);
/// The scans from which Op's rows come, within its stage.
std::vector<TableScanOp *> scansBelow(Operator *Op);

class StageGraph {
public:
  explicit StageGraph(OperatorGraph &Graph) : Graph(Graph) {}

  OperatorGraph &Graph;
  std::vector<Stage *> Roots;

  /// A stage with the next number.
  Stage *create(Stage::Kind K);
  /// Hive makes a new stage, with the next number, where it rewrites one.
  void renumber(Stage &Current);
  /// Makes New wait for what Old waited for; Old then waits for nothing.
  void takeParents(Stage *New, Stage *Old);
  /// Each stage after all that follow it: the order in which Hive's physical passes see them.
  std::vector<Stage *> lastToFirst() const;
  /// Parents before children, and all reading before anything is put in place.
  std::vector<Stage *> runningOrder() const;

  /// Makes the Move or Fetch stage of each destination. Hive numbers those of tables first, and all
  /// of them before the stages that compute rows.
  void createFinalStages();
  /// Makes Current the stage that writes Sink. The sink's final stage then follows Current, or
  /// Between if that is given.
  void addSink(Stage *Current, FileSinkOp *Sink, Stage *Between = nullptr);

private:
  llvm::DenseMap<const Destination *, Stage *> Finals;
  unsigned NextNumber = 0;
};

/// Makes the whole query one fetch stage if it can be, and says whether it did.
bool convertToFetch(StageGraph &Stages);
/// Adds the statement's DDL, which runs when its rows are in place and before they are counted.
void addDefinition(StageGraph &Stages);

} // namespace hivec
