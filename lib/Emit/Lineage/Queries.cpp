#include "Emit/Lineage/Queries.h"

#include "Sema/Assumptions.h"
#include "Sema/Intrinsics.h"

#include <llvm/ADT/DenseSet.h>
#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/SaveAndRestore.h>

namespace hivec::lineage {

void QueryTracer::addRead(const Table &T, SourceRange Range) {
  Statement.Tables.try_emplace(datasetOf(T), &T);
  Uses.push_back({.From = {datasetOf(T)}, .How = Role::Read, .At = Places.of(Range)});
}

void QueryTracer::visitScan(const ScanRelation &Scan) {
  const Table &T = *Scan.Source;
  addRead(T, Scan.Range);
  Link Own = {.From = Uses.back().From, .KeepsParts = true, .At = Uses.back().At};
  for (const ScanColumn &Each : Scan.Columns) {
    if (Each.K != ScanColumn::Stored && Each.K != ScanColumn::PartitionKey &&
        Each.K != ScanColumn::PartitionText)
      continue;
    Own.From.Column =
        (Each.K == ScanColumn::Stored ? T.Storage.Columns : T.PartitionKeys)[Each.Index].Name;
    Values.define(Each.Id, {Own});
  }
  Own.From.Column = AllColumns;
  if (isOpen(T))
    setUnlisted({{Scan.Alias, {Own}}});
}

void QueryTracer::setUnlisted(UnlistedColumns Columns) {
  Unlisted = std::move(Columns);
  Values.Unlisted.clear();
  for (const Links &Sources : llvm::make_second_range(Unlisted))
    append(Values.Unlisted, Sources);
  normalize(Values.Unlisted);
}

void QueryTracer::visitProject(const ProjectRelation &Project) {
  if (Project.Others == ProjectRelation::Unlisted::Unplaced) {
    llvm::DenseSet<ColumnId> Selected;
    for (const Binding &Column : Project.Columns)
      forEachColumn(Column.Value, [&](ColumnId Id) { Selected.insert(Id); });
    Links Others = Values.Unlisted;
    auto IsCovered = [&](const Link &Source) {
      return llvm::any_of(Values.Unlisted, [&](const Link &All) {
        return All.From.Of == Source.From.Of && All.From.Column == AllColumns;
      });
    };
    for (ColumnId Id : Project.Inputs[0]->Outputs)
      if (!Selected.contains(Id))
        llvm::copy_if(blend(Values.sourcesOf(Id), Role::Copy), std::back_inserter(Others),
                      std::not_fn(IsCovered));
    setUnlisted({{"", std::move(Others)}});
  }
  for (const Binding &Column : Project.Columns)
    Values.define(Column.Id, Values.trace(Column.Value));
  if (Project.Others != ProjectRelation::Unlisted::OfStars)
    return;
  UnlistedColumns Kept = Unlisted;
  std::erase_if(Kept,
                [&](const auto &Entry) { return !llvm::is_contained(Project.Stars, Entry.first); });
  setUnlisted(std::move(Kept));
}

std::vector<WrittenColumn> QueryTracer::namedOutputs(const Relation &Query) {
  std::vector<WrittenColumn> Columns;
  for (auto [Index, Id] : llvm::enumerate(Query.Outputs)) {
    const std::string &Name = Ctx.nameOf(Id);
    Columns.push_back(
        {Name.empty() ? fmt::format("_c{}", Index) : Name, Ctx.typeOf(Id), Values.sourcesOf(Id)});
  }
  return Columns;
}

static void putBehindView(Link &Source) {
  Source.BehindView = true;
  Source.IsPlaced = false;
  Source.At = {};
}

/// What the view's query gives becomes a flow of its own. The statement keeps those links, marked,
/// beside new ones to the view's columns.
void QueryTracer::visitView(const BlockRelation &Block) {
  Links Outside = std::exchange(Uses, {});
  {
    llvm::SaveAndRestore Restore(Values.InView, true);
    visit(*Block.Inputs[0]);
  }
  normalize(Uses);
  Flow Definition{.Kind = FlowKind::View,
                  .At = Places.of(Block.Range),
                  .Target = datasetOf(*Block.View),
                  .Uses = Uses};
  llvm::for_each(Uses, putBehindView);
  append(Outside, std::move(Uses));
  Uses = std::move(Outside);
  addRead(*Block.View, Block.Range);

  auto SeenFromOutside = [&](const WrittenColumn &Column) {
    Links Sources = Column.Sources;
    llvm::for_each(Sources, putBehindView);
    Sources.push_back(
        {.From = {Definition.Target, Column.Name}, .KeepsParts = true, .At = Definition.At});
    return Sources;
  };
  Definition.Columns = namedOutputs(Block);
  std::vector<Column> Declared = Block.View->allColumns();
  if (!isOpen(*Block.View))
    for (auto [Column, Each] : llvm::zip(Definition.Columns, Declared))
      Column.Name = Each.Name;
  for (auto [Id, Column] : llvm::zip(Block.Outputs, Definition.Columns))
    Values.define(Id, SeenFromOutside(Column));
  if (isOpen(*Block.View) && !Values.Unlisted.empty()) {
    Definition.Columns.push_back({AllColumns.str(), Type::unknown(), Values.Unlisted});
    setUnlisted({{Block.Alias, SeenFromOutside(Definition.Columns.back())}});
  } else {
    setUnlisted({});
  }
  Statement.Views.try_emplace(Definition.Target, std::move(Definition));
}

/// The checks that Sema adds fail the statement, and drop no row.
void QueryTracer::visitFilter(const FilterRelation &Filter) {
  if (Overlooked.contains(&Filter))
    return;
  for (const Expr *Term : conjuncts(Filter.Condition))
    if (asCall(Term, "count_rows"))
      append(Uses, Values.traceUse(Term->Args[0], Role::Filter));
    else if (!asCall(Term, "enforce_constraint") && !asCall(Term, "sq_count_check"))
      append(Uses, Values.traceUse(Term, Role::Filter));
}

/// IN and EXISTS have become joins, and to the user they are still filters.
void QueryTracer::visitJoin(const JoinRelation &Join) {
  bool WasSubquery = (Join.Join == JoinKind::Semi || Join.Join == JoinKind::Anti) &&
                     !isa<ScanRelation, BlockRelation>(Join.Inputs[1]);
  append(Uses, Values.traceUse(Join.Condition, WasSubquery ? Role::Filter : Role::Join));
}

void QueryTracer::visitAggregation(const Aggregation &Groups, size_t FirstUse) {
  for (const Binding &Key : Groups.Keys) {
    Values.define(Key.Id, Values.traceKey(Key.Value));
    append(Uses, Values.traceUse(Key.Value, Role::Group));
  }
  for (const AggregateCall &Call : Groups.Calls) {
    Links Sources = Values.traceSummary(*Call.Fn, Call.Args);
    if (Call.Distinct && !Call.Args.empty() && !Call.Args[0]->Ty->isPrimitive())
      append(Sources, blend(Sources, Role::Aggregated));
    // Sorting a subquery is how a script puts an array in order.
    if (Call.Fn->Name == "collect_list" || Call.Fn->Name == "collect_set")
      for (const Link &Use : llvm::drop_begin(Uses, FirstUse))
        if (Use.How == Role::Order)
          Sources.emplace_back(Use).How = Role::Condition;
    Values.define(Call.Id, std::move(Sources));
  }
}

Links QueryTracer::traceUse(const Partitioning &Over, Role How) {
  Links Result;
  for (const Expr *Key : Over.Keys)
    append(Result, Values.traceUse(Key, How));
  for (const SortKey &Key : Over.Order)
    append(Result, Values.traceUse(Key.Value, How));
  return Result;
}

void QueryTracer::visitWindow(const WindowRelation &Window) {
  Links Keys = traceUse(Window.Over, Role::Window);
  for (const WindowCall &Call : Window.Calls) {
    Links Sources = Values.traceSummary(*Call.Fn, Call.Args);
    if (Call.Distinct)
      append(Sources, blend(Sources, Role::Aggregated));
    append(Sources, Keys);
    Values.define(Call.Id, std::move(Sources));
  }
}

void QueryTracer::visitPartitionedFunction(const PartitionedFunctionRelation &Node) {
  const PartitionedFunction &Call = Node.Call;
  append(Uses, traceUse(Node.Over, Call.Symbols.empty() ? Role::Order : Role::Filter));
  for (const auto &Symbol : Call.Symbols)
    append(Uses, Values.traceUse(Symbol.second, Role::Filter));
  if (Call.Path == NoColumn)
    return;
  Links Path;
  for (ColumnId Id : Call.PathColumns)
    append(Path, nest(carry(Values.sourcesOf(Id), Role::Aggregated), fieldStep(Ctx.nameOf(Id))));
  Values.define(Call.Path, std::move(Path));
}

void QueryTracer::visitTableFunction(const TableFunctionRelation &Node) {
  append(Uses, Values.traceTableFunction(Node.Call));
  UnlistedColumns Kept = Node.Lateral ? Unlisted : UnlistedColumns();
  if (Node.Call.Results.empty()) // Neither the function nor the statement names them.
    for (const Expr *Arg : Node.Call.Args)
      append(Kept[""], blend(Values.trace(Arg), Role::Computed));
  setUnlisted(std::move(Kept));
}

/// A Java function that is the whole select list may be a table function, with any columns.
void QueryTracer::visitSubquery(const BlockRelation &Block) {
  const auto *Project = dyn_cast<ProjectRelation>(Block.Inputs[0]);
  if (!Project || Project->Columns.size() != 1)
    return;
  const auto &[Id, Value] = Project->Columns[0];
  if (const auto *Call = dyn_cast<CallExpr>(Value);
      Call && isUnbound(*Call->Fn) && StringRef(Ctx.nameOf(Id)).starts_with("_"))
    setUnlisted({{Block.Alias, Values.sourcesOf(Id)}});
}

void QueryTracer::visitSort(const SortRelation &Sort) {
  append(Uses, traceUse({Sort.Distribution, Sort.Keys}, Role::Order));
}

void QueryTracer::visitUnion(const Relation &Union) {
  for (auto [Index, Id] : llvm::enumerate(Union.Outputs)) {
    Links Sources;
    for (const Relation *Input : Union.Inputs)
      append(Sources, Values.sourcesOf(Input->Outputs[Index]));
    Values.define(Id, std::move(Sources));
  }
}

void QueryTracer::visit(const Relation &Rel) {
  const auto *Block = dyn_cast<BlockRelation>(&Rel);
  if (Block && Block->View)
    return visitView(*Block);
  size_t FirstUse = Uses.size();
  UnlistedColumns OfInputs;
  for (const Relation *Input : Rel.Inputs) {
    visit(*Input);
    for (auto &[Alias, Sources] : Unlisted)
      append(OfInputs[Block ? Block->Alias : Alias], std::move(Sources));
  }
  setUnlisted(std::move(OfInputs));
  visitNode(Rel, FirstUse);
}

void QueryTracer::visitNode(const Relation &Rel, size_t FirstUse) {
  auto LetOrderDecide = [&](Role How) {
    for (Link &Use : llvm::drop_begin(Uses, FirstUse))
      if (Use.How == Role::Order)
        Use.How = How;
  };

  if (const auto *Scan = dyn_cast<ScanRelation>(&Rel)) {
    visitScan(*Scan);
  } else if (const auto *Filter = dyn_cast<FilterRelation>(&Rel)) {
    visitFilter(*Filter);
  } else if (const auto *Join = dyn_cast<JoinRelation>(&Rel)) {
    visitJoin(*Join);
  } else if (const auto *Project = dyn_cast<ProjectRelation>(&Rel)) {
    visitProject(*Project);
  } else if (const auto *Aggregate = dyn_cast<AggregateRelation>(&Rel)) {
    visitAggregation(Aggregate->Groups, FirstUse);
  } else if (const auto *Window = dyn_cast<WindowRelation>(&Rel)) {
    visitWindow(*Window);
  } else if (const auto *Partitioned = dyn_cast<PartitionedFunctionRelation>(&Rel)) {
    visitPartitionedFunction(*Partitioned);
  } else if (const auto *Function = dyn_cast<TableFunctionRelation>(&Rel)) {
    visitTableFunction(*Function);
  } else if (const auto *Script = dyn_cast<ScriptRelation>(&Rel)) {
    LetOrderDecide(Role::Generator);
    append(Uses, Values.traceOpaque(Script->Call.Args, Script->Call.Results));
    setUnlisted({});
  } else if (const auto *Sort = dyn_cast<SortRelation>(&Rel)) {
    visitSort(*Sort);
  } else if (isa<LimitRelation>(Rel)) {
    LetOrderDecide(Role::Limit);
  } else if (isa<UnionRelation>(Rel)) {
    visitUnion(Rel);
  } else if (const auto *Block = dyn_cast<BlockRelation>(&Rel)) {
    visitSubquery(*Block);
  }
}

} // namespace hivec::lineage
