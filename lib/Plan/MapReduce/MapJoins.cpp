#include "Plan/MapReduce/MapJoins.h"

#include "Basic/Settings.h"

#include <llvm/ADT/STLExtras.h>

namespace hivec {

JoinOp *shuffleJoinOf(const Stage &Current) {
  auto *Join = dyn_cast_or_null<JoinOp>(Current.Reducer);
  auto IsOwnShuffle = [](const Operator *Input) {
    return isa<ReduceSinkOp>(Input) && !cast<ReduceSinkOp>(Input)->SharesReducersOf;
  };
  return Join && llvm::all_of(Join->Inputs, IsOwnShuffle) ? Join : nullptr;
}

void convertJoin(StageGraph &Stages, Stage &Current, JoinOp::Method How, unsigned Big) {
  auto &Join = *cast<JoinOp>(std::exchange(Current.Reducer, nullptr));
  Join.How = How;
  Join.Streamed = Big;
  for (unsigned Index = 0; Index < Join.Inputs.size(); ++Index) {
    bypass(Join.Inputs[Index]);
    if (How == JoinOp::Map && Index != Big)
      Stages.Graph.insert<ForwardOp>(&Join, Index)->Purpose = ForwardOp::HashTableSink;
  }
}

std::optional<double> bytesRead(OperatorGraph &Graph, ArrayRef<TableScanOp *> Scans) {
  double Bytes = 0;
  for (const TableScanOp *Scan : Scans) {
    if (Scan->From)
      return std::nullopt;
    Bytes += Graph.Estimates.bytesRead(*Scan);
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

std::vector<TableScanOp *> hashedScans(const Stage &Current) {
  std::vector<TableScanOp *> Scans;
  llvm::copy_if(Current.Roots, std::back_inserter(Scans), endsInHashTable);
  return Scans;
}

/// Current must stream one input and write only the rows that its child reads; that hand-off then
/// goes. The hash tables of both stages are in memory together, so their sum must be small enough.
bool mergeIntoChild(StageGraph &Stages, Stage &Current) {
  if (Current.Children.size() != 1 || Current.Children[0]->K != Stage::MapReduce ||
      Current.Sinks.size() != 1 || !Current.Sinks[0]->For ||
      Current.Sinks[0]->For->Writers.size() != 1)
    return false;
  Stage &Child = *Current.Children[0];
  FileSinkOp *Writer = Current.Sinks[0];
  TableScanOp *Reader =
      *llvm::find_if(Child.Roots, [&](TableScanOp *Scan) { return Scan->From == Writer->For; });
  std::vector<TableScanOp *> Hashed = hashedScans(Current);
  if (Current.Roots.size() != Hashed.size() + 1)
    return false;
  llvm::append_range(Hashed, hashedScans(Child));
  std::optional<double> Bytes = bytesRead(Stages.Graph, Hashed);
  if (!Bytes ||
      *Bytes > double(Stages.Graph.Conf.get(setting::AutoConvertJoinNoconditionaltaskSize)))
    return false;

  moveConsumers(Reader, Writer);
  bypass(Writer);
  llvm::erase(Child.Roots, Reader);
  llvm::append_range(Child.Roots, Current.Roots);
  llvm::erase(Child.Parents, &Current);
  if (!Child.Parents.empty())
    llvm::erase(Stages.Roots, &Current);
  Stages.takeParents(&Child, &Current);
  return true;
}

} // namespace hivec
