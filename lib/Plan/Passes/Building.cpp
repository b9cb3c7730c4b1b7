// Turns resolved query blocks into operators, in the shapes that Hive gives each clause.
//
// The order in which the scans are made decides the numbers of the stages, so it is Hive's too. A
// relation that several destinations read is built once, which makes the fork of a multi-insert.

#include "Basic/Settings.h"
#include "Metastore/Model.h"
#include "Plan/Graph.h"
#include "Plan/Joins.h"
#include "Plan/Passes/Passes.h"
#include "Plan/Quirks.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/SaveAndRestore.h>

#include <unordered_map>

namespace hivec {

namespace {

/// What a Select calls its columns in the plan.
enum class Naming : uint8_t { ByPlace, AsInInput };

class Builder {
public:
  explicit Builder(OperatorGraph &Graph) : Graph(Graph), Ctx(Graph.Ctx) {}

  void addDestination(const Destination &To);

private:
  Operator *build(const Relation *Rel);
  Operator *buildNew(const Relation &Rel);
  Operator *input(const Relation &Rel) { return build(Rel.Inputs[0]); }
  Operator *scan(const Relation &Rel);
  Operator *block(const BlockRelation &Block);
  Operator *filter(const FilterRelation &Filter);
  Operator *join(const JoinRelation &Join);
  void buildInHivesOrder(const JoinRelation &Join);
  void buildSubqueries(const Relation &Rel);
  void buildTested(const JoinRelation &Join);
  Operator *aggregate(const AggregateRelation &Aggregate);
  Operator *window(const WindowRelation &Window);
  Operator *partitionedFunction(const PartitionedFunctionRelation &Function);
  Operator *tableFunction(const TableFunctionRelation &Function);
  Operator *script(const ScriptRelation &Script);
  Operator *sort(Operator *Input, const SortRelation &Sort);
  Operator *limit(const LimitRelation &Limit);
  Operator *unionAll(const Relation &Union);
  Operator *selectList(const ProjectRelation &Project);
  Operator *afterShuffle(ReduceSinkOp *Shuffle);
  Operator *bucketed(Operator *Input, const Table &Target, ArrayRef<const Expr *> Columns);

  SelectOp *project(Operator *Input, ArrayRef<Binding> Columns);
  SelectOp *selectAll(Operator *Input, Naming Names);
  SelectOp *arguments(Operator *Input, std::vector<const Expr *> &Args);
  ReduceSinkOp *shuffle(Operator *Input, std::vector<SortKey> Keys, Predicates Distribution);
  Operator *partitioned(Operator *Input, const Partitioning &Over);

  ColumnId idOf(ColumnId Id) const;
  std::vector<ColumnId> idsOf(ArrayRef<ColumnId> Ids) const;
  const Expr *resolve(const Expr *Value) const { return Graph.substitute(Value, Renamed); }
  /// Makes Op, whose expressions were copied from a relation, read the plan's columns.
  Operator *finish(Operator *Op) const;

  OperatorGraph &Graph;
  QueryContext &Ctx;
  llvm::DenseMap<const Relation *, Operator *> Built;
  /// A select list's plain column keeps the id that it has in the input, so that the passes need
  /// not follow renamings.
  llvm::DenseMap<ColumnId, const Expr *> Renamed;
  llvm::DenseMap<ColumnId, unsigned> WindowNumbers; ///< The N of each rank_window_N.
  std::string Scope;                                ///< See TableScanOp::Scope.
  unsigned Unions = 0;                              ///< Those built so far.
  const Relation *ResultLimit = nullptr; ///< The LIMIT at which the client stops fetching.
};

} // namespace

ColumnId Builder::idOf(ColumnId Id) const {
  const Expr *Original = Renamed.lookup(Id);
  return Original ? columnIdOf(Original) : Id;
}

std::vector<ColumnId> Builder::idsOf(ArrayRef<ColumnId> Ids) const {
  std::vector<ColumnId> Result;
  for (ColumnId Id : Ids)
    Result.push_back(idOf(Id));
  return Result;
}

Operator *Builder::finish(Operator *Op) const {
  forEachExpr(*Op, [&](const Expr *&Value) { Value = resolve(Value); });
  deriveOutputs(*Op);
  return Op;
}

SelectOp *Builder::project(Operator *Input, ArrayRef<Binding> Columns) {
  auto *Select = Graph.append<SelectOp>(Input);
  ColumnSet Taken;
  for (const Binding &Column : Columns) {
    Binding Planned{idOf(Column.Id), resolve(Column.Value)};
    ColumnId Source = columnIdOf(Planned.Value);
    if (Source != NoColumn && Ctx.typeOf(Source) == Ctx.typeOf(Column.Id) &&
        Taken.insert(Source).second) {
      Renamed[Column.Id] = Planned.Value;
      Planned.Id = Source;
    }
    Select->Columns.push_back(Planned);
  }
  deriveOutputs(*Select);
  return Select;
}

SelectOp *Builder::selectAll(Operator *Input, Naming Names) {
  auto *Select = Graph.append<SelectOp>(Input);
  Select->KeepsNames = Names == Naming::AsInInput;
  Graph.passOn(*Select, Input->Outputs);
  return Select;
}

/// A script or a table function reads its arguments from a Select.
SelectOp *Builder::arguments(Operator *Input, std::vector<const Expr *> &Args) {
  std::vector<Binding> Columns;
  for (const Expr *Arg : Args)
    Columns.push_back({Ctx.addColumn("", Arg->Ty), Arg});
  SelectOp *Select = project(Input, Columns);
  for (auto [Arg, Id] : llvm::zip(Args, Select->Outputs))
    Arg = Ctx.column(Id, Arg->Range);
  return Select;
}

ReduceSinkOp *Builder::shuffle(Operator *Input, std::vector<SortKey> Keys,
                               Predicates Distribution) {
  auto *Shuffle = Graph.append<ReduceSinkOp>(Input);
  Shuffle->Keys = std::move(Keys);
  Shuffle->Distribution = std::move(Distribution);
  finish(Shuffle);
  return Shuffle;
}

Operator *Builder::scan(const Relation &Rel) {
  auto *Scan = Ctx.make<TableScanOp>();
  Scan->Outputs = Rel.Outputs;
  Scan->Scope = Scope;
  if (const auto *Read = dyn_cast<ScanRelation>(&Rel)) {
    Scan->Alias = Read->Alias;
    Scan->Source = Read->Source;
    Scan->Columns = Read->Columns;
    Scan->Sample = Read->Sample;
    Scan->OnlyPartition = Read->OnlyPartition;
    Scan->Range = Rel.Range;
  } else {
    Scan->Values = cast<ValuesRelation>(&Rel);
    Scan->Alias = Rel.Outputs.empty() ? "_dummy_table" : "values__tmp__table__1";
  }
  Graph.Scans.push_back(Scan);
  if (Scan->Values && !Rel.Outputs.empty())
    return selectAll(Scan, Naming::ByPlace);
  return Scan;
}

Operator *Builder::block(const BlockRelation &Block) {
  llvm::SaveAndRestore Inner(Scope, Scope + Block.Alias + ":");
  return input(Block);
}

Operator *Builder::filter(const FilterRelation &Filter) {
  auto *Op = Graph.append<FilterOp>(input(Filter));
  Op->Condition = Filter.Condition;
  Op->IsSample = Filter.IsSample;
  return finish(Op);
}

/// Hive plans the subqueries of a FROM clause before its tables.
void Builder::buildSubqueries(const Relation &Rel) {
  if (isa<BlockRelation>(Rel))
    build(&Rel);
  else if (!Built.contains(&Rel) && isa<JoinRelation, TableFunctionRelation>(Rel))
    for (const Relation *Input : Rel.Inputs)
      buildSubqueries(*Input);
}

static void collectAliases(const Relation &Rel, std::vector<std::string> &Aliases) {
  if (const auto *Block = dyn_cast<BlockRelation>(&Rel))
    Aliases.push_back(Block->Alias);
  else if (const auto *Scan = dyn_cast<ScanRelation>(&Rel))
    Aliases.push_back(Scan->Alias);
  else
    for (const Relation *Input : Rel.Inputs)
      collectAliases(*Input, Aliases);
}

/// Whether Rel is a join that stands for a subquery in WHERE or HAVING.
static bool testsSubquery(const Relation *Rel) {
  const auto *Join = dyn_cast<JoinRelation>(Rel);
  return Join && isExistential(Join->Join) && !isa<BlockRelation, ScanRelation>(Join->Inputs[1]);
}

/// Whether Op is a run of joins of which one must find its keys in the WHERE clause.
static bool lacksKeys(const Operator *Op) {
  const auto *Join = dyn_cast<JoinOp>(Op);
  return Join && ((Join->Steps[0].Kind == JoinKind::Inner && Join->Steps[0].LeftKeys.empty()) ||
                  lacksKeys(Join->Inputs[0]));
}

/// Builds the subquery that Join tests, under the alias that Hive gives it.
void Builder::buildTested(const JoinRelation &Join) {
  llvm::SaveAndRestore Inner(Scope, Scope + "sq_1:");
  build(Join.Inputs[1]);
}

/// Builds ahead those inputs of a join that Hive plans first.
void Builder::buildInHivesOrder(const JoinRelation &Join) {
  const Relation *Left = Join.Inputs[0];
  if (!testsSubquery(&Join)) {
    buildSubqueries(Join);
  } else if (Join.Join == JoinKind::Anti && testsSubquery(Left)) {
    // The check for NULLs that comes before NOT IN is planned after its subquery.
    input(*Left);
    buildTested(Join);
  } else {
    build(Left);
    buildTested(Join);
  }
}

Operator *Builder::join(const JoinRelation &Join) {
  buildInHivesOrder(Join);
  auto *Op = Ctx.make<JoinOp>();
  Op->MapJoinHint = Join.MapJoinHint;
  Op->StreamTableHint = Join.StreamTableHint;
  Op->Range = Join.Range;
  Op->IsNotIn = Join.IsNotIn;
  for (const Relation *Input : Join.Inputs) {
    link(build(Input), Op);
    Op->Aliases.emplace_back();
    if (!Op->MapJoinHint.empty() || !Op->StreamTableHint.empty())
      collectAliases(*Input, Op->Aliases.back());
  }
  Op->Steps.push_back({.Kind = Join.Join});
  if (Join.Condition)
    addJoinTerms(Graph, *Op, conjuncts(resolve(Join.Condition)));
  deriveOutputs(*Op);

  // By Hive's rules, the other terms of the clause are tested after the subquery.
  auto *Where = ownInput<FilterOp>(Op);
  if (Graph.CostBased || !testsSubquery(&Join) || !Where || Where->IsSample ||
      !isDeterministic(Where->Condition) || lacksKeys(Where->Inputs[0]))
    return Op;
  bypass(Where);
  Built.erase(Join.Inputs[0]);
  link(Op, Where);
  return Where;
}

Operator *Builder::selectList(const ProjectRelation &Project) {
  // SELECT DISTINCT * selects before it groups.
  const auto *Distinct = dyn_cast<AggregateRelation>(Project.Inputs[0]);
  if (Project.IsStar && Distinct && Distinct->Groups.Calls.empty() &&
      !Built.contains(Distinct->Inputs[0]) && isa<ScanRelation>(Distinct->Inputs[0])) {
    SelectOp *All = selectAll(input(*Distinct), Naming::ByPlace);
    Built[Distinct->Inputs[0]] = All;
  }
  SelectOp *Select = project(input(Project), Project.Columns);
  Select->IsStar = Project.IsStar;
  return Select;
}

Operator *Builder::aggregate(const AggregateRelation &Aggregate) {
  auto *Op = Graph.append<GroupByOp>(input(Aggregate));
  Op->Groups = Aggregate.Groups;
  Op->IsOptional = Aggregate.IsOptional;
  return finish(Op);
}

/// The shuffle before a window: by the partition keys, and sorted by those and then by its order.
/// With no keys all rows go to one reducer, by a constant.
Operator *Builder::partitioned(Operator *Input, const Partitioning &Over) {
  Predicates Distribution = Over.Keys.empty() ? Predicates{Ctx.integer(0)} : Over.Keys;
  std::vector<SortKey> Keys = ascending(Distribution);
  for (const SortKey &Key : Over.Order) {
    if (std::optional<size_t> Same = findExpr(Distribution, Key.Value))
      Keys[*Same] = Key;
    else
      Keys.push_back(Key);
  }
  return selectAll(shuffle(Input, std::move(Keys), std::move(Distribution)), Naming::ByPlace);
}

Operator *Builder::window(const WindowRelation &Window) {
  // A query block's calls are numbered as they are written, whichever window each has.
  std::vector<ColumnId> Written;
  for (const Relation *Layer = &Window; isa<WindowRelation>(Layer); Layer = Layer->Inputs[0])
    for (const WindowCall &Call : cast<WindowRelation>(Layer)->Calls)
      Written.push_back(Call.Id);
  std::ranges::sort(Written);
  for (auto [Number, Id] : llvm::enumerate(Written))
    WindowNumbers.try_emplace(Id, Number);

  auto *Op = Graph.append<PTFOp>(partitioned(input(Window), Window.Over));
  Op->Over = Window.Over;
  Op->Calls = Window.Calls;
  for (const WindowCall &Call : Window.Calls)
    Op->CallNumbers.push_back(WindowNumbers.lookup(Call.Id));
  return selectAll(finish(Op), Naming::AsInInput);
}

Operator *Builder::partitionedFunction(const PartitionedFunctionRelation &Function) {
  Operator *Input = input(Function);
  if (!Function.Over.Keys.empty() || !Function.Over.Order.empty())
    Input = partitioned(Input, Function.Over);
  auto *Op = Graph.append<PTFOp>(Input);
  Op->Over = Function.Over;
  Op->Function = Function.Call;
  if (const auto *Block = dyn_cast<BlockRelation>(Function.Inputs[0]))
    Op->InputAlias = Block->Alias;
  Op->Function.PathColumns = idsOf(Function.Call.PathColumns);
  return finish(Op);
}

Operator *Builder::tableFunction(const TableFunctionRelation &Function) {
  Operator *Input = input(Function);
  Operator *Kept = nullptr;
  if (Function.Lateral) {
    Input = Graph.append<LateralViewForwardOp>(Input);
    Kept = selectAll(Input, Naming::AsInInput);
  }
  TableFunctionCall Call = Function.Call;
  auto *UDTF = Graph.append<UDTFOp>(arguments(Input, Call.Args));
  UDTF->Call = std::move(Call);
  deriveOutputs(*UDTF);
  if (!Kept)
    return UDTF;
  auto *Join = Graph.append<LateralViewJoinOp>(Kept);
  link(UDTF, Join);
  return finish(Join);
}

Operator *Builder::script(const ScriptRelation &Script) {
  ScriptCall Call = Script.Call;
  auto *Op = Graph.append<ScriptOp>(arguments(input(Script), Call.Args));
  Op->Call = std::move(Call);
  return finish(Op);
}

/// The Select that reads a shuffle. A value that the select list below gives twice travels once,
/// and a constant not at all.
Operator *Builder::afterShuffle(ReduceSinkOp *Shuffle) {
  SelectOp *Select = selectAll(Shuffle, Naming::ByPlace);
  const auto *List = dyn_cast<SelectOp>(Shuffle->Inputs[0]);
  if (!List || !Graph.Optimize)
    return Select;
  ColumnSet Keys;
  for (const SortKey &Key : Shuffle->Keys)
    Keys.insert(columnIdOf(Key.Value));
  std::vector<Binding> Columns = List->Columns;
  std::ranges::stable_partition(Columns, [&](const Binding &B) { return Keys.contains(B.Id); });
  std::unordered_map<size_t, Binding> Carried;
  llvm::DenseMap<ColumnId, const Expr *> Values;
  for (const Binding &Column : Columns) {
    const Binding &First = Carried.try_emplace(hashExpr(Column.Value), Column).first->second;
    if (Keys.contains(Column.Id) || !isDeterministic(Column.Value))
      continue;
    if (isa<ConstantExpr>(Column.Value) && Column.Value->Ty->isPrimitive())
      Values[Column.Id] = Column.Value;
    else if (First.Id != Column.Id && sameExpr(First.Value, Column.Value))
      Values[Column.Id] = Ctx.column(First.Id);
  }
  for (Binding &Column : Select->Columns)
    Column.Value = Graph.substitute(Column.Value, Values);
  return Select;
}

Operator *Builder::sort(Operator *Input, const SortRelation &Sort) {
  ReduceSinkOp *Shuffle = shuffle(Input, Sort.Keys, Sort.Distribution);
  Shuffle->OrderMatters = true;
  Shuffle->Reducers = Sort.Total ? 1 : ReduceSinkOp::AnyNumber;
  return afterShuffle(Shuffle);
}

/// The keys by which a LIMIT orders Rows, when those are just the columns of an aggregation, so
/// that only the first groups need be kept.
static std::vector<SortKey> groupOrder(OperatorGraph &Graph, const Relation &Rows) {
  const auto *Project = dyn_cast<ProjectRelation>(&Rows);
  const auto *Groups = Project ? dyn_cast<AggregateRelation>(Rows.Inputs[0]) : nullptr;
  if (!Groups || !Graph.CostBased || !Graph.Conf.dialect().has(Feature::LimitedGroupsAreSorted) ||
      !llvm::equal(Project->Columns, Groups->Outputs, [](const Binding &Column, ColumnId Id) {
        return columnIdOf(Column.Value) == Id && Column.Value->Ty->isPrimitive();
      }))
    return {};
  std::vector<SortKey> Keys;
  for (ColumnId Id : ArrayRef(Rows.Outputs).take_front(Groups->Groups.Keys.size()))
    Keys.push_back({Graph.Ctx.column(Id), false, !Graph.Conf.get(setting::DefaultNullsLast)});
  return Keys;
}

/// Each mapper or reducer applies a limit of its own. Unless there is only one, or the client
/// stops fetching, one more reducer must apply it to the whole.
Operator *Builder::limit(const LimitRelation &Limit) {
  const auto *Sort = dyn_cast<SortRelation>(Limit.Inputs[0]);
  const Relation *Below = Limit.Inputs[0];
  while (isa<ProjectRelation>(Below) && isa<SortRelation>(Below->Inputs[0]))
    Below = Below->Inputs[0];
  const auto *Order = dyn_cast<SortRelation>(Below);
  bool IsExact =
      (Order && Order->Total) || (&Limit == ResultLimit && (!Order || Order->Keys.empty()));

  Operator *Input = input(Limit);
  if (std::vector<SortKey> Keys = groupOrder(Graph, *Limit.Inputs[0]); !Keys.empty()) {
    SortRelation ByKeys;
    ByKeys.Keys = std::move(Keys);
    ByKeys.Total = IsExact = true;
    Input = sort(Input, ByKeys);
  }
  if (!IsExact) {
    auto *Partial = Graph.append<LimitOp>(Input);
    Partial->IsPartial = true;
    Partial->Limit.Count = Limit.Limit.Offset + Limit.Limit.Count;
    // Keys that are evaluated again must give the same order again.
    bool Repeats = Sort && llvm::all_of(valuesOf(Sort->Keys), isDeterministic) &&
                   llvm::all_of(Sort->Distribution, isDeterministic);
    ReduceSinkOp *Shuffle =
        Repeats ? shuffle(Partial, Sort->Keys, Sort->Distribution) : shuffle(Partial, {}, {});
    Shuffle->Reducers = 1;
    Shuffle->OrderMatters = !Shuffle->Keys.empty();
    Input = selectAll(Shuffle, Naming::ByPlace);
  }
  auto *Op = Graph.append<LimitOp>(Input);
  Op->Limit = Limit.Limit;
  return Op;
}

/// The UNION ALLs of a union that starts with some are one operator with it.
static void collectBranches(const Relation &Union, std::vector<const Relation *> &Branches) {
  for (const Relation *Branch : Union.Inputs) {
    if (isa<UnionRelation>(Branch))
      collectBranches(*Branch, Branches);
    else
      Branches.push_back(Branch);
  }
}

static unsigned countUnions(const Relation *Rel) {
  unsigned Count = isa<UnionRelation>(Rel);
  for (const Relation *Input : Rel->Inputs)
    Count += countUnions(Input);
  return Count;
}

Operator *Builder::unionAll(const Relation &Union) {
  auto *Op = Ctx.make<UnionOp>();
  Op->Outputs = Union.Outputs;
  std::vector<const Relation *> Branches;
  collectBranches(Union, Branches);
  unsigned Number = Unions + countUnions(&Union);
  std::string Outer = Scope.empty() ? "null" : Scope.substr(0, Scope.size() - 1);
  for (auto [Index, Branch] : llvm::enumerate(Branches)) {
    std::string Path = quirks::unionBranchPath(Index, Branches.size());
    llvm::SaveAndRestore Inner(Scope, fmt::format("{0}{1}:_u{2}{1}:", Outer, Path, Number));
    link(build(Branch), Op);
    Op->Sources.push_back(idsOf(Branch->Outputs));
  }
  Unions = Number;
  return selectAll(Op, Naming::ByPlace);
}

Operator *Builder::buildNew(const Relation &Rel) {
  switch (Rel.K) {
  case Relation::Kind::Scan:
  case Relation::Kind::Values:
    return scan(Rel);
  case Relation::Kind::Block:
    return block(cast<BlockRelation>(Rel));
  case Relation::Kind::Filter:
    return filter(cast<FilterRelation>(Rel));
  case Relation::Kind::Project:
    return selectList(cast<ProjectRelation>(Rel));
  case Relation::Kind::Join:
    return join(cast<JoinRelation>(Rel));
  case Relation::Kind::Aggregate:
    return aggregate(cast<AggregateRelation>(Rel));
  case Relation::Kind::Window:
    return window(cast<WindowRelation>(Rel));
  case Relation::Kind::PartitionedFunction:
    return partitionedFunction(cast<PartitionedFunctionRelation>(Rel));
  case Relation::Kind::TableFunction:
    return tableFunction(cast<TableFunctionRelation>(Rel));
  case Relation::Kind::Script:
    return script(cast<ScriptRelation>(Rel));
  case Relation::Kind::Sort:
    return sort(input(Rel), cast<SortRelation>(Rel));
  case Relation::Kind::Limit:
    return limit(cast<LimitRelation>(Rel));
  case Relation::Kind::Union:
    break;
  }
  return unionAll(Rel);
}

Operator *Builder::build(const Relation *Rel) {
  if (Operator *Shared = Built.lookup(Rel))
    return Shared;
  Operator *Op = buildNew(*Rel);
  Built[Rel] = Op;
  return Op;
}

/// The shuffle that brings each bucket's rows together, in the table's order.
Operator *Builder::bucketed(Operator *Input, const Table &Target, ArrayRef<const Expr *> Columns) {
  const StorageDescriptor &Storage = Target.Storage;
  Predicates Distribution;
  for (const std::string &Name : Storage.BucketColumns)
    if (std::optional<size_t> Index = findColumn(Storage.Columns, Name))
      Distribution.push_back(Columns[*Index]);
  std::vector<SortKey> Keys;
  for (const SortColumn &Column : Storage.SortColumns)
    if (std::optional<size_t> Index = findColumn(Storage.Columns, Column.Name))
      Keys.push_back({Columns[*Index], !Column.Ascending, Column.Ascending});
  if (Keys.empty() && Graph.Conf.dialect().has(Feature::BucketsSortByTheirColumns))
    Keys = ascending(Distribution);
  ReduceSinkOp *Shuffle = shuffle(Input, std::move(Keys), std::move(Distribution));
  Shuffle->Reducers = Storage.NumBuckets;
  return afterShuffle(Shuffle);
}

/// Rel, if it only converts its input's columns to the types of a table's.
static const ProjectRelation *asConversion(const Relation *Rel) {
  const auto *Project = dyn_cast<ProjectRelation>(Rel);
  auto Converts = [](const Binding &Column, ColumnId Source) {
    const auto *Cast = dyn_cast<CastExpr>(Column.Value);
    return columnIdOf(Cast ? Cast->Args[0] : Column.Value) == Source;
  };
  return Project && llvm::equal(Project->Columns, Rel->Inputs[0]->Outputs, Converts) ? Project
                                                                                     : nullptr;
}

void Builder::addDestination(const Destination &To) {
  if (To.K == Destination::Result) {
    const Relation *Top = To.Query;
    while (isa<ProjectRelation>(Top))
      Top = Top->Inputs[0];
    if (const auto *Limit = dyn_cast<LimitRelation>(Top)) {
      ResultLimit = Limit;
      Graph.FetchLimit = Limit->Limit.Count;
    }
  }

  Operator *Rows = nullptr;
  if (!To.Target || To.Target->Storage.NumBuckets <= 0 ||
      To.Target->Storage.BucketColumns.empty()) {
    Rows = build(To.Query);
  } else if (const ProjectRelation *Conversion = asConversion(To.Query)) {
    Rows = bucketed(input(*Conversion), *To.Target, valuesOf(Conversion->Columns));
    Rows = project(Rows, Conversion->Columns);
  } else {
    Predicates Columns;
    for (ColumnId Id : To.Query->Outputs)
      Columns.push_back(Ctx.column(Id));
    Rows = bucketed(build(To.Query), *To.Target, Columns);
  }
  auto *Sink = Graph.append<FileSinkOp>(Rows);
  Sink->To = &To;
  Sink->Outputs = Sink->Columns = idsOf(To.Query->Outputs);
  Graph.Sinks.push_back(Sink);
}

void buildOperators(OperatorGraph &Graph) {
  Builder B(Graph);
  for (const Destination &To : Graph.Statement.Destinations)
    B.addDestination(To);
}

} // namespace hivec
