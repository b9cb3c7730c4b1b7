// INSERT: a query's rows go to a directory, or to a table and its partitions.

#include "Basic/Plural.h"
#include "Iceberg/TableView.h"
#include "Metastore/Catalog.h"
#include "Metastore/TableFiles.h"
#include "Sema/DDL/SemaDDL.h"
#include "Sema/Iceberg/Views.h"
#include "Sema/Iceberg/Writes.h"
#include "Sema/Lookup.h"
#include "Sema/Query/From.h"
#include "Sema/Query/OpenRows.h"
#include "Sema/Query/Query.h"
#include "Sema/Query/Syntax.h"
#include "Sema/Write/OpenTarget.h"
#include "Sema/Write/TableWriter.h"
#include "Sema/Write/Write.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringSet.h>

#include <set>

namespace hivec {

/// Analyzes the query whose rows are inserted. Only VALUES looks at the columns that they go to.
using SourceAnalyzer = function_ref<NamedRelation(ArrayRef<ValuesTarget>)>;

static void checkWritable(Analysis &Analyzer, const Table &T, const ast::Destination &Written) {
  SourceRange Range = Written.Table.Range;
  if (T.isView() || T.isMaterializedView())
    fail(ErrorMsg::DML_AGAINST_VIEW, Range, "cannot insert into {}, which is a view", T.Name);
  if (T.isExternal() && !Analyzer.Conf.get(setting::InsertIntoExternalTables))
    fail(ErrorMsg::INSERT_EXTERNAL_TABLE, Range,
         "cannot insert into the external table {} while hive.insert.into.external.tables is false",
         T.Name);
  if (T.isPartitioned() && !Written.Partition && Written.Columns.empty() &&
      !Analyzer.has(Feature::QueryErrorsOfHive3) &&
      !Analyzer.Conf.get(setting::ExecDynamicPartitionMode).equals_insensitive("nonstrict"))
    fail(ErrorMsg::NEED_PARTITION_ERROR, Range,
         "{} is partitioned, so the insert needs a PARTITION clause", T.Name);
}

/// Fills in the static values and the number of dynamic keys.
static void resolvePartitioning(Analysis &Analyzer, const ast::Destination &Written,
                                Destination &To) {
  const Table &T = *To.Target;
  SourceRange Range = Written.Partition ? Written.Partition.Range : Written.Table.Range;
  bool IsStatic = llvm::all_of(Written.Partition.Values, [](const auto &V) { return V.Value; });
  std::vector<PartitionKeyValue> Entries =
      resolvePartitionSpec(Analyzer.Sema, T, Written.Partition,
                           IsStatic ? ErrorMsg::INVALID_PARTITION : ErrorMsg::NONEXISTPARTCOL);
  if (Written.Partition && Entries.size() != T.PartitionKeys.size())
    fail(IsStatic ? ErrorMsg::INVALID_PARTITION : ErrorMsg::PARTSPEC_DIFFER_FROM_SCHEMA, Range,
         "{} has {}, but the clause names {}", T.Name,
         countOf(T.PartitionKeys.size(), "partition column"), Entries.size());
  for (const ast::PartitionValue &Item : Written.Partition.Values)
    if (Item.Value && isNullLiteral(*Item.Value))
      fail(ErrorMsg::PARTITION_SPEC_TYPE_MISMATCH, Item.Value->Range,
           "a partition's fixed value cannot be NULL");
  llvm::sort(Entries, [](const auto &X, const auto &Y) { return X.Key < Y.Key; });
  for (const PartitionKeyValue &Entry : Entries) {
    if (!Entry.Value)
      continue;
    if (To.StaticPartition.size() != Entry.Key)
      fail(ErrorMsg::PARTITION_DYN_STA_ORDER, Entry.Range,
           "{} cannot have a fixed value, since {} before it has none",
           T.PartitionKeys[Entry.Key].Name, T.PartitionKeys[To.StaticPartition.size()].Name);
    if (Entry.Value->empty())
      fail(ErrorMsg::INVALID_PARTITION, Entry.Range, "a partition's value cannot be empty");
    To.StaticPartition.push_back(*Entry.Value);
  }

  To.DynamicKeys = T.PartitionKeys.size() - To.StaticPartition.size();
  if (To.DynamicKeys == 0)
    return;
  if (!Analyzer.Conf.get(setting::ExecDynamicPartition))
    fail(ErrorMsg::DYNAMIC_PARTITION_DISABLED, Range,
         "a partition column without a value needs hive.exec.dynamic.partition=true");
  if (To.StaticPartition.empty() &&
      Analyzer.Conf.get(setting::ExecDynamicPartitionMode).equals_insensitive("strict"))
    throw Error(Error(ErrorMsg::DYNAMIC_PARTITION_STRICT_MODE, Range,
                      "at least one partition column must have a fixed value")
                    .note("set hive.exec.dynamic.partition.mode=nonstrict to allow this"));
  if (Written.IfNotExists)
    fail(ErrorMsg::INSERT_INTO_DYNAMICPARTITION_IFNOTEXISTS, Range,
         "IF NOT EXISTS needs a value for every partition column");
}

static void checkImmutable(Analysis &Analyzer, const Destination &To, SourceRange Range) {
  const Table &T = *To.Target;
  if (To.Overwrite || !T.isTrue("immutable") || To.DynamicKeys != 0 ||
      Analyzer.Sema.Files.isDryRun())
    return;
  PartitionPtr Partition =
      T.isPartitioned() ? Analyzer.Sema.Metadata.getPartition(T, To.StaticPartition) : nullptr;
  if ((Partition || !T.isPartitioned()) &&
      !Analyzer.Sema.Files.dataFiles(T, Partition.get()).empty())
    fail(ErrorMsg::INSERT_INTO_IMMUTABLE_TABLE, Range,
         "{} is immutable and holds data already, so it can only be overwritten", T.Name);
}

static void checkArchives(Analysis &Analyzer, const Destination &To, SourceRange Range) {
  if (!To.Target->isPartitioned() ||
      (To.DynamicKeys != 0 && !Analyzer.Conf.get(setting::ArchiveEnabled)))
    return;
  std::vector<std::optional<std::string>> Fixed(To.StaticPartition.begin(),
                                                To.StaticPartition.end());
  for (const PartitionPtr &Partition : Analyzer.Sema.Metadata.listPartitions(*To.Target, Fixed))
    if (Partition->Params.contains("is_archived"))
      fail(ErrorMsg::OVERWRITE_ARCHIVED_PART, Range, "cannot insert into {}, which is archived",
           partitionName(To.Target->PartitionKeys, Partition->Values));
}

/// For each of the table's columns, the value that the PARTITION clause gives it, or null.
using FixedValues = std::vector<const Expr *>;

static FixedValues staticKeysOf(Analysis &Analyzer, const Destination &To) {
  const Table &T = *To.Target;
  FixedValues Fixed(T.Storage.Columns.size());
  for (auto [Value, Key] : llvm::zip(To.StaticPartition, T.PartitionKeys))
    Fixed.push_back(Analyzer.Ctx.implicitCast(Analyzer.Ctx.string(Value), Key.Ty));
  Fixed.resize(Fixed.size() + To.DynamicKeys);
  return Fixed;
}

static FixedValues resolveIcebergInsert(Analysis &Analyzer, const Table &T,
                                        const ast::Destination &Written) {
  if (Written.IfNotExists)
    notImplemented("IF NOT EXISTS in an insert into an Iceberg table", Written.Range);
  if (Written.Overwrite)
    checkOverwritable(Analyzer.Sema, T, Written.Table.Range);
  FixedValues Fixed(T.Storage.Columns.size());
  std::set<size_t> Named;
  for (const ast::PartitionValue &Item : Written.Partition.Values) {
    auto [Index, Value] = resolvePartitionColumn(Analyzer.Sema, T, Item, NamedPartitions::Current);
    if (!Named.insert(Index).second)
      fail(ErrorMsg::GENERIC_ERROR, Item.Column.Range, "the partition column {} is named twice",
           Item.Column.Text);
    Fixed[Index] = Value;
  }
  return Fixed;
}

/// For each column of the query, the index of the table's column that it fills.
static std::vector<size_t> filledColumns(const TableWriter &Writer, const FixedValues &Fixed,
                                         ArrayRef<ast::Name> Listed) {
  size_t Total = Writer.columns().size();
  std::vector<size_t> Indices;
  std::vector<bool> IsListed(Total);
  for (const ast::Name &Name : Listed) {
    size_t Index = Indices.emplace_back(Writer.indexOf(Name, ErrorMsg::INVALID_COLUMN));
    if (Fixed[Index])
      fail(ErrorMsg::INVALID_COLUMN, Name.Range, "the PARTITION clause gives {} its value already",
           Name.Text);
    if (IsListed[Index])
      fail(ErrorMsg::DUPLICATE_COLUMN_NAMES, Name.Range, "column '{}' is listed twice", Name.Text);
    IsListed[Index] = true;
  }
  if (Listed.empty())
    for (size_t Index = 0; Index < Total; ++Index)
      if (!Fixed[Index])
        Indices.push_back(Index);
  return Indices;
}

/// Columns go by position, so a column that has the name of another of the table's is suspect.
static void warnOfShiftedColumns(Analysis &Analyzer, const TableWriter &Writer,
                                 ArrayRef<size_t> Filled, const NamedRelation &Rows,
                                 ArrayRef<SourceRange> Ranges) {
  if (!Analyzer.Sema.Diags.isEnabled(Warning::ShiftedColumns))
    return;
  llvm::StringSet<> Targets;
  for (size_t Index : Filled)
    Targets.insert(Writer.columns()[Index].Name);
  ArrayRef<NamedColumn> Given = Rows.Names.columns();
  llvm::StringSet<> InPlace;
  for (auto [Column, Index] : llvm::zip(Given, Filled))
    if (Column.Name == Writer.columns()[Index].Name)
      InPlace.insert(Column.Name);
  for (auto [Column, Index, Range] : llvm::zip(Given, Filled, Ranges))
    if (Targets.contains(Column.Name) && !InPlace.contains(Column.Name))
      return Analyzer.warn(
          Warning::ShiftedColumns, Range,
          fmt::format("'{0}' goes into column '{1}', though the table has a column '{0}'",
                      Column.Name, Writer.columns()[Index].Name),
          "INSERT matches columns by position, not by name");
}

/// Where each output of Query is written in its select list; Otherwise where that is not known.
static std::vector<SourceRange> rangesOfOutputs(const Relation *Query, SourceRange Otherwise) {
  std::vector<SourceRange> Ranges(Query->Outputs.size(), Otherwise);
  while (isa<SortRelation, LimitRelation, UnionRelation>(Query))
    Query = Query->Inputs[0];
  if (const auto *Project = dyn_cast<ProjectRelation>(Query))
    for (auto [Range, Column] : llvm::zip(Ranges, Project->Columns))
      if (Column.Value->Range.isValid())
        Range = Column.Value->Range;
  return Ranges;
}

/// Rows, as the stored columns and then the dynamic keys.
static Relation *fitRows(Analysis &Analyzer, const TableWriter &Writer, const Destination &To,
                         FixedValues Values, ArrayRef<size_t> Filled, const NamedRelation &Rows,
                         SourceRange Range) {
  std::vector<SourceRange> Ranges = rangesOfOutputs(Rows.Rel, Range);
  warnOfShiftedColumns(Analyzer, Writer, Filled, Rows, Ranges);
  size_t Stored = To.Target->Storage.Columns.size();
  for (auto [Index, Id, Place] : llvm::zip(Filled, Rows.Rel->Outputs, Ranges)) {
    const Expr *Value = Analyzer.Ctx.column(Id, Place);
    if (Index >= Stored && !Value->Ty->isPrimitive() && !Value->Ty->is(TypeKind::Unknown))
      fail(ErrorMsg::TARGET_TABLE_COLUMN_MISMATCH, Place, "a partition's value cannot be {}",
           Value->Ty->name());
    bool Converts =
        Index < Stored || Analyzer.Conf.get(setting::ExecDynamicPartitionTypeConversion);
    Values[Index] = Converts ? Writer.convert(Value, Index) : Value;
  }
  for (auto [Index, Value] : llvm::enumerate(Values))
    if (!Value)
      Value = Writer.defaultValue(Index);

  Relation *Checked = Analyzer.Build.filter(Rows.Rel, Writer.constraintCheck(Values));
  auto FirstStatic = Values.begin() + ptrdiff_t(Stored);
  Values.erase(FirstStatic, FirstStatic + ptrdiff_t(To.StaticPartition.size()));
  return sameExprs(Values, Analyzer.Build.columns(Checked->Outputs))
             ? Checked
             : Analyzer.Build.project(Checked, Values);
}

static Destination insertIntoTable(Analysis &Analyzer, const ast::Destination &Written,
                                   SourceAnalyzer Source) {
  Destination To{.K = Destination::ExistingTable,
                 .Overwrite = Written.Overwrite,
                 .IfNotExists = Written.IfNotExists};
  SourceRange Range = Written.Table.Range;
  std::optional<TableWriter> Writer;
  FixedValues Fixed;
  std::vector<size_t> Filled;
  bool IsValid = Analyzer.attempt([&] {
    To.Target =
        &resolveForWriting(Analyzer.Sema, getTable(Analyzer.Sema, Written.Table), Written.Table);
    if (fillsUnknownColumns(Analyzer, *To.Target, Written))
      return;
    checkWritable(Analyzer, *To.Target, Written);
    if (!To.Target->View)
      resolvePartitioning(Analyzer, Written, To);
    Fixed = To.Target->View ? resolveIcebergInsert(Analyzer, *To.Target, Written)
                            : staticKeysOf(Analyzer, To);
    checkImmutable(Analyzer, To, Range);
    checkArchives(Analyzer, To, Range);
    Filled = filledColumns(Writer.emplace(Analyzer, *To.Target, Range), Fixed, Written.Columns);
  });

  std::vector<ValuesTarget> Targets;
  for (size_t Index : Filled)
    Targets.push_back(
        {Writer->columns()[Index].Ty, [&, Index] { return Writer->defaultValue(Index); }});
  NamedRelation Rows = Source(Targets);
  if (!IsValid || (Rows.Names.isOpen() && !Analyzer.Sema.Assumed))
    return {};
  if (!Writer) {
    writeUnknownColumns(Analyzer, Written, Rows, To);
    To.ColumnNames = resultOf(Analyzer, Rows).ColumnNames;
    return To;
  }
  if (Rows.Names.isOpen())
    Rows = {firstColumns(Analyzer, Rows, Filled.size())};
  if (Rows.Rel->Outputs.size() != Filled.size())
    fail(ErrorMsg::TARGET_TABLE_COLUMN_MISMATCH, Range,
         "the insert into {} needs {}, but is given {}", To.Target->Name,
         countOf(Filled.size(), "column"), Rows.Rel->Outputs.size());
  To.Query = fitRows(Analyzer, *Writer, To, std::move(Fixed), Filled, Rows, Range);
  To.ColumnNames = resultOf(Analyzer, Rows).ColumnNames;
  return To;
}

static Destination insertIntoDirectory(Analysis &Analyzer, const ast::Destination &Written,
                                       const NamedRelation &Rows) {
  if (Written.Directory.Text.trim().empty())
    fail(ErrorMsg::INVALID_PATH, Written.Directory.Range, "the directory's path is empty");
  Destination To = resultOf(Analyzer, Rows);
  To.K = Destination::Directory;
  To.Overwrite = true;
  To.Path = Written.Directory.Text;
  To.IsLocal = Written.Local;
  To.Format = resolveRowFormat(Analyzer.Sema, Written.Rows, Written.File);
  return To;
}

static Entity outputOf(const Destination &To) {
  Entity Output =
      To.Target ? entityOf(*To.Target, partitionName(To.Target->PartitionKeys, To.StaticPartition))
                : Entity{.K = Entity::Directory, .Name = To.Path};
  Output.Exclusive = To.Overwrite;
  return Output;
}

static void addDestination(Analysis &Analyzer, const ast::Destination &Written,
                           SourceAnalyzer Source, ResolvedStatement &Result) {
  Destination To = Written.Directory ? insertIntoDirectory(Analyzer, Written, Source({}))
                                     : insertIntoTable(Analyzer, Written, Source);
  if (!To.Query)
    return;
  Entity Output = outputOf(To);
  for (const Destination &Earlier : Result.Destinations) {
    // Each write to an Iceberg table is a snapshot of its own.
    if (Earlier.K == Destination::Result ||
        (To.Target && To.Target->View &&
         (To.Target->View->Table->spec().isPartitioned() || (!To.Overwrite && !Earlier.Overwrite))))
      continue;
    Entity Other = outputOf(Earlier);
    if (To.DynamicKeys == 0 && Earlier.DynamicKeys == 0 && Analyzer.Text.Gaps.empty() &&
        Other.Name == Output.Name && Other.DatabaseName == Output.DatabaseName &&
        Other.PartitionName == Output.PartitionName)
      fail(ErrorMsg::OUTPUT_SPECIFIED_MULTIPLE_TIMES, Written.Range,
           "the statement writes to {} twice", Output.Name);
  }
  Result.Outputs.push_back(std::move(Output));
  Result.Destinations.push_back(std::move(To));
}

void analyzeInsert(Analysis &Analyzer, const ast::InsertStmt &Insert, ResolvedStatement &Result) {
  auto Source = [&](ArrayRef<ValuesTarget> Targets) {
    const auto *Values = dyn_cast<ast::ValuesQuery>(Insert.Source);
    if (Values && Insert.Target->Table && !Values->Limit && Values->OrderBy.empty())
      return analyzeInsertedValues(Analyzer, *Values, Targets);
    return analyzeQuery(Analyzer, *Insert.Source);
  };
  addDestination(Analyzer, *Insert.Target, Source, Result);
}

void analyzeInsertOf(Analysis &Analyzer, const ast::Destination &Written, const NamedRelation &Rows,
                     ResolvedStatement &Result) {
  addDestination(Analyzer, Written, [&](ArrayRef<ValuesTarget>) { return Rows; }, Result);
}

/// Hive gives branches that group by the same keys one reducer, which cannot make grouping sets.
static void checkSharedGrouping(Analysis &Analyzer, const Relation *Shared,
                                ArrayRef<Destination> Branches) {
  if (!Analyzer.Conf.get(setting::MultigroupbySinglereducer) ||
      Analyzer.Conf.get(setting::GroupbySkewindata))
    return;
  std::vector<const AggregateRelation *> Aggregates;
  for (const Destination &Branch : Branches)
    for (const Relation *Rel = Branch.Query; Rel != Shared && !Rel->Inputs.empty();
         Rel = Rel->Inputs[0])
      if (const auto *Aggregate = dyn_cast<AggregateRelation>(Rel))
        Aggregates.push_back(Aggregate);
  auto SameKey = [](const Binding &X, const Binding &Y) { return sameExpr(X.Value, Y.Value); };
  for (const AggregateRelation *One : Aggregates)
    for (const AggregateRelation *Other : Aggregates)
      if (One != Other && !One->Groups.GroupingSets.empty() &&
          llvm::equal(One->Groups.Keys, Other->Groups.Keys, SameKey))
        fail(ErrorMsg::HIVE_GROUPING_SETS_AGGR_NOMAPAGGR_MULTIGBY, One->Range,
             "branches with the same keys can have grouping sets only when "
             "hive.multigroupby.singlereducer is false");
}

void analyzeMultiInsert(Analysis &Analyzer, const ast::MultiInsertStmt &Insert,
                        ResolvedStatement &Result) {
  WithClause With(Analyzer, Insert.With);
  FromClause From(Analyzer, Insert.From, Insert.Branches[0].Select->Hints);
  for (const ast::InsertBranch &Branch : Insert.Branches) {
    auto Source = [&](ArrayRef<ValuesTarget>) {
      return analyzeSelect(Analyzer, *Branch.Select, From);
    };
    Analyzer.attempt([&] {
      if (Branch.Target)
        addDestination(Analyzer, *Branch.Target, Source, Result);
      else
        Result.Destinations.push_back(resultOf(Analyzer, Source({})));
    });
  }
  if (NameObserver *Observer = Analyzer.observer())
    Observer->commonTables(Analyzer, Insert.With);
  checkSharedGrouping(Analyzer, From.rows().Rel, Result.Destinations);
}

} // namespace hivec
