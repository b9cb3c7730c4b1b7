#include "Exec/Nodes/TableFunction.h"

#include "Exec/Runtime/Columns.h"
#include "Exec/Runtime/InstancePool.h"

#include <llvm/ADT/STLExtras.h>

namespace hivec::exec {
namespace {

/// Puts each row that a function makes beside the input row that it came from.
class ExpandingNode : public StreamingNode {
public:
  ExpandingNode(Run &TheRun, Node &Input, const TableFunctionCall &Call, std::vector<unsigned> Args)
      : StreamingNode(TheRun, outputTypes(Input, Call), Input), Call(Call), Args(std::move(Args)) {}

protected:
  VectorList newColumns() const {
    VectorList Made;
    for (const Field &Result : Call.Bound.Columns)
      Made.push_back(Vector::create(Result.Ty));
    return Made;
  }

  Batch expand(const TableKernel &Kernel, const Batch &Rows) const {
    VectorList Made = newColumns();
    Selection Origins;
    Kernel(columnsAt(Rows, Args), Rows.Rows, Made, Origins);
    SelectionPtr MadeRows = Call.Outer ? share(addEmptyRows(Origins, Rows.Rows)) : nullptr;
    Batch Result = Rows.select(share(std::move(Origins)));
    for (VectorPtr &Values : Made)
      Result.Columns.emplace_back(std::move(Values), MadeRows);
    return Result;
  }

  const TableFunctionCall &Call;

private:
  static TypeList outputTypes(const Node &Input, const TableFunctionCall &Call) {
    TypeList Types = Input.Types;
    for (const Field &Result : Call.Bound.Columns)
      Types.push_back(Result.Ty);
    return Types;
  }

  /// Adds the input rows that made nothing to Origins, and gives the made row for each entry.
  static Selection addEmptyRows(Selection &Origins, size_t InputRows) {
    Selection All, MadeRows;
    uint32_t Made = 0;
    for (uint32_t Row = 0; Row < InputRows; ++Row) {
      uint32_t First = Made;
      while (Made < Origins.size() && Origins[Made] == Row)
        MadeRows.push_back(Made++);
      if (Made == First)
        MadeRows.push_back(NoRow);
      All.resize(MadeRows.size(), Row);
    }
    Origins = std::move(All);
    return MadeRows;
  }

  const std::vector<unsigned> Args;
};

class KernelNode : public ExpandingNode {
public:
  using ExpandingNode::ExpandingNode;

  bool offerFilter(unsigned Column, const KeyFilterPtr &Filter) override {
    return Column < input().Types.size() && input().offerFilter(Column, Filter);
  }

  Consumer &open(Lane &TheLane) override {
    return TheLane.consume(
        [this, Out = Outlet(TheRun, *Next, Next->open(TheLane)),
         Kernel = Call.Bound.Run](const Batch &Rows) mutable { Out.push(expand(Kernel, Rows)); });
  }
};

/// As in Hive, the rows that a generator makes when it is closed go beside the last that it saw.
class GeneratorNode : public ExpandingNode {
public:
  using ExpandingNode::ExpandingNode;

  Consumer &open(Lane &TheLane) override {
    return TheLane.consume(
        [this, Out = Outlet(TheRun, *Next, Next->open(TheLane))](const Batch &Rows) mutable {
          Out.push(Instances.use([&](Instance &Own) { return generate(Own, Rows); }));
        });
  }

  void finish() override {
    Instances.forEach([&](Instance &Own) {
      prepare(Own);
      VectorList Made = newColumns();
      Batch Rows{Own.LastRow, Own.Generator->close(Made)};
      llvm::append_range(Rows.Columns, Made);
      runBatch(TheRun, *Next, Rows);
    });
  }

private:
  struct Instance {
    std::unique_ptr<TableGenerator> Generator;
    std::vector<BatchColumn> LastRow; ///< As constants.
  };

  void prepare(Instance &Own) const {
    if (!Own.Generator)
      Own = {Call.Bound.Create(), nullColumns(input().Types)};
  }

  Batch generate(Instance &Own, const Batch &Rows) const {
    prepare(Own);
    for (auto [Index, Kept] : llvm::enumerate(Own.LastRow))
      Kept = Vector::constantOf(*Rows[Index], Rows.Rows - 1);
    return expand(std::bind_front(&TableGenerator::run, Own.Generator.get()), Rows);
  }

  InstancePool<Instance> Instances;
};

} // namespace

NodePtr makeTableFunction(Run &TheRun, Node &Input, const TableFunctionCall &Call,
                          std::vector<unsigned> Args) {
  if (Call.Bound.Create)
    return std::make_unique<GeneratorNode>(TheRun, Input, Call, std::move(Args));
  return std::make_unique<KernelNode>(TheRun, Input, Call, std::move(Args));
}

} // namespace hivec::exec
