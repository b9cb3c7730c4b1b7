// Lowers the operators that make any number of rows from each: table functions, lateral views and
// scripts.

#include "Exec/Lowering.h"
#include "Exec/Nodes/Script.h"
#include "Exec/Nodes/TableFunction.h"

namespace hivec::exec {

Stream Lowering::lowerTableFunction(const Stream &Input, WantedColumns Kept,
                                    const TableFunctionCall &Call) {
  std::vector<unsigned> Args = Kept.add(Call.Args);
  key::TableFunction Key{{Call.Fn->Name, Args}, Call.Outer};
  Stream Result = project(Input, Kept);
  Node &Rows = inputOfCalls(*Result.Source, Call.Fn->Flags);
  Result.Source = Nodes.add(makeTableFunction(TheRun, Rows, Call, std::move(Args)), std::move(Key));
  llvm::append_range(Result.Ids, Call.Results);
  return Result;
}

/// The plan's diamond becomes a straight line: the function's node passes on the kept columns
/// beside each row that it makes, so nothing is left to join.
Stream Lowering::lowerLateralView(const LateralViewJoinOp &Op) {
  const auto *Filter = dyn_cast<FilterOp>(Op.madeRows());
  const auto &Function = cast<UDTFOp>(*(Filter ? Filter->input() : Op.madeRows()));
  Stream Rows = lowerInput(*Op.fork());
  for (const Operator *Arm : {Op.keptRows(), Function.input()})
    if (const auto *Select = dyn_cast<SelectOp>(Arm))
      Rows = select(Rows, Select->Columns, /*Kept=*/Rows.Ids);
  WantedColumns Kept(Ctx);
  Kept.keep(Rows, Op.Outputs);
  Rows = lowerTableFunction(Rows, std::move(Kept), Function.Call);
  return Filter ? lowerFilter(*Filter, Rows) : Rows;
}

Stream Lowering::lowerScript(const ScriptOp &Op) {
  WantedColumns Wanted(Ctx);
  for (const Expr *Arg : Op.Call.Args)
    Wanted.append(Arg);
  Node &Input = *project(lowerInput(Op), Wanted).Source;
  return {Nodes.add(makeScript(TheRun, Execution, Input, Op.Call, typesOf(Op.Call.Results))),
          Op.Call.Results};
}

} // namespace hivec::exec
