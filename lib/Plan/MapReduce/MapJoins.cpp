#include "Plan/MapReduce/MapJoins.h"

#include "Basic/Settings.h"
#include "Plan/Joins.h"

#include <llvm/ADT/STLExtras.h>

namespace hivec {

JoinOp *shuffleJoinOf(const Stage &S) {
  auto *Join = dyn_cast_or_null<JoinOp>(S.Reducer);
  auto IsOwnShuffle = [](const Operator *Input) {
    return isa<ReduceSinkOp>(Input) && !cast<ReduceSinkOp>(Input)->SharesReducersOf;
  };
  return Join && llvm::all_of(Join->Inputs, IsOwnShuffle) ? Join : nullptr;
}

std::vector<unsigned> bigTableCandidates(const JoinOp &Join) {
  std::vector<unsigned> Candidates = {0};
  bool AfterLeft = false;
  for (auto [Index, Step] : llvm::enumerate(Join.Steps)) {
    if (Step.Kind == JoinKind::Full)
      return {};
    if (Step.Kind == JoinKind::Right)
      Candidates.clear();
    AfterLeft = Step.Kind != JoinKind::Right && (AfterLeft || Step.Kind != JoinKind::Inner);
    if (!AfterLeft)
      Candidates.push_back(Index + 1);
  }
  return Candidates;
}

void convertJoin(StageGraph &Stages, Stage &S, JoinOp::Method How, unsigned Big) {
  auto &Join = *cast<JoinOp>(std::exchange(S.Reducer, nullptr));
  Join.How = How;
  Join.Streamed = Big;
  for (unsigned Index = 0; Index < Join.Inputs.size(); ++Index) {
    bypass(Join.Inputs[Index]);
    if (How == JoinOp::Map && Index != Big)
      Stages.G.insert<ForwardOp>(&Join, Index)->R = ForwardOp::HashTableSink;
  }
}

std::optional<double> bytesRead(OperatorGraph &G, ArrayRef<TableScanOp *> Scans) {
  double Bytes = 0;
  for (const TableScanOp *Scan : Scans) {
    if (Scan->From)
      return std::nullopt;
    Bytes += G.Estimates.bytesRead(*Scan);
  }
  return Bytes;
}

static bool endsInHashTable(const Operator *Op) {
  const auto *Forward = dyn_cast<ForwardOp>(Op);
  if (Forward && Forward->R == ForwardOp::HashTableSink)
    return true;
  if (Op->Consumers.empty() || isa<ReduceSinkOp>(Op))
    return false;
  if (isa<LateralViewForwardOp>(Op))
    return endsInHashTable(Op->Consumers[0]);
  return llvm::all_of(Op->Consumers, endsInHashTable);
}

std::vector<TableScanOp *> hashedScans(const Stage &S) {
  std::vector<TableScanOp *> Scans;
  llvm::copy_if(S.Roots, std::back_inserter(Scans), endsInHashTable);
  return Scans;
}

bool mergeIntoChild(StageGraph &Stages, Stage &S) {
  if (S.Children.size() != 1 || S.Children[0]->K != Stage::MapReduce || S.Sinks.size() != 1 ||
      !S.Sinks[0]->For || S.Sinks[0]->For->Writers.size() != 1)
    return false;
  Stage &Child = *S.Children[0];
  FileSinkOp *Writer = S.Sinks[0];
  TableScanOp *Reader =
      *llvm::find_if(Child.Roots, [&](TableScanOp *Scan) { return Scan->From == Writer->For; });
  std::vector<TableScanOp *> Hashed = hashedScans(S);
  if (S.Roots.size() != Hashed.size() + 1)
    return false;
  llvm::append_range(Hashed, hashedScans(Child));
  std::optional<double> Bytes = bytesRead(Stages.G, Hashed);
  if (!Bytes || *Bytes > double(Stages.G.Conf.get(setting::AutoConvertJoinNoconditionaltaskSize)))
    return false;

  moveConsumers(Reader, Writer);
  bypass(Writer);
  llvm::erase(Child.Roots, Reader);
  llvm::append_range(Child.Roots, S.Roots);
  llvm::erase(Child.Parents, &S);
  if (!Child.Parents.empty())
    llvm::erase(Stages.Roots, &S);
  Stages.takeParents(&Child, &S);
  return true;
}

std::optional<unsigned> hintedBigTable(OperatorGraph &G, const JoinOp &Join) {
  if (Join.MapJoinHint.empty() || G.Conf.get(setting::IgnoreMapjoinHint))
    return std::nullopt;
  std::vector<unsigned> Unnamed;
  for (auto [Input, Aliases] : llvm::enumerate(Join.Aliases))
    if (Aliases.size() != 1 || !llvm::is_contained(Join.MapJoinHint, Aliases[0]))
      Unnamed.push_back(Input);
  if (Unnamed.size() == Join.Inputs.size())
    return std::nullopt;
  if (Unnamed.empty())
    fail(ErrorMsg::INVALID_MAPJOIN_HINT, Join.Range,
         "the MAPJOIN hint names every table of this join, and leaves none to stream");
  if (Unnamed.size() > 1)
    return std::nullopt;
  if (!llvm::is_contained(bigTableCandidates(Join), Unnamed[0]))
    fail(ErrorMsg::NO_OUTER_MAPJOIN, Join.Range,
         "the MAPJOIN hint names a table whose unmatched rows this outer join keeps");
  return Unnamed[0];
}

} // namespace hivec
