#include "Plan/MapReduce/MapJoins.h"

#include "Basic/Settings.h"

#include <llvm/ADT/STLExtras.h>

namespace hivec {

JoinOp *shuffleJoinOf(const Stage &S) {
  auto *Join = dyn_cast_or_null<JoinOp>(S.Reducer);
  auto IsOwnShuffle = [](const Operator *Input) {
    return isa<ReduceSinkOp>(Input) && !cast<ReduceSinkOp>(Input)->SharesReducersOf;
  };
  return Join && llvm::all_of(Join->Inputs, IsOwnShuffle) ? Join : nullptr;
}

void convertJoin(StageGraph &Stages, Stage &S, JoinOp::Method How, unsigned Big) {
  auto &Join = *cast<JoinOp>(std::exchange(S.Reducer, nullptr));
  Join.How = How;
  Join.Streamed = Big;
  for (unsigned Index = 0; Index < Join.Inputs.size(); ++Index) {
    bypass(Join.Inputs[Index]);
    if (How == JoinOp::Map && Index != Big)
      Stages.G.insert<ForwardOp>(&Join, Index)->Purpose = ForwardOp::HashTableSink;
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
  if (isHashTableSink(Op))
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

/// S must stream one input and write only the rows that its child reads; that hand-off then goes.
/// The hash tables of both stages are in memory together, so their sum must be small enough.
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

} // namespace hivec
