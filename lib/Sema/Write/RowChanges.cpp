#include "Sema/Write/RowChanges.h"

#include "Basic/Plural.h"
#include "Iceberg/TableView.h"
#include "Sema/Iceberg/Views.h"
#include "Sema/Intrinsics.h"
#include "Sema/Lookup.h"
#include "Sema/Query/OpenRows.h"
#include "Sema/Query/Tables.h"
#include "Sema/Write/Transactional.h"

#include <llvm/ADT/STLExtras.h>

namespace hivec {

const Table &changeableTable(Analysis &Analyzer, const ast::TableName &Name,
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

std::vector<ast::Name> assignedColumns(ArrayRef<ast::Assignment> Assignments) {
  std::vector<ast::Name> Names;
  for (const ast::Assignment &Each : Assignments)
    Names.push_back(Each.Column);
  return Names;
}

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
  // The count is inside the filter, or one that folds to false would take the count with it.
  auto Counting = [&](const Expr *Condition) {
    std::atomic<uint64_t> *Count = Analyzer.Sema.ChangedRows;
    return Count ? countingRows(Ctx, Condition, IsChanged, *Count) : Condition;
  };
  if (Target.isPartitioned()) {
    Rows = Analyzer.Build.filter(Rows, Counting(Ctx.call("or", {IsChanged, IsKept})));
    Partitioning ByPartition{ArrayRef(Values).take_back(Target.PartitionKeys.size()).vec()};
    Rows = Analyzer.Build.window(Rows, std::move(ByPartition), "max", IsChanged);
    Rows = Analyzer.Build.filter(Rows, Ctx.column(Rows->Outputs.back()));
  } else {
    Rows = Analyzer.Build.filter(Rows, removesSingleRows() ? IsChanged : Counting(IsKept));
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

} // namespace hivec
