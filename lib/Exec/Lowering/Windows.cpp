// Lowers window calls and partitioned table functions to a sort, which brings each partition
// together in one batch, and a node that works through those batches. The noop functions are the
// sort alone.

#include "Exec/Lowering.h"
#include "Exec/Nodes/Window.h"

namespace hivec::exec {

/// The partitioning that a function works in, which may be that of one below it.
static const Partitioning &partitioningOf(const PTFOp &Op) {
  if (Op.Function.Name.empty() || !Op.Over.Keys.empty() || !Op.Over.Order.empty())
    return Op.Over;
  const Operator *Below = Op.input();
  while (isa<SelectOp>(Below))
    Below = Below->input();
  const auto *Function = dyn_cast<PTFOp>(Below);
  return Function ? partitioningOf(*Function) : Op.Over;
}

Stream Lowering::lowerPTF(const PTFOp &Op) {
  Stream Input = lowerInput(Op);
  const PartitionedFunction &Function = Op.Function;
  bool IsNoop = Op.Calls.empty() && Function.Path == NoColumn && Function.Pattern.empty();
  const Partitioning &Over = IsNoop ? Op.Over : partitioningOf(Op);
  WantedColumns Wanted(Ctx);
  Wanted.keep(Input, Op.Outputs);
  WindowSpec Windows{Wanted.add(Over.Keys), {}, {}};
  SortSpec Order;
  for (unsigned Key : Windows.PartitionKeys)
    Order.Keys.push_back({Key});
  for (const SortKey &Key : Over.Order)
    Order.Keys.push_back(Windows.Order.emplace_back(Wanted.add(Key)));
  if (IsNoop && Order.Keys.empty())
    return Input;
  if (!IsNoop)
    Order.KeepTogether = Over.Keys.size();

  for (const WindowCall &Call : Op.Calls)
    Windows.Calls.push_back({&Call, Wanted.add(Call.Args)});
  MatchPathSpec Paths{Windows.PartitionKeys, Function.Pattern, {}, {}, nullptr};
  for (const auto &[Name, Condition] : Function.Symbols)
    Paths.Symbols.emplace_back(Name, Wanted.add(Condition));
  for (ColumnId Id : Function.PathColumns)
    Paths.PathColumns.push_back(Wanted.add(Id));

  Stream Result = project(Input, Wanted);
  Result.Source = sort(*Result.Source, std::move(Order));
  if (!Op.Calls.empty()) {
    key::Window Key{Windows.PartitionKeys, Windows.Order};
    for (const auto &[Call, Args] : Windows.Calls) {
      Key.Calls.emplace_back(key::Call{Call->Fn->Name, Args, Call->Distinct}, Call->Frame);
      Result.Ids.push_back(Call->Id);
    }
    Result.Source =
        Nodes.add(makeWindow(TheRun, *Result.Source, std::move(Windows)), std::move(Key));
  } else if (!IsNoop) {
    Paths.PathType = Ctx.typeOf(Function.Path);
    Result.Source = Nodes.add(makeMatchPath(TheRun, *Result.Source, std::move(Paths)));
    Result.Ids.push_back(Function.Path);
  }
  return Result;
}

} // namespace hivec::exec
