#include "Sema/Query/Tables.h"

#include "Basic/Plural.h"
#include "Basic/Quoting.h"
#include "Iceberg/Read/PlannedScan.h"
#include "Sema/Iceberg/Views.h"
#include "Sema/Intrinsics.h"
#include "Sema/Lookup.h"
#include "Sema/Query/OpenRows.h"
#include "Sema/Query/Query.h"
#include "Sema/Query/Sample.h"

#include <llvm/ADT/STLExtras.h>

namespace hivec {

const Table &withUsedColumns(Analysis &Analyzer, const Table &T) {
  if (!isOpen(T) || !Analyzer.Sema.Assumed)
    return T;
  Analyzer.markSketch();
  return *Analyzer.Ctx.make<Table>(Analyzer.Sema.Assumed->withUsedColumns(T));
}

NamedRelation scanTable(Analysis &Analyzer, const Table &T, const ast::Name &Alias) {
  auto *Scan = Analyzer.Build.make<ScanRelation>();
  Scan->Source = &T;
  Scan->Alias = Alias.lower();
  Scan->Range = Analyzer.place(Alias.Range);
  NamedRelation Result{Scan};
  Result.Names.addTable(Scan->Alias, Analyzer.own(Alias.Range));
  Result.Names.MayHaveOtherTables = Analyzer.isUnknown(Alias.Text);
  if (isOpen(T))
    Result.Names.open({Scan->Alias, {T.qualifiedName()}});
  auto Add = [&](const std::string &Name, const Type *Ty, ScanColumn::Kind Kind, size_t Index = 0) {
    bool IsVirtual = Kind != ScanColumn::Stored && Kind != ScanColumn::PartitionKey;
    ColumnId Id = Analyzer.Ctx.addColumn(Name, Ty);
    Scan->Columns.push_back({Id, Kind, unsigned(Index)});
    if (!IsVirtual || Result.Names.find({}, Name).empty())
      Result.Names.add({.Table = Scan->Alias,
                        .Name = Name,
                        .Id = Id,
                        .Shown = IsVirtual ? NamedColumn::Virtual : NamedColumn::Ordinary,
                        .Declared = {.Owner = &T}});
  };
  for (auto [Index, Stored] : llvm::enumerate(T.Storage.Columns))
    Add(Stored.Name, Stored.Ty, ScanColumn::Stored, Index);
  for (auto [Index, Key] : llvm::enumerate(T.PartitionKeys))
    Add(Key.Name, Key.Ty, ScanColumn::PartitionKey, Index);
  size_t Declared = Scan->Columns.size();
  Add("block__offset__inside__file", Type::int64(), ScanColumn::BlockOffset);
  Add("input__file__name", Type::string(), ScanColumn::FileName);
  if (Analyzer.Conf.get(setting::ExecRowoffset))
    Add("row__offset__inside__block", Type::int64(), ScanColumn::RowOffset);
  Add("row__id",
      Type::structOf({{Analyzer.Conf.dialect().has(Feature::WriteIds) ? "writeid" : "transactionid",
                       Type::int64()},
                      {"bucketid", Type::int32()},
                      {"rowid", Type::int64()}}),
      ScanColumn::RowId);
  if (T.View && !T.View->Shown) {
    using enum iceberg::VirtualColumn;
    for (auto [Name, Which] : {std::pair("partition__spec__id", SpecId),
                               {"partition__hash", PartitionHash},
                               {"file__path", FilePath},
                               {"row__position", RowPosition}})
      Add(Name, iceberg::typeOf(Which), ScanColumn::OfFormat, size_t(Which));
  }
  deriveOutputs(*Scan);
  Analyzer.addInput(T, ArrayRef(Scan->Outputs).take_front(Declared));
  return Result;
}

/// Hive lets a subquery repeat a name for one column, or for those of different tables in a join.
static bool mayShareName(const NamedColumn &One, const NamedColumn &Other) {
  if (One.Origin != NoColumn && One.Origin == Other.Origin)
    return true;
  return !One.Table.empty() && !Other.Table.empty() && One.Table != Other.Table;
}

namespace {
struct GivenName {
  std::string Name;
  NameSource Declared;
};
} // namespace

/// Marks Query as a block called Alias. Its columns get Names, or else keep their own.
static NamedRelation nameBlock(Analysis &Analyzer, const NamedRelation &Query,
                               const ast::Name &Alias, ArrayRef<GivenName> Names,
                               bool NamesMayRepeat = false) {
  if (Query.Names.isOpen() && !Names.empty()) {
    NamedRelation Listed{firstColumns(Analyzer, Query, Names.size())};
    for (ColumnId Id : Listed.Rel->Outputs)
      Listed.Names.add({.Id = Id});
    return nameBlock(Analyzer, Listed, Alias, Names, NamesMayRepeat);
  }
  auto *Block = Analyzer.Build.make<BlockRelation>(Query.Rel);
  Block->Alias = Alias.lower();
  Block->Range = Analyzer.place(Alias.Range);
  deriveOutputs(*Block);
  NamedRelation Result{Block, Query.Names.withoutColumnsAs(Block->Alias)};
  Result.Names.addTable(Block->Alias, Analyzer.own(Alias.Range));
  ArrayRef<NamedColumn> Columns = Query.Names.columns();
  for (auto [Index, Column] : llvm::enumerate(Columns)) {
    auto [Name, Declared] =
        Index < Names.size() ? Names[Index] : GivenName{Column.Name, Column.Declared};
    SmallVector<const NamedColumn *, 1> Earlier = Result.Names.find({}, Name);
    if (!Earlier.empty()) {
      const NamedColumn &First = Columns[Earlier[0] - Result.Names.columns().data()];
      if (!NamesMayRepeat && !mayShareName(First, Column) &&
          !anyUnknown(Analyzer.Build.columns({First.Id, Column.Id})))
        Analyzer.error(ErrorMsg::AMBIGUOUS_COLUMN, Alias.Range,
                       "{} has more than one column named '{}'; give one an alias", Alias.Text,
                       Name);
      bool IsSame = First.Origin != NoColumn && First.Origin == Column.Origin;
      // A view's text names each column, and may come from a version that allowed this.
      if (!IsSame && Analyzer.has(Feature::AmbiguousSubqueryColumns) && !Analyzer.Text.InView &&
          !Analyzer.isSketch())
        Result.Names.markAmbiguous(*Earlier[0]);
      Name = fmt::format("_col{}", Index);
      Declared = {};
    }
    Result.Names.add({.Table = Block->Alias,
                      .Name = Name,
                      .Id = Column.Id,
                      .Origin = Column.Origin,
                      .Declared = Declared});
  }
  return Result;
}

/// The names in alias (a, b), which may be fewer than Query's columns.
static std::vector<GivenName> listedNames(const Analysis &Analyzer, ArrayRef<ast::Name> Listed,
                                          const NamedRelation &Query,
                                          ErrorMsg TooMany = ErrorMsg::GENERIC_ERROR) {
  size_t Count = Query.Names.columns().size();
  if (Listed.size() > Count && !Query.Names.isOpen())
    fail(TooMany, Listed[Count].Range, "{} are listed, but the query gives {}",
         countOf(Listed.size(), "column"), Count);
  std::vector<GivenName> Names;
  for (const ast::Name &Name : Listed)
    Names.push_back({Name.lower(), {.Alias = Analyzer.own(Name.Range)}});
  return Names;
}

NamedRelation analyzeDerivedTable(Analysis &Analyzer, const ast::SubqueryTable &Ref) {
  Analyzer.spellQuoted(Ref.Alias);
  NamedRelation Query = analyzeInnerQuery(Analyzer, *Ref.Subquery);
  return nameBlock(Analyzer, Query, Ref.Alias, listedNames(Analyzer, Ref.Columns, Query),
                   &Ref == Analyzer.ShownAsIs);
}

static bool isVolatile(Relation *Root) {
  bool Found = llvm::any_of(Root->Inputs, isVolatile);
  forEachExpr(*Root, [&](const Expr *Value) { Found |= Value && !isDeterministic(Value); });
  return Found;
}

static bool aggregatesAllRows(const Relation *Rows) {
  while (isa<ProjectRelation, FilterRelation, SortRelation, LimitRelation>(Rows))
    Rows = Rows->Inputs[0];
  const auto *Aggregate = dyn_cast<AggregateRelation>(Rows);
  return Aggregate && Aggregate->Groups.Keys.empty();
}

/// Each use of a CTE is computed on its own. Where Hive would store its rows once instead, the uses
/// of one that is volatile must agree, and here they would not.
static void refuseMaterializing(Analysis &Analyzer, const ast::CommonTable &Definition,
                                Relation *Rows, SourceRange UsedAt) {
  if (Analyzer.Conf.get(setting::OptimizeCteMaterializeFullAggregateOnly) &&
      !aggregatesAllRows(Rows))
    return;
  int64_t Threshold = Analyzer.Conf.get(setting::OptimizeCteMaterializeThreshold);
  if (Threshold >= 0 &&
      ++Analyzer.CommonTableUses[&Definition] == std::max<int64_t>(Threshold, 2) &&
      isVolatile(Rows))
    notImplemented(fmt::format("computing the volatile CTE {} only once, as {} asks,",
                               Definition.Id.Text, setting::OptimizeCteMaterializeThreshold),
                   UsedAt);
}

static NamedRelation expandCommonTable(Analysis &Analyzer, const ast::CommonTable &Definition,
                                       const CommonTables &Clause, const ast::NamedTable &Ref) {
  Expansion Expanding(Analyzer, fmt::format("the CTE {}", Definition.Id.Text), Ref.Table.Range,
                      &Definition);
  Analyzer.Text.With = &Clause;
  NamedRelation Query = analyzeInnerQuery(Analyzer, *Definition.Definition);
  refuseMaterializing(Analyzer, Definition, Query.Rel, Ref.Table.Range);
  ErrorMsg TooMany = Analyzer.has(Feature::QueryErrorsOfHive4)
                         ? ErrorMsg::WITH_COL_LIST_NUM_OVERFLOW
                         : ErrorMsg::GENERIC_ERROR;
  NamedRelation Result = nameBlock(Analyzer, Query, aliasOf(Ref),
                                   listedNames(Analyzer, Definition.Columns, Query, TooMany),
                                   &Ref == Analyzer.ShownAsIs);
  cast<BlockRelation>(Result.Rel)->Definition = &Definition;
  return Result;
}

/// A view is parsed and analyzed again at each use, from its expanded text, as if it were a
/// subquery. That text sees neither the statement's CTEs nor its current database, and a mistake in
/// it is reported where the view is used. The view's declared names go to the query's columns by
/// position; the types are those that the query has now.
static NamedRelation expandView(Analysis &Analyzer, const Table &View, const ast::NamedTable &Ref) {
  NamedRelation Query = Analyzer.invalidRelation();
  {
    Expansion Expanding(Analyzer, "view " + View.qualifiedName(), Ref.Table.Range);
    Analyzer.Text.Database = View.Database;
    Analyzer.Text.InView = true;
    StringRef Text = View.ViewExpandedText.empty() ? View.ViewOriginalText : View.ViewExpandedText;
    Analyzer.attempt([&] { Query = analyzeInnerQuery(Analyzer, Expanding.parseQuery(Text)); });
  }
  std::vector<GivenName> Names;
  if (!isOpen(View))
    for (const Column &Declared : View.allColumns())
      Names.push_back({Declared.Name, {.Owner = &View}});
  if (!isOpen(View) && !Query.Names.isOpen() && Names.size() != Query.Rel->Outputs.size())
    fail(ErrorMsg::VIEW_COL_MISMATCH, Ref.Table.Range, "view {} has {}, but its query gives {}",
         View.Name, countOf(Names.size(), "column"), Query.Rel->Outputs.size());
  NamedRelation Result = nameBlock(Analyzer, Query, aliasOf(Ref), Names);
  Analyzer.addInput(View, ArrayRef(Result.Rel->Outputs).take_front(Names.size()));
  cast<BlockRelation>(Result.Rel)->View = &View;
  return Result;
}

/// T, read with the properties in t('key'='value') in place of its own.
static const Table &withProperties(Analysis &Analyzer, const Table &T,
                                   ArrayRef<ast::Property> Properties) {
  if (Properties.empty())
    return T;
  auto *Changed = Analyzer.Ctx.make<Table>(T);
  for (const ast::Property &Property : Properties)
    Changed->Params[Property.Key.Text.str()] = Property.Value.Text;
  if (T.isTransactional() && Changed->isTrue("acid.fetch.deleted.rows"))
    notImplemented("reading the rows that were deleted", Properties.front().Key.Range);
  return *Changed;
}

/// Whether a variable may hold the definition of a CTE with Ref's name, or that name.
static bool mayBeCommonTable(Analysis &Analyzer, const ast::NamedTable &Ref) {
  if (Ref.Table.Database)
    return false;
  for (const CommonTables *Clause = Analyzer.Text.With; Clause; Clause = Clause->Enclosing)
    for (StringRef Name : Clause->ByName.keys())
      if (Analyzer.isUnknown(Name) && mayExpandTo(Name, Ref.Table.Table.lower()))
        return true;
  return llvm::any_of(Analyzer.Text.Gaps, [](const Gap &Each) {
    return Each.Variable.contains_insensitive("with") || Each.Variable.contains_insensitive("cte");
  });
}

std::pair<const ast::CommonTable *, const CommonTables *>
findCommonTable(const Analysis &Analyzer, const ast::TableName &Name) {
  if (!Name.Database)
    for (const CommonTables *Clause = Analyzer.Text.With; Clause; Clause = Clause->Enclosing)
      if (const ast::CommonTable *Definition = Clause->ByName.lookup(Name.Table.lower()))
        return {Definition, Clause};
  return {};
}

std::vector<std::string> commonTableNames(const Analysis &Analyzer) {
  std::vector<std::string> Names;
  for (const CommonTables *Clause = Analyzer.Text.With; Clause; Clause = Clause->Enclosing)
    for (StringRef Name : Clause->ByName.keys())
      Names.push_back(Name.str());
  return Names;
}

NamedRelation analyzeNamedTable(Analysis &Analyzer, const ast::NamedTable &Ref) {
  auto RefuseSample = [&] {
    if (Ref.Sample)
      fail(ErrorMsg::GENERIC_ERROR, Ref.Sample->Range,
           "TABLESAMPLE applies only to a table, not to a view or a CTE");
  };
  ast::TableName Name = Ref.Table;
  if (auto [Definition, Clause] = findCommonTable(Analyzer, Name); Definition) {
    RefuseSample();
    refuseTimeTravel(Ref.Time, Name.Table.Text);
    return expandCommonTable(Analyzer, *Definition, *Clause, Ref);
  }
  if (!Name.Database && Analyzer.Text.InView)
    Name.Database.Text = Analyzer.Text.Database;

  const Table *Found = findTable(Analyzer.Sema, Name);
  // ${a}.t may be a view of ${b}.t, which is then no other name of the view itself.
  bool IsGuessed = Found && !isNamedExactly(Analyzer.Sema, *Found, Name);
  if (IsGuessed ? Analyzer.isExpanding(*Found) : !Found && mayBeCommonTable(Analyzer, Ref))
    Found = &standInFor(Analyzer.Sema, Name);
  if (!Found)
    throw missingTable(Analyzer.Sema, Name, commonTableNames(Analyzer));
  Analyzer.spellQuoted(Ref.Alias);
  Analyzer.spell(Name.Range, [&] {
    return quoteName(Name.Database ? Name.Database.Text : StringRef(Found->Database)) + "." +
           quoteName(Name.Table.Text) + (Name.Part ? "." + quoteName(Name.Part.Text) : "");
  });
  Found = &resolveForReading(Analyzer.Sema, *Found, Name, Ref.Time);
  // A check keeps no text for a view that it could not read whole.
  if (Found->isView() && Found->ViewOriginalText.empty() && Analyzer.Sema.Assumed) {
    Analyzer.markSketch();
  } else if (Found->isView()) {
    RefuseSample();
    return expandView(Analyzer, *Found, Ref);
  }

  NamedRelation Result = scanTable(
      Analyzer, withProperties(Analyzer, withUsedColumns(Analyzer, *Found), Ref.Properties),
      aliasOf(Ref));
  Result.Rel->Range = Analyzer.place(Name.Range);
  if (Ref.Sample)
    applySample(Analyzer, Result, *Ref.Sample);
  return Result;
}

} // namespace hivec
