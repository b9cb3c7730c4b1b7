#include "Sema/Query/Builder.h"

#include "Sema/Intrinsics.h"

#include <llvm/ADT/STLExtras.h>

namespace hivec {

static bool passesInputOn(const Relation &Rel) {
  switch (Rel.K) {
  case Relation::Kind::Scan:
  case Relation::Kind::Values:
  case Relation::Kind::Project:
  case Relation::Kind::Aggregate:
  case Relation::Kind::Script:
  case Relation::Kind::Union:
    return false;
  case Relation::Kind::TableFunction:
    return cast<TableFunctionRelation>(Rel).Lateral;
  default:
    return true;
  }
}

/// Visits the ids that this one node defines, in the order in which it gives them.
static void forEachDefinition(Relation &Rel, function_ref<void(ColumnId &)> Visit) {
  auto VisitIds = [&](auto &Items) {
    for (auto &Item : Items)
      Visit(Item.Id);
  };
  if (auto *Scan = dyn_cast<ScanRelation>(&Rel)) {
    VisitIds(Scan->Columns);
  } else if (auto *Project = dyn_cast<ProjectRelation>(&Rel)) {
    VisitIds(Project->Columns);
  } else if (auto *Aggregate = dyn_cast<AggregateRelation>(&Rel)) {
    VisitIds(Aggregate->Groups.Keys);
    if (Aggregate->Groups.GroupingId != NoColumn)
      Visit(Aggregate->Groups.GroupingId);
    VisitIds(Aggregate->Groups.Calls);
  } else if (auto *Window = dyn_cast<WindowRelation>(&Rel)) {
    VisitIds(Window->Calls);
  } else if (auto *Partitioned = dyn_cast<PartitionedFunctionRelation>(&Rel)) {
    if (Partitioned->Call.Path != NoColumn)
      Visit(Partitioned->Call.Path);
  } else if (auto *Function = dyn_cast<TableFunctionRelation>(&Rel)) {
    llvm::for_each(Function->Call.Results, Visit);
  } else if (auto *Script = dyn_cast<ScriptRelation>(&Rel)) {
    llvm::for_each(Script->Call.Results, Visit);
  } else if (isa<ValuesRelation, UnionRelation>(Rel)) {
    llvm::for_each(Rel.Outputs, Visit);
  }
}

void deriveOutputs(Relation &Rel) {
  std::vector<ColumnId> Outputs;
  if (passesInputOn(Rel))
    Outputs = Rel.Inputs[0]->Outputs;
  const auto *Join = dyn_cast<JoinRelation>(&Rel);
  if (Join && Join->Join != JoinKind::Semi && Join->Join != JoinKind::Anti)
    llvm::append_range(Outputs, Rel.Inputs[1]->Outputs);
  forEachDefinition(Rel, [&](ColumnId &Id) { Outputs.push_back(Id); });
  Rel.Outputs = std::move(Outputs);
}

void forEachExpr(Relation &Rel, function_ref<void(const Expr *&)> Visit) {
  auto VisitValues = [&](auto &Items) {
    for (auto &Item : Items)
      Visit(Item.Value);
  };
  auto VisitArgs = [&](auto &Calls) {
    for (auto &Call : Calls)
      llvm::for_each(Call.Args, Visit);
  };
  auto VisitPartitioning = [&](Partitioning &Over) {
    llvm::for_each(Over.Keys, Visit);
    VisitValues(Over.Order);
  };
  if (auto *Filter = dyn_cast<FilterRelation>(&Rel)) {
    Visit(Filter->Condition);
  } else if (auto *Project = dyn_cast<ProjectRelation>(&Rel)) {
    VisitValues(Project->Columns);
  } else if (auto *Join = dyn_cast<JoinRelation>(&Rel)) {
    if (Join->Condition)
      Visit(Join->Condition);
  } else if (auto *Aggregate = dyn_cast<AggregateRelation>(&Rel)) {
    VisitValues(Aggregate->Groups.Keys);
    VisitArgs(Aggregate->Groups.Calls);
  } else if (auto *Window = dyn_cast<WindowRelation>(&Rel)) {
    VisitPartitioning(Window->Over);
    VisitArgs(Window->Calls);
  } else if (auto *Partitioned = dyn_cast<PartitionedFunctionRelation>(&Rel)) {
    VisitPartitioning(Partitioned->Over);
    for (auto &Symbol : Partitioned->Call.Symbols)
      Visit(Symbol.second);
  } else if (auto *Function = dyn_cast<TableFunctionRelation>(&Rel)) {
    llvm::for_each(Function->Call.Args, Visit);
  } else if (auto *Script = dyn_cast<ScriptRelation>(&Rel)) {
    llvm::for_each(Script->Call.Args, Visit);
  } else if (auto *Sort = dyn_cast<SortRelation>(&Rel)) {
    VisitValues(Sort->Keys);
    llvm::for_each(Sort->Distribution, Visit);
  }
}

template <typename T> static T *finished(T *Node) {
  deriveOutputs(*Node);
  return Node;
}

void RelationBuilder::countNode() {
  constexpr size_t MostNodes = 500'000;
  if (++Nodes > MostNodes)
    fail(ErrorMsg::LIMIT_EXCEEDED,
         "the statement has more than {} clauses once its views, CTEs and subqueries are expanded",
         MostNodes);
}

Binding RelationBuilder::bind(const Expr *Value, StringRef Name) {
  const auto *Column = dyn_cast<ColumnExpr>(Value);
  std::string Chosen = Name.empty() && Column ? Ctx.nameOf(Column->Id) : Name.str();
  return {Ctx.addColumn(std::move(Chosen), Value->Ty), Value};
}

std::vector<const Expr *> RelationBuilder::columns(ArrayRef<ColumnId> Ids) {
  std::vector<const Expr *> Result;
  for (ColumnId Id : Ids)
    Result.push_back(Ctx.column(Id));
  return Result;
}

const Expr *RelationBuilder::substitute(const Expr *Value, const ColumnMap &Replacements) {
  return Ctx.rewrite(Value, [&](const Expr *Node) {
    const auto *Column = dyn_cast<ColumnExpr>(Node);
    return Column ? Replacements.lookup(Column->Id) : nullptr;
  });
}

Relation *RelationBuilder::oneRow() {
  auto *Values = make<ValuesRelation>();
  Values->Rows = 1;
  return Values;
}

Relation *RelationBuilder::filter(Relation *Input, const Expr *Condition) {
  if (!Condition)
    return Input;
  auto *Filter = make<FilterRelation>(Input);
  Filter->Condition = Condition;
  Filter->Range = Condition->Range;
  return finished(Filter);
}

std::vector<const Expr *> RelationBuilder::withConstants(ArrayRef<const Expr *> Args) const {
  std::vector<const Expr *> Known = Args.vec();
  for (const Expr *&Arg : Known)
    if (const auto *Column = dyn_cast<ColumnExpr>(Arg))
      Arg = Constants.lookup_or(Column->Id, Arg);
  return Known;
}

ProjectRelation *RelationBuilder::project(Relation *Input, std::vector<Binding> Columns) {
  auto *Project = make<ProjectRelation>(Input);
  Project->Columns = std::move(Columns);
  for (const Binding &Column : Project->Columns)
    if (const Expr *Value = withConstants(Column.Value)[0];
        isa<ConstantExpr>(Value) && Value->Ty->isPrimitive())
      Constants[Column.Id] = Value;
  return finished(Project);
}

ProjectRelation *RelationBuilder::project(Relation *Input, ArrayRef<const Expr *> Values) {
  std::vector<Binding> Columns;
  for (const Expr *Value : Values)
    Columns.push_back(bind(Value));
  return project(Input, std::move(Columns));
}

JoinRelation *RelationBuilder::join(JoinKind Kind, Relation *Left, Relation *Right,
                                    const Expr *Condition) {
  auto *Join = make<JoinRelation>({Left, Right});
  Join->Join = Kind;
  Join->Condition = Condition;
  for (const Relation *Side : {Left, Right})
    for (size_t Index = 0; !Constants.empty() && Index < Side->Outputs.size(); ++Index)
      Constants.erase(Side->Outputs[Index]);
  return finished(Join);
}

AggregateRelation *RelationBuilder::aggregate(Relation *Input, Aggregation Groups) {
  auto *Aggregate = make<AggregateRelation>(Input);
  Aggregate->Groups = std::move(Groups);
  return finished(Aggregate);
}

AggregateRelation *RelationBuilder::distinct(Relation *Input, ArrayRef<const Expr *> Values) {
  Aggregation Groups;
  for (const Expr *Value : Values)
    Groups.Keys.push_back(bind(Value));
  return aggregate(Input, std::move(Groups));
}

Relation *RelationBuilder::limit(Relation *Input, RowLimit Limit) {
  auto *Node = make<LimitRelation>(Input);
  Node->Limit = Limit;
  return finished(Node);
}

Relation *RelationBuilder::unionAll(ArrayRef<Relation *> Inputs) {
  auto *Union = make<UnionRelation>(Inputs);
  for (ColumnId Id : Inputs[0]->Outputs)
    Union->Outputs.push_back(Ctx.addColumn(Ctx.nameOf(Id), Ctx.typeOf(Id)));
  return Union;
}

AggregateCall RelationBuilder::aggregateCall(const Function &Fn, CallSite &Site,
                                             ArrayRef<const Expr *> Args) {
  const Function &Binder = anyUnknown(Args) ? unboundFunction(Ctx, Fn.Name, Fn.JavaClass) : Fn;
  BoundAggregate Bound = Binder.BindAggregate(Site);
  ColumnId Id = Ctx.addColumn("", Bound.Result);
  return {Id, &Fn, std::move(Bound), Ctx.castArguments(Site, Args), Site.Distinct, Site.Range};
}

AggregateCall RelationBuilder::aggregateCall(StringRef Name, ArrayRef<const Expr *> Args) {
  const Function &Fn = builtin(Name);
  CallSite Site = Ctx.callSite(Fn, Args, {});
  Site.Star = Args.empty();
  return aggregateCall(Fn, Site, Args);
}

Relation *RelationBuilder::window(Relation *Input, Partitioning Over, StringRef Name,
                                  ArrayRef<const Expr *> Args) {
  auto *Window = make<WindowRelation>(Input);
  Window->Over = std::move(Over);
  const Function &Fn = builtin(Name);
  CallSite Site = Ctx.callSite(Fn, Args, {});
  Window->Calls.push_back(windowCall(Fn, Site, Args));
  return finished(Window);
}

WindowCall RelationBuilder::windowCall(const Function &Fn, CallSite &Site,
                                       ArrayRef<const Expr *> Args) {
  Site.Windowed = true;
  if (!Fn.BindWindow || anyUnknown(Args)) {
    AggregateCall Call = aggregateCall(Fn, Site, Args);
    return {Call.Id,       &Fn, {},        std::move(Call.Bound), std::move(Call.Args),
            Call.Distinct, {},  Site.Range};
  }
  BoundWindow Bound = Fn.BindWindow(Site);
  ColumnId Id = Ctx.addColumn("", Bound.Result);
  return {Id, &Fn,       std::move(Bound), {}, Ctx.castArguments(Site, Args), Site.Distinct,
          {}, Site.Range};
}

template <typename T, typename... Others>
static Relation *copyAs(QueryContext &Ctx, const Relation &Node) {
  if constexpr (sizeof...(Others) != 0)
    if (!isa<T>(Node))
      return copyAs<Others...>(Ctx, Node);
  return Ctx.make<T>(cast<T>(Node));
}

Relation *RelationBuilder::clone(const Relation *Root, ColumnMap &Renamed) {
  countNode();
  Relation *Copy =
      copyAs<ScanRelation, ValuesRelation, BlockRelation, FilterRelation, ProjectRelation,
             JoinRelation, AggregateRelation, WindowRelation, PartitionedFunctionRelation,
             TableFunctionRelation, ScriptRelation, SortRelation, LimitRelation, UnionRelation>(
          Ctx, *Root);
  for (Relation *&Input : Copy->Inputs)
    Input = clone(Input, Renamed);
  forEachExpr(*Copy, [&](const Expr *&Value) { Value = substitute(Value, Renamed); });
  if (auto *Partitioned = dyn_cast<PartitionedFunctionRelation>(Copy))
    for (ColumnId &Id : Partitioned->Call.PathColumns)
      Id = cast<ColumnExpr>(Renamed[Id])->Id;
  forEachDefinition(*Copy, [&](ColumnId &Id) {
    ColumnId Fresh = Ctx.addColumn(Ctx.nameOf(Id), Ctx.typeOf(Id));
    Renamed[std::exchange(Id, Fresh)] = Ctx.column(Fresh);
  });
  return finished(Copy);
}

} // namespace hivec
