#include "Emit/Lineage.h"

#include "Metastore/Model.h"
#include "Sema/Statement.h"

#include <unordered_map>

namespace hivec {
namespace {

using Sources = std::set<SourceColumn>;

/// Visits the relations from the scans up. A column id is defined once, so one map serves the whole
/// query: a scan's column comes from itself, and any other from the sources of the columns that its
/// definition reads. What filters, joins and groups read is gathered apart, as it decides which
/// rows there are and not their values.
class Tracer {
public:
  Lineage trace(const Destination &To) {
    visit(*To.Query);
    std::vector<std::string> Names = To.ColumnNames;
    size_t FirstDynamic = To.Query->Outputs.size();
    if (To.Target) {
      Result.Target = To.Target->qualifiedName();
      Names.clear();
      for (const hivec::Column &C : To.Target->allColumns())
        Names.push_back(C.Name);
      FirstDynamic = To.Target->Storage.Columns.size();
    } else {
      Result.Target = To.Path;
    }
    // Static partition keys stand between the stored columns and the dynamic keys, and are
    // constants.
    ArrayRef<ColumnId> Outputs = To.Query->Outputs;
    for (auto [Index, Name] : llvm::enumerate(Names)) {
      bool IsStatic = Index >= FirstDynamic && Index < FirstDynamic + To.StaticPartition.size();
      Lineage::Column &Traced = Result.Columns.emplace_back(Name);
      if (!IsStatic && !Outputs.empty())
        Traced.Sources = Origins[Outputs.consume_front()];
    }
    return std::move(Result);
  }

private:
  void add(Sources &Into, const Expr *Value) {
    if (Value)
      forEachColumn(Value, [&](ColumnId Id) {
        if (&Origins[Id] != &Into)
          Into.insert(Origins[Id].begin(), Origins[Id].end());
      });
  }
  void add(Sources &Into, ArrayRef<const Expr *> Exprs) {
    for (const Expr *Value : Exprs)
      add(Into, Value);
  }
  void define(ArrayRef<ColumnId> Ids, ArrayRef<const Expr *> From) {
    for (ColumnId Id : Ids)
      add(Origins[Id], From);
  }

  void visitScan(const ScanRelation &Scan) {
    std::string Name = Scan.Source->qualifiedName();
    Result.Tables.insert(Name);
    for (const ScanColumn &C : Scan.Columns)
      if (C.K == ScanColumn::Stored)
        Origins[C.Id] = {{Name, Scan.Source->Storage.Columns[C.Index].Name}};
      else if (C.K == ScanColumn::PartitionKey)
        Origins[C.Id] = {{Name, Scan.Source->PartitionKeys[C.Index].Name}};
  }

  void visitAggregation(const Aggregation &Groups) {
    for (const Binding &Key : Groups.Keys) {
      define(Key.Id, Key.Value);
      add(Result.Conditions, Key.Value);
    }
    for (const AggregateCall &Call : Groups.Calls)
      define(Call.Id, Call.Args);
  }

  void visitWindow(const WindowRelation &Window) {
    for (const WindowCall &Call : Window.Calls) {
      define(Call.Id, Call.Args);
      define(Call.Id, Window.Over.Keys);
      for (const SortKey &Key : Window.Over.Order)
        define(Call.Id, Key.Value);
    }
  }

  void visitPartitionedFunction(const PartitionedFunction &Call) {
    for (const auto &Symbol : Call.Symbols)
      add(Result.Conditions, Symbol.second);
    for (ColumnId Id : Call.PathColumns)
      Origins[Call.Path].merge(Sources(Origins[Id]));
  }

  void visitUnion(const Relation &Union) {
    for (const Relation *Input : Union.Inputs)
      for (auto [To, From] : llvm::zip(Union.Outputs, Input->Outputs))
        Origins[To].merge(Sources(Origins[From]));
  }

  void visit(const Relation &Rel) {
    for (const Relation *Input : Rel.Inputs)
      visit(*Input);
    if (auto *Scan = dyn_cast<ScanRelation>(&Rel))
      visitScan(*Scan);
    else if (auto *Block = dyn_cast<BlockRelation>(&Rel); Block && Block->View)
      Result.Views.insert(Block->View->qualifiedName());
    else if (auto *Filter = dyn_cast<FilterRelation>(&Rel))
      add(Result.Conditions, Filter->Condition);
    else if (auto *Join = dyn_cast<JoinRelation>(&Rel))
      add(Result.Conditions, Join->Condition);
    else if (auto *Project = dyn_cast<ProjectRelation>(&Rel))
      llvm::for_each(Project->Columns, [&](const Binding &B) { define(B.Id, B.Value); });
    else if (auto *Aggregate = dyn_cast<AggregateRelation>(&Rel))
      visitAggregation(Aggregate->Groups);
    else if (auto *Window = dyn_cast<WindowRelation>(&Rel))
      visitWindow(*Window);
    else if (auto *Partitioned = dyn_cast<PartitionedFunctionRelation>(&Rel))
      visitPartitionedFunction(Partitioned->Call);
    else if (auto *Function = dyn_cast<TableFunctionRelation>(&Rel))
      define(Function->Call.Results, Function->Call.Args);
    else if (auto *Script = dyn_cast<ScriptRelation>(&Rel))
      define(Script->Call.Results, Script->Call.Args);
    else if (isa<UnionRelation>(Rel))
      visitUnion(Rel);
  }

  std::unordered_map<ColumnId, Sources> Origins; ///< Its entries stay in place as it grows.
  Lineage Result;
};

} // namespace

std::vector<Lineage> traceLineage(const ResolvedStatement &Statement) {
  std::vector<Lineage> Traced;
  for (const Destination &To : Statement.Destinations)
    Traced.push_back(Tracer().trace(To));
  return Traced;
}

} // namespace hivec
