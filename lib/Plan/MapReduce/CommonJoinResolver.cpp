// Turns a shuffle join into a map join when all inputs but one are known to be small. When that is
// known only at run time, a conditional stage chooses among a map join for each input that may be
// the big one, and the shuffle join, which is also their backup.
//
// An input may be the big one if the join keeps no unmatched row of another, and if no other is
// read by further branches of a multi-insert, since a hashed input's scan moves to a stage of its
// own.

#include "Basic/Settings.h"
#include "Plan/Joins.h"
#include "Plan/MapReduce/MapJoins.h"
#include "Plan/MapReduce/Passes.h"
#include "Plan/Quirks.h"

#include <llvm/ADT/STLExtras.h>

namespace hivec {

static Operator *copyOf(QueryContext &Ctx, const Operator &Op) {
  Operator *Copy = nullptr;
  auto Try = [&]<typename... Ts>() {
    ((isa<Ts>(Op) ? Copy = Ctx.make<Ts>(cast<Ts>(Op)) : nullptr), ...);
  };
  Try.template operator()<TableScanOp, FilterOp, SelectOp, ReduceSinkOp, GroupByOp, JoinOp, PTFOp,
                          UDTFOp, LateralViewForwardOp, LateralViewJoinOp, ScriptOp, LimitOp,
                          UnionOp, ForwardOp, FileSinkOp>();
  return Copy;
}

/// A stage that does what Original does, and is followed by the same stages.
static Stage *cloneStage(StageGraph &Stages, const Stage &Original) {
  llvm::DenseMap<const Operator *, Operator *> Copies;
  for (const Operator *Op : operatorsBelow(Original.Sinks))
    Copies[Op] = copyOf(Stages.Graph.Ctx, *Op);
  for (Operator *Copy : llvm::make_second_range(Copies))
    for (Operator *&Neighbour : llvm::concat<Operator *>(Copy->Inputs, Copy->Consumers))
      Neighbour = Copies.lookup(Neighbour);

  Stage *Clone = Stages.create(Stage::MapReduce);
  Clone->Reducer = Copies.lookup(Original.Reducer);
  for (const TableScanOp *Root : Original.Roots)
    Clone->Roots.push_back(cast<TableScanOp>(Copies.lookup(Root)));
  for (const FileSinkOp *Sink : Original.Sinks) {
    auto *Copy = Clone->Sinks.emplace_back(cast<FileSinkOp>(Copies.lookup(Sink)));
    if (Copy->For)
      Copy->For->Writers.push_back(Copy);
  }
  for (Stage *Child : Original.Children)
    addDependency(Clone, Child);
  return Clone;
}

namespace {

/// The tables under one input of a join.
struct InputSize {
  double Known = 0;       ///< In bytes.
  bool IsComplete = true; ///< No other stage's rows add to it.
};

} // namespace

static std::vector<InputSize> inputSizes(OperatorGraph &Graph, const JoinOp &Join) {
  std::vector<InputSize> Sizes;
  for (Operator *Input : Join.Inputs) {
    InputSize &Size = Sizes.emplace_back();
    for (TableScanOp *Scan : scansBelow(Input)) {
      Size.Known += bytesRead(Graph, Scan).value_or(0);
      Size.IsComplete &= !Scan->From && !quirks::hasUnknownSize(*Scan);
    }
  }
  return Sizes;
}

static InputSize othersThan(ArrayRef<InputSize> Sizes, unsigned Big) {
  InputSize Sum;
  for (auto [Input, Size] : llvm::enumerate(Sizes))
    if (Input != Big)
      Sum = {Sum.Known + Size.Known, Sum.IsComplete && Size.IsComplete};
  return Sum;
}

/// Whether a multi-insert's other branches read the rows that lead to Op.
static bool isShared(const Operator *Op) {
  // The two arms of a lateral view meet again, so its fork does not count.
  if (const auto *View = dyn_cast<LateralViewJoinOp>(Op))
    return Op->Consumers.size() > 1 || isShared(View->fork()->input());
  return Op->Consumers.size() > 1 || llvm::any_of(Op->Inputs, isShared);
}

/// The largest of Candidates beside which the other inputs are known to be small enough.
static std::optional<unsigned> knownBigInput(const OperatorGraph &Graph,
                                             ArrayRef<unsigned> Candidates,
                                             ArrayRef<InputSize> Sizes) {
  std::optional<unsigned> Big;
  if (Graph.enabled(setting::AutoConvertJoinNoconditionaltask))
    for (unsigned Candidate : Candidates) {
      InputSize Others = othersThan(Sizes, Candidate);
      if (Others.IsComplete &&
          Others.Known <= double(Graph.Conf.get(setting::AutoConvertJoinNoconditionaltaskSize)) &&
          (!Big || Sizes[Candidate].Known >= Sizes[*Big].Known))
        Big = Candidate;
    }
  return Big;
}

/// Puts a conditional stage before Current, if any of Candidates may turn out to be the only big
/// input.
static void addChoice(StageGraph &Stages, Stage &Current, ArrayRef<unsigned> Candidates,
                      ArrayRef<InputSize> Sizes) {
  const OperatorGraph &Graph = Stages.Graph;
  std::vector<Stage *> Branches;
  for (unsigned Candidate : Candidates) {
    if (othersThan(Sizes, Candidate).Known >
        double(Graph.Conf.get(setting::MapjoinSmalltableFilesize)))
      continue;
    Stage *Branch = Branches.emplace_back(cloneStage(Stages, Current));
    Branch->Backup = &Current;
    convertJoin(Stages, *Branch, JoinOp::Map, Candidate);
  }
  if (Branches.empty())
    return;
  Stage *Choice = Stages.create(Stage::Conditional);
  Choice->Branches = std::move(Branches);
  Choice->Branches.push_back(&Current);
  Stages.takeParents(Choice, &Current);
}

static void resolve(StageGraph &Stages, Stage &Current, const JoinOp &Join) {
  OperatorGraph &Graph = Stages.Graph;
  std::vector<unsigned> Candidates = bigTableCandidates(Join);
  for (auto [Index, Input] : llvm::enumerate(Join.Inputs))
    if (isShared(Input))
      llvm::erase_if(Candidates, [&](unsigned Candidate) { return Candidate != Index; });
  std::vector<InputSize> Sizes = inputSizes(Graph, Join);

  std::optional<unsigned> Big = knownBigInput(Graph, Candidates, Sizes);
  if (!Big)
    return addChoice(Stages, Current, Candidates, Sizes);
  Stages.renumber(Current);
  convertJoin(Stages, Current, JoinOp::Map, *Big);
  mergeIntoChild(Stages, Current);
}

void resolveCommonJoins(StageGraph &Stages) {
  if (!Stages.Graph.enabled(setting::AutoConvertJoin))
    return;
  for (Stage *Current : Stages.lastToFirst())
    if (const JoinOp *Join = shuffleJoinOf(*Current))
      resolve(Stages, *Current, *Join);
}

} // namespace hivec
