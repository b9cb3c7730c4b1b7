// UPDATE, DELETE and MERGE, each rewritten as an INSERT OVERWRITE of its own table.
//
// The statement becomes a list of actions, each with a condition. A query reads the table, for a
// MERGE joined with the source, and works out what becomes of every row. Rows that no action takes
// are written back as they were, and deleted ones are left out. Only the partitions in which
// something changed are overwritten.
//
// This is legal because the statement locks the table exclusively, and because an update may not
// set a partition column, so no row moves to a partition that was not read. Several partitions may
// spell one value, as n=1 and n=01 do, so a row goes back under the text of its own partition's
// name.
//
// An Iceberg table can remove single rows. There the query gives only those that change, each with
// the file and the position that it had.

#include "Basic/Plural.h"
#include "Iceberg/TableView.h"
#include "Sema/DDL/Descriptors.h"
#include "Sema/Iceberg/RowFilters.h"
#include "Sema/Iceberg/Views.h"
#include "Sema/Iceberg/Writes.h"
#include "Sema/Intrinsics.h"
#include "Sema/Lookup.h"
#include "Sema/Query/From.h"
#include "Sema/Query/OpenRows.h"
#include "Sema/Query/Resolver.h"
#include "Sema/Query/Syntax.h"
#include "Sema/Query/Tables.h"
#include "Sema/Write/TableWriter.h"
#include "Sema/Write/Transactional.h"
#include "Sema/Write/Write.h"

#include <llvm/ADT/STLExtras.h>

namespace hivec {

/// When the table is open, it has the Assigned columns.
static const Table &changeableTable(Analysis &Analyzer, const ast::TableName &Name,
                                    ArrayRef<ast::Name> Assigned) {
  if (Assumptions *Assumed = Analyzer.Sema.Assumed) {
    const Table *Found = findTable(Analyzer.Sema, Name);
    if (!Found) {
      Analyzer.report(missingTable(Analyzer.Sema, Name));
      Found = &standInFor(Analyzer.Sema, Name);
    }
    if (isOpen(*Found)) {
      for (const ast::Name &Column : Assigned)
        Assumed->addColumn(Found->qualifiedName(), Column.lower());
      return withUsedColumns(Analyzer, *Found);
    }
  }
  if (const Table *Found = findTable(Analyzer.Sema, Name);
      Found && (Found->isIceberg() || Name.Part))
    return resolveForWriting(Analyzer.Sema, *Found, Name);
  if (!Analyzer.observer()) // The statement's names mean the same without it.
    requireTransactionManager(Analyzer.Conf, ErrorMsg::ACID_OP_ON_NONACID_TXNMGR, Name.Range,
                              "changing rows");
  const Table &T = getTable(Analyzer.Sema, Name);
  if (T.isView() || T.isMaterializedView())
    fail(ErrorMsg::UPDATE_DELETE_VIEW, Name.Range, "cannot change the rows of {}, which is a view",
         T.Name);
  return T;
}

namespace {

/// A list of actions. Each row takes the first whose condition it meets, or else stays as it is.
class RowChange {
public:
  /// Statement is update, delete or merge.
  RowChange(Analysis &Analyzer, const Table &Target, SourceRange Range, StringRef Statement)
      : Analyzer(Analyzer), Ctx(Analyzer.Ctx), Target(Target), Writer(Analyzer, Target, Range),
        Range(Range), Statement(Statement) {}

  bool removesSingleRows() const { return Target.View != nullptr; }
  /// Where each row lies now: the texts of its partition keys, or its file and position.
  ArrayRef<const Expr *> origins() const { return Origins; }

  /// Reads the table. Its columns are then the values that a row has before the change.
  NamedRelation scan(const ast::Name &Alias);
  /// For a MERGE, whose join passes the table's columns on under other ids.
  void setOldValues(const NamedRelation &Rows);
  /// Those of Condition's terms that read only partition keys, so that other partitions are not
  /// read.
  const Expr *partitionFilter(const Expr *Condition) const;

  void addUpdate(const Expr *Condition, const Resolver &TheResolver,
                 ArrayRef<ast::Assignment> Assignments);
  void addDelete(const Expr *Condition) { Actions.push_back({Condition, {}}); }
  void addInsert(const Expr *Condition, const Resolver &TheResolver,
                 const ast::MergeClause &Clause);
  /// Exists is true for the rows of Rows that the table has now.
  void write(Relation *Rows, const Expr *Exists, ResolvedStatement &Result);

private:
  struct Action {
    const Expr *Condition;
    std::vector<const Expr *> Values; ///< For every column; none for a delete.
  };

  const Expr *valueFor(const Resolver &TheResolver, const ast::Expr &Written, size_t Index) const;
  const Expr *choose(function_ref<const Expr *(const Action &)> ValueOf, const Expr *Else) const;
  void checkChangeable() const;
  Relation *applyActions(Relation *Rows, const Expr *Exists);

  Analysis &Analyzer;
  QueryContext &Ctx;
  const Table &Target;
  TableWriter Writer;
  SourceRange Range;
  StringRef Statement;
  std::vector<const Expr *> Old, Origins;
  std::vector<Action> Actions;
};

} // namespace

/// No statement can name such a column, since it is not in lower case.
static constexpr StringRef OriginPrefix = "ORIGIN ";

NamedRelation RowChange::scan(const ast::Name &Alias) {
  NamedRelation Rows = scanTable(Analyzer, Target, Alias);
  auto &Scan = *cast<ScanRelation>(Rows.Rel);
  auto AddOrigin = [&](std::string Name, const Type *Ty, ScanColumn::Kind Kind, unsigned Index) {
    ColumnId Id = Ctx.addColumn(Name, Ty);
    Scan.Columns.push_back({Id, Kind, Index});
    Rows.Names.add({Scan.Alias, OriginPrefix.str() + Name, Id, NamedColumn::Virtual});
  };
  for (auto [Index, Key] : llvm::enumerate(Target.PartitionKeys))
    AddOrigin(Key.Name, Type::string(), ScanColumn::PartitionText, Index);
  if (removesSingleRows()) {
    using enum iceberg::VirtualColumn;
    AddOrigin("file__path", Type::string(), ScanColumn::OfFormat, unsigned(FilePath));
    AddOrigin("row__position", Type::int64(), ScanColumn::OfFormat, unsigned(RowPosition));
  }
  deriveOutputs(Scan);
  setOldValues(Rows);
  return Rows;
}

void RowChange::setOldValues(const NamedRelation &Rows) {
  Old = Analyzer.Build.columns(ArrayRef(Rows.Rel->Outputs).take_front(Writer.columns().size()));
  Origins.clear();
  for (const NamedColumn &Each : Rows.Names.columns())
    if (Each.Name.starts_with(OriginPrefix))
      Origins.push_back(Ctx.column(Each.Id));
}

const Expr *RowChange::partitionFilter(const Expr *Condition) const {
  llvm::DenseSet<ColumnId> Keys;
  for (const Expr *Key : ArrayRef(Old).take_back(Target.PartitionKeys.size()))
    Keys.insert(cast<ColumnExpr>(Key)->Id);
  SmallVector<const Expr *, 4> Terms = conjuncts(Condition);
  llvm::erase_if(Terms, [&](const Expr *Term) {
    bool OnlyKeys = !Keys.empty() && isDeterministic(Term);
    forEachColumn(Term, [&](ColumnId Id) { OnlyKeys &= Keys.contains(Id); });
    return !OnlyKeys;
  });
  return Ctx.conjunction(Terms);
}

const Expr *RowChange::valueFor(const Resolver &TheResolver, const ast::Expr &Written,
                                size_t Index) const {
  return isa<ast::DefaultExpr>(Written) ? Writer.defaultValue(Index)
                                        : Writer.convert(TheResolver.resolve(Written), Index);
}

void RowChange::addUpdate(const Expr *Condition, const Resolver &TheResolver,
                          ArrayRef<ast::Assignment> Assignments) {
  if (removesSingleRows() && !Analyzer.Conf.get(setting::SplitUpdate))
    fail(ErrorMsg::NON_NATIVE_ACID_UPDATE, Range, "updating an Iceberg table needs {}=true",
         setting::SplitUpdate);
  std::vector<const Expr *> Values = Old;
  for (const auto &[Name, Value] : Assignments) {
    if (Analyzer.isUnknown(Name.Text)) {
      TheResolver.resolve(*Value);
      continue;
    }
    size_t Index = Writer.indexOf(Name, ErrorMsg::INVALID_TARGET_COLUMN_IN_SET_CLAUSE);
    if (Index >= Target.Storage.Columns.size())
      fail(ErrorMsg::UPDATE_CANNOT_UPDATE_PART_VALUE, Name.Range,
           "cannot update {}, which is a partition column", Name.Text);
    if (llvm::is_contained(Target.Storage.BucketColumns, Name.lower()))
      fail(ErrorMsg::UPDATE_CANNOT_UPDATE_BUCKET_VALUE, Name.Range,
           "cannot update {}, which the table is bucketed by", Name.Text);
    Values[Index] = valueFor(TheResolver, *Value, Index);
  }
  Actions.push_back({Condition, std::move(Values)});
}

void RowChange::addInsert(const Expr *Condition, const Resolver &TheResolver,
                          const ast::MergeClause &Clause) {
  size_t Wanted = Clause.Columns.empty() ? Old.size() : Clause.Columns.size();
  auto MayBeList = [&](const ast::Expr *Value) { return mayBeList(Analyzer, *Value); };
  auto IsUnknown = [&](const ast::Name &Name) { return Analyzer.isUnknown(Name.Text); };
  if ((isOpen(Target) && Clause.Columns.empty()) || llvm::any_of(Clause.Values, MayBeList) ||
      llvm::any_of(Clause.Columns, IsUnknown)) {
    for (const ast::Expr *Value : Clause.Values)
      if (!isa<ast::DefaultExpr>(Value))
        TheResolver.resolve(*Value);
    return Analyzer.markSketch();
  }
  if (Clause.Values.size() != Wanted)
    fail(ErrorMsg::TARGET_TABLE_COLUMN_MISMATCH, Clause.Range,
         "the insert into {} needs {}, but is given {}", Target.Name, countOf(Wanted, "value"),
         Clause.Values.size());
  std::vector<const Expr *> Values(Old.size());
  for (auto [Position, Value] : llvm::enumerate(Clause.Values)) {
    size_t Index = Clause.Columns.empty()
                       ? Position
                       : Writer.indexOf(Clause.Columns[Position], ErrorMsg::INVALID_COLUMN);
    if (Values[Index])
      fail(ErrorMsg::DUPLICATE_COLUMN_NAMES, Clause.Columns[Position].Range,
           "column '{}' is listed twice", Clause.Columns[Position].lower());
    Values[Index] = valueFor(TheResolver, *Value, Index);
  }
  for (auto [Index, Value] : llvm::enumerate(Values))
    if (!Value)
      Value = Writer.defaultValue(Index);
  Actions.push_back({Condition, std::move(Values)});
}

/// CASE WHEN each action's condition THEN ValueOf that action ... ELSE Else END; or only Else, when
/// no action gives another value.
const Expr *RowChange::choose(function_ref<const Expr *(const Action &)> ValueOf,
                              const Expr *Else) const {
  std::vector<const Expr *> Args;
  bool Varies = false;
  for (const Action &Candidate : Actions) {
    Args.insert(Args.end(), {Candidate.Condition, ValueOf(Candidate)});
    Varies |= !sameExpr(Args.back(), Else);
  }
  Args.push_back(Else);
  return Varies ? Ctx.implicitCast(Ctx.call("when", Args), Else->Ty) : Else;
}

void RowChange::checkChangeable() const {
  if (Target.isInsertOnly() && Analyzer.Conf.dialect().has(Feature::TransactionalKinds))
    fail(ErrorMsg::ACID_OP_ON_INSERTONLYTRAN_TABLE, Range,
         "cannot change the rows of {}, which is insert-only", Target.Name);
  if (!isOpen(Target) && !Target.isFullAcid() && !removesSingleRows())
    fail(ErrorMsg::ACID_OP_ON_NONACID_TABLE, Range,
         "cannot change the rows of {}, which is not a transactional table", Target.Name);
}

/// Gives each row its new values, its origins, and two flags: whether it is in the table afterwards
/// (kept), and whether an action took it (changed).
Relation *RowChange::applyActions(Relation *Rows, const Expr *Exists) {
  // Each condition is computed once, so that a volatile one decides alike for every column.
  std::vector<Binding> Decided;
  ColumnMap PassedOn;
  for (const Expr *Column : Analyzer.Build.columns(Rows->Outputs)) {
    Decided.push_back(Analyzer.Build.bind(Column));
    PassedOn[cast<ColumnExpr>(Column)->Id] = Ctx.column(Decided.back().Id);
  }
  for (Action &Each : Actions) {
    Decided.push_back(Analyzer.Build.bind(Each.Condition));
    Each.Condition = Ctx.column(Decided.back().Id);
  }
  Rows = Analyzer.Build.project(Rows, std::move(Decided));

  // Where only the rows that change are written, a delete need not read their values.
  const bool NeedsValues = !removesSingleRows() || Statement != "delete";
  std::vector<const Expr *> Values;
  for (size_t Index = 0; Index < Old.size(); ++Index) {
    auto ValueOf = [&](const Action &Each) {
      return Each.Values.empty() ? Old[Index] : Each.Values[Index];
    };
    Values.push_back(NeedsValues ? choose(ValueOf, Old[Index]) : Ctx.null(Old[Index]->Ty));
  }
  const size_t Stored = Target.Storage.Columns.size();
  for (auto [Key, Origin] : llvm::enumerate(Origins)) {
    auto OriginOf = [&](const Action &Each) {
      if (removesSingleRows() || Each.Values.empty() ||
          Each.Values[Stored + Key] == Old[Stored + Key])
        return Origin;
      return partitionTextOf(Ctx, Each.Values[Stored + Key]);
    };
    Values.push_back(choose(OriginOf, Origin));
  }
  Values.push_back(
      choose([&](const Action &Each) { return Ctx.boolean(!Each.Values.empty()); }, Exists));
  Values.push_back(choose([&](const Action &) { return Ctx.boolean(true); }, Ctx.boolean(false)));
  for (const Expr *&Value : Values)
    Value = Analyzer.Build.substitute(Value, PassedOn);
  return Analyzer.Build.project(Rows, Values);
}

/// Constraints are checked on the rows that are both kept and changed.
///
/// Without partitions, the kept rows are written. With them, a window finds the partitions that
/// have a changed row, and the rows of the others are dropped. Deleted rows still go to the writer,
/// with the kept flag as a last column, so that a partition that loses all its rows is overwritten
/// too. Where single rows can be removed, the writer gets the changed ones in the same form.
void RowChange::write(Relation *Rows, const Expr *Exists, ResolvedStatement &Result) {
  checkChangeable();
  if (Analyzer.Sema.Diags.hasErrors())
    return;
  Rows = applyActions(Rows, Exists);
  std::vector<const Expr *> Values = Analyzer.Build.columns(Rows->Outputs);
  const Expr *IsChanged = Values.back(), *IsKept = Values[Values.size() - 2];
  std::vector<const Expr *> Places = ArrayRef(Values).drop_front(Old.size()).drop_back(2).vec();
  Values.resize(Old.size());
  Rows = Analyzer.Build.filter(
      Rows, Writer.constraintCheck(Values, Ctx.call("and", {IsChanged, IsKept})));
  if (Target.isPartitioned()) {
    Rows = Analyzer.Build.filter(Rows, Ctx.call("or", {IsChanged, IsKept}));
    Partitioning ByPartition{ArrayRef(Values).take_back(Target.PartitionKeys.size()).vec()};
    Rows = Analyzer.Build.window(Rows, std::move(ByPartition), "max", IsChanged);
    Rows = Analyzer.Build.filter(Rows, Ctx.column(Rows->Outputs.back()));
  } else {
    Rows = Analyzer.Build.filter(Rows, removesSingleRows() ? IsChanged : IsKept);
  }
  if (!Places.empty()) {
    Values.resize(Target.Storage.Columns.size());
    llvm::append_range(Values, Places);
    Values.push_back(IsKept);
  }

  Destination To{.K = Destination::ExistingTable,
                 .Query = Analyzer.Build.project(Rows, Values),
                 .Target = &Target,
                 .DynamicKeys = unsigned(Target.PartitionKeys.size()),
                 .Overwrite = !removesSingleRows(),
                 .HasKeepColumn = !Places.empty(),
                 .RowChange = removesSingleRows() ? Statement : ""};
  Result.Destinations.push_back(std::move(To));
}

/// Makes the statement drop whole files of an Iceberg table, if that is all that Condition asks.
static bool deletesWholeFiles(Analysis &Analyzer, const Relation &Rows, const Expr *Condition,
                              const ast::TableName &Name, ResolvedStatement &Result) {
  const auto *Scan = dyn_cast<ScanRelation>(&Rows);
  if (!Scan || !Scan->Source->View || Analyzer.Sema.Diags.hasErrors())
    return false;
  const Table &Filtered =
      withRowFilter(Analyzer.Ctx, *Scan->Source, Scan->Columns, Condition, Analyzer.Conf);
  if (!matchesWholeFiles(Analyzer.Sema, Filtered))
    return false;
  auto *Desc = Analyzer.Ctx.make<DeleteFilesDesc>();
  Desc->Caller = &Analyzer.Ctx.Functions;
  Desc->Target = &Filtered;
  Desc->WrittenName = Analyzer.Sema.Source.slice(Name.Range);
  Result.DDL = Desc;
  return true;
}

static std::vector<ast::Name> assignedColumns(ArrayRef<ast::Assignment> Assignments) {
  std::vector<ast::Name> Names;
  for (const ast::Assignment &Each : Assignments)
    Names.push_back(Each.Column);
  return Names;
}

/// Deletes the rows that meet Where; or, with Assignments, updates them.
static void changeRows(Analysis &Analyzer, const ast::TableName &Name, const ast::Expr *Where,
                       ArrayRef<ast::Assignment> Assignments, ResolvedStatement &Result) {
  const Table &Target = changeableTable(Analyzer, Name, assignedColumns(Assignments));
  Result.Outputs.emplace_back(entityOf(Target)).Exclusive = true;
  RowChange Change(Analyzer, Target, Name.Range, Assignments.empty() ? "delete" : "update");
  NamedRelation Rows = Change.scan(Name.Table);
  Resolver TheResolver(Analyzer, Rows.Names, "WHERE");
  TheResolver.Rows = &Rows.Rel;
  const Expr *Condition = Where ? TheResolver.condition(*Where) : Analyzer.Ctx.boolean(true);
  if (Assignments.empty() && Analyzer.Conf.get(setting::OptimizeDeleteMetadataOnly) &&
      deletesWholeFiles(Analyzer, *Rows.Rel, Condition, Name, Result))
    return;
  if (Where && Change.removesSingleRows())
    Rows.Rel =
        Analyzer.Build.filter(Rows.Rel, std::exchange(Condition, Analyzer.Ctx.boolean(true)));
  else if (Where)
    Rows.Rel = Analyzer.Build.filter(Rows.Rel, Change.partitionFilter(Condition));
  TheResolver.Clause = "SET";
  if (Assignments.empty())
    Change.addDelete(Condition);
  else
    Change.addUpdate(Condition, TheResolver, Assignments);
  Change.write(Rows.Rel, Analyzer.Ctx.boolean(true), Result);
}

void analyzeUpdate(Analysis &Analyzer, const ast::UpdateStmt &Update, ResolvedStatement &Result) {
  changeRows(Analyzer, Update.Table, Update.Where, Update.Assignments, Result);
}

void analyzeDelete(Analysis &Analyzer, const ast::DeleteStmt &Delete, ResolvedStatement &Result) {
  changeRows(Analyzer, Delete.Table, Delete.Where, {}, Result);
}

void deletePartitions(SemaContext &Sema, const Table &T, const ast::TableName &Name,
                      ArrayRef<ast::PartitionSpec> Clauses, ResolvedStatement &Result) {
  Analysis Analyzer(Sema);
  QueryContext &Ctx = Analyzer.Ctx;
  RowChange Change(Analyzer, T, Name.Range, "delete");
  NamedRelation Rows = Change.scan(Name.Table);
  std::vector<const Expr *> Alternatives;
  for (const ast::PartitionSpec &Clause : Clauses) {
    std::vector<const Expr *> Tests = {Ctx.boolean(true)};
    for (const ast::PartitionValue &Item : Clause.Values) {
      auto [Index, Value] = resolvePartitionColumn(Sema, T, Item, NamedPartitions::Identities);
      const Expr *Key = Ctx.column(Rows.Rel->Outputs[Index]);
      const auto *Constant = dyn_cast_or_null<ConstantExpr>(Value);
      if (Constant && Constant->Value->isNull(0) && (Item.Operator == "=" || Item.Operator == "!="))
        Tests.push_back(Ctx.call(Item.Operator == "=" ? "isnull" : "isnotnull", Key));
      else if (Value)
        Tests.push_back(Ctx.call(Item.Operator, {Key, Value}));
    }
    Alternatives.push_back(Ctx.conjunction(Tests));
  }
  const Expr *Condition =
      Alternatives.size() == 1 ? Alternatives.front() : Ctx.call("or", Alternatives);
  if (deletesWholeFiles(Analyzer, *Rows.Rel, Condition, Name, Result))
    return;
  Change.addDelete(Ctx.boolean(true));
  Change.write(Analyzer.Build.filter(Rows.Rel, Condition), Ctx.boolean(true), Result);
}

static void checkClauses(ArrayRef<ast::MergeClause> Clauses) {
  const ast::MergeClause *Update = nullptr, *Delete = nullptr;
  for (const ast::MergeClause &Clause : Clauses) {
    if (Clause.Action == ast::MergeClause::Update && std::exchange(Update, &Clause))
      fail(ErrorMsg::MERGE_TOO_MANY_UPDATE, Clause.Range,
           "a MERGE can have only one UPDATE clause");
    if (Clause.Action == ast::MergeClause::Delete && std::exchange(Delete, &Clause))
      fail(ErrorMsg::MERGE_TOO_MANY_DELETE, Clause.Range,
           "a MERGE can have only one DELETE clause");
  }
  if (Update && Delete && !Clauses[0].Condition)
    fail(ErrorMsg::MERGE_PREDIACTE_REQUIRED, Clauses[0].Range,
         "the first of two WHEN MATCHED clauses needs a condition: AND ...");
}

/// Passes Rows on under new ids, with Marker as the last column. After an outer join, that column
/// is NULL exactly where this side had no row.
static const Expr *addMarker(Analysis &Analyzer, NamedRelation &Rows, const Expr *Marker) {
  std::vector<Binding> Columns;
  Scope Names = Rows.Names.withoutColumns();
  for (NamedColumn Column : Rows.Names.columns()) {
    Column.Id = Columns.emplace_back(Analyzer.Build.bind(Analyzer.Ctx.column(Column.Id))).Id;
    Names.add(std::move(Column));
  }
  Columns.push_back(Analyzer.Build.bind(Marker));
  Rows = {Analyzer.Build.project(Rows.Rel, std::move(Columns)), std::move(Names)};
  return Analyzer.Ctx.column(Rows.Rel->Outputs.back());
}

/// Leaves one row for each row of the table, which RowKey tells apart, however many it matched.
/// With MustBeUnique, a second match fails the statement instead. Source rows that matched nothing
/// have no key, and all stay.
static Relation *checkCardinality(Analysis &Analyzer, Relation *Joined,
                                  ArrayRef<const Expr *> RowKey, bool MustBeUnique,
                                  SourceRange Range) {
  QueryContext &Ctx = Analyzer.Ctx;
  Relation *Counted = Analyzer.Build.window(Joined, {RowKey.vec()}, "row_number", {});
  const Expr *IsFirst =
      Ctx.call("or", {Ctx.call("isnull", RowKey.back()),
                      Ctx.call("=", {Ctx.column(Counted->Outputs.back()), Ctx.integer(1)})});
  Error Failure(
      ErrorMsg::FUNCTION_FAILED, Range,
      "cardinality violation: a row of the target matches more than one row of the source");
  return Analyzer.Build.filter(
      Counted,
      MustBeUnique ? runtimeCheck(Ctx, "cardinality_violation", IsFirst, Failure) : IsFirst);
}

/// The table is outer-joined with the source, since rows that match nothing must be written back;
/// with WHEN NOT MATCHED it is a full join. The table's rows are numbered first and the source's
/// marked, so that afterwards a NULL tells which side a row lacks. Each WHEN clause then becomes an
/// action. Where single rows can be removed, those that match nothing are left out, and their
/// positions stand for their numbers.
void analyzeMerge(Analysis &Analyzer, const ast::MergeStmt &Merge, ResolvedStatement &Result) {
  QueryContext &Ctx = Analyzer.Ctx;
  std::vector<ast::Name> Assigned;
  for (const ast::MergeClause &Clause : Merge.Clauses) {
    llvm::append_range(Assigned, assignedColumns(Clause.Assignments));
    llvm::append_range(Assigned, Clause.Columns);
  }
  const Table &Target = changeableTable(Analyzer, Merge.Target->Table, Assigned);
  Result.Outputs.emplace_back(entityOf(Target)).Exclusive = true;
  RowChange Change(Analyzer, Target, Merge.Target->Table.Range, "merge");
  checkClauses(Merge.Clauses);
  const ast::Name &Alias = aliasOf(*Merge.Target);
  NamedRelation Rows = Change.scan(Alias);
  std::vector<const Expr *> RowKey = Change.origins();
  if (!Change.removesSingleRows()) {
    Rows.Rel = Analyzer.Build.window(Rows.Rel, {}, "row_number", {});
    RowKey = {addMarker(Analyzer, Rows, Ctx.column(Rows.Rel->Outputs.back()))};
    Change.setOldValues(Rows);
  }
  const Expr *RowNumber = RowKey.back();

  NamedRelation Source = FromClause(Analyzer, Merge.Source).rows();
  if (Source.Names.hasTable(Alias.lower()))
    fail(ErrorMsg::AMBIGUOUS_TABLE_ALIAS, Alias.Range,
         "the target and the source are both called '{}'; give one an alias", Alias.Text);
  for (const NamedColumn *Column : Source.Names.expandStar({}))
    Analyzer.markRead(Column->Id);
  const Expr *SourceMarker = addMarker(Analyzer, Source, Ctx.boolean(true));
  Rows.Names.append(Source.Names);

  Resolver TheResolver(Analyzer, Rows.Names, "MERGE");
  TheResolver.InJoinCondition = true;
  const Expr *On = TheResolver.condition(*Merge.On);
  TheResolver.InJoinCondition = false;
  bool Inserts = Merge.Clauses.back().Action == ast::MergeClause::Insert;
  bool ReadsTarget = false;
  forEachColumn(On, [&](ColumnId Id) { ReadsTarget |= llvm::is_contained(Rows.Rel->Outputs, Id); });
  if (Inserts && !ReadsTarget && !holdsUnknownValue(On) && !Analyzer.Sema.Diags.hasErrors())
    fail(ErrorMsg::INVALID_TABLE_IN_ON_CLAUSE_OF_MERGE, Merge.On->Range,
         "with WHEN NOT MATCHED, the condition must use a column of {}", Alias.Text);
  bool ChangesMatches = Merge.Clauses.front().Action != ast::MergeClause::Insert;
  const JoinKind Kind = Change.removesSingleRows() ? (Inserts ? JoinKind::Right : JoinKind::Inner)
                                                   : (Inserts ? JoinKind::Full : JoinKind::Left);
  Rows.Rel = Analyzer.Build.join(Kind, Rows.Rel, Source.Rel, On);
  Rows.Rel = checkCardinality(Analyzer, Rows.Rel, RowKey,
                              ChangesMatches && Analyzer.Conf.get(setting::MergeCardinalityCheck),
                              Merge.On->Range);

  TheResolver.Rows = &Rows.Rel;
  const Expr *Exists = Ctx.call("isnotnull", RowNumber);
  const Expr *IsMatched = Ctx.call("and", {Exists, Ctx.call("isnotnull", SourceMarker)});
  for (const ast::MergeClause &Clause : Merge.Clauses) {
    bool IsInsert = Clause.Action == ast::MergeClause::Insert;
    const Expr *Condition =
        Ctx.conjunction({IsInsert ? Ctx.call("isnull", RowNumber) : IsMatched,
                         Clause.Condition ? TheResolver.condition(*Clause.Condition) : nullptr});
    if (IsInsert)
      Change.addInsert(Condition, TheResolver, Clause);
    else if (Clause.Action == ast::MergeClause::Update)
      Change.addUpdate(Condition, TheResolver, Clause.Assignments);
    else
      Change.addDelete(Condition);
  }
  Change.write(Rows.Rel, Exists, Result);
}

} // namespace hivec
