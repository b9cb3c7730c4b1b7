// CREATE VIEW, ALTER VIEW ... AS, and materialized views.
#include "AST/Query.h"
#include "Basic/Diagnostics.h"
#include "Basic/Quoting.h"
#include "Basic/Settings.h"
#include "Metastore/Catalog.h"
#include "Parse/Parser.h"
#include "Sema/Assumptions.h"
#include "Sema/DDL/IcebergTables.h"
#include "Sema/DDL/TableClauses.h"
#include "Sema/Queries.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

namespace hivec::ddl {

static void checkReplaceable(const Table *Old, const ast::CreateViewStmt &Stmt,
                             const QualifiedName &Qualified) {
  std::string Name = Qualified.str();
  SourceRange Range = Stmt.View.Range;
  if (Stmt.OrReplace && Stmt.IfNotExists)
    fail(ErrorMsg::GENERIC_ERROR, Range, "OR REPLACE and IF NOT EXISTS cannot be combined");
  if (!Old && Stmt.IsAlter)
    throw Error(ErrorMsg::ALTER_VIEW_AS_SELECT_NOT_EXIST, Range,
                fmt::format("no view named '{}'", Name))
        .missing({MissingName::Table, Qualified.Database, Qualified.Name});
  if (!Old || Stmt.IfNotExists)
    return;
  if (!Stmt.OrReplace && !Stmt.IsAlter)
    fail(ErrorMsg::TABLE_ALREADY_EXISTS, Range, "{} already exists", Name);
  if (Old->isMaterializedView())
    fail(ErrorMsg::REPLACE_MATERIALIZED_WITH_VIEW, Range,
         "the materialized view {} cannot be replaced", Name);
  if (!Old->isView())
    fail(ErrorMsg::EXISTING_TABLE_IS_NOT_VIEW, Range, "{} is a table, not a view", Name);
  if (Stmt.Materialized)
    fail(ErrorMsg::REPLACE_VIEW_WITH_MATERIALIZED, Range,
         "the view {} cannot be replaced by a materialized one", Name);
}

/// A view outlives the session, and cannot read itself.
static void checkSources(DDLAnalyzer &Analyzer, const Table &View, SourceRange Range) {
  for (const Entity &Input : Analyzer.Result.Inputs) {
    if (Input.K != Entity::Table)
      continue;
    TablePtr Source = Analyzer.Sema.Metadata.getTable(Input.DatabaseName, Input.Name);
    if (Source && Source->Temporary)
      fail(ErrorMsg::GENERIC_ERROR, Range, "a view cannot read the temporary table {}",
           Source->qualifiedName());
    if (Input.DatabaseName == View.Database && Input.Name == View.Name)
      fail(ErrorMsg::GENERIC_ERROR, Range, "the view {} would be defined in terms of itself",
           View.qualifiedName());
  }
}

/// Applies the view's own list of column names, by selecting from its query.
static void renameColumns(Table &View, const ast::CreateViewStmt &Stmt, const Dialect &Version) {
  std::vector<Column> &Columns = View.Storage.Columns;
  if (Stmt.Columns.size() != Columns.size())
    fail(ErrorMsg::VIEW_COL_MISMATCH, Stmt.View.Range,
         "the view names {} column(s), but its query has {}", Stmt.Columns.size(), Columns.size());
  std::vector<std::string> Items;
  for (auto [C, Def] : llvm::zip(Columns, Stmt.Columns)) {
    Items.push_back(quoteName(C.Name) + " AS " + quoteName(Def.Id.lower()));
    C.Name = Def.Id.lower();
    if (Def.Comment)
      C.Comment = Def.Comment.Text.str();
  }
  checkColumnNames(Columns, placesOf(Stmt.Columns));
  std::string Alias = Version.has(Feature::UnqualifiedViewAlias) ? View.Name : View.qualifiedName();
  View.ViewExpandedText = fmt::format("SELECT {} FROM ({}) {}", llvm::join(Items, ", "),
                                      View.ViewExpandedText, quoteName(Alias));
}

static void splitPartitionKeys(Table &View, ArrayRef<ast::Name> Keys) {
  std::vector<Column> &Columns = View.Storage.Columns;
  if (Keys.size() > Columns.size())
    fail(ErrorMsg::VIEW_PARTITION_MISMATCH, Keys.front().Range,
         "PARTITIONED ON names more columns than the view has");
  View.PartitionKeys.assign(Columns.end() - Keys.size(), Columns.end());
  for (auto [Key, Name] : llvm::zip(View.PartitionKeys, Keys))
    if (Key.Name != Name.lower())
      fail(ErrorMsg::VIEW_PARTITION_MISMATCH, Name.Range,
           "PARTITIONED ON must name the view's last columns in order, and here that is '{}'",
           Key.Name);
  Columns.resize(Columns.size() - Keys.size());
  if (Columns.empty())
    fail(ErrorMsg::VIEW_PARTITION_TOTAL, Keys.front().Range,
         "a view needs a column that is not a partition column");
}

/// Its query's columns are not all known, so it has those that it lists, or else any.
static void defineOpenView(Table &View, const ast::CreateViewStmt &Stmt) {
  View.Storage.Columns.clear();
  for (const ast::ColumnDef &Def : Stmt.Columns)
    View.Storage.Columns.push_back({Def.Id.lower(), Type::unknown(), std::nullopt});
  if (Stmt.Columns.empty() || !Stmt.PartitionedOn.empty())
    markOpen(View);
}

static void defineView(DDLAnalyzer &Analyzer, CreateTableDesc &Desc,
                       const ast::CreateViewStmt &Stmt) {
  Table &View = Desc.New;
  AnalyzedQuery Query =
      analyzeQuery(Analyzer.Sema, *Stmt.Definition, Analyzer.Result, QueryUse::View);
  if (Analyzer.Sema.Diags.hasHardErrors())
    return;
  checkSources(Analyzer, View, Stmt.Definition->Range);
  if (!Stmt.Materialized)
    Desc.ViewQuery = Query.Root;
  View.ViewOriginalText = Analyzer.Sema.Source.slice(Stmt.Definition->Range).str();
  View.ViewExpandedText = std::move(Query.ExpandedText);
  View.Storage.Columns.clear();
  for (auto [Name, Id] : llvm::zip(Query.Names, Query.Root->Outputs))
    View.Storage.Columns.push_back({Name, Analyzer.Sema.Ctx.typeOf(Id), std::nullopt});
  // The stored text would lack what a gap at its end stands for.
  if (Analyzer.Sema.Assumed && !Analyzer.Sema.Assumed->Gaps.empty())
    View.ViewOriginalText.clear();
  if (Query.IsOpen)
    return defineOpenView(View, Stmt);
  Analyzer.checkResultNames(View.Storage.Columns);
  if (!Stmt.Columns.empty())
    renameColumns(View, Stmt, Analyzer.Sema.Conf.dialect());
  splitPartitionKeys(View, Stmt.PartitionedOn);
}

static void materialize(DDLAnalyzer &Analyzer, CreateTableDesc &Desc,
                        const ast::CreateViewStmt &Stmt) {
  Table &View = Desc.New;
  if (!Stmt.PartitionedOn.empty() || !Stmt.ClusteredOn.empty() || !Stmt.DistributedOn.empty() ||
      !Stmt.SortedOn.empty())
    notImplemented("a partitioned, clustered or sorted materialized view", Stmt.View.Range);
  if (isStoredByIceberg(Stmt.File))
    notImplemented("a materialized view that is stored by Iceberg", Stmt.View.Range);
  View.Kind = TableKind::MaterializedView;
  View.RewriteEnabled = Stmt.Rewrite.value_or(Analyzer.has(Feature::RewritingByDefault));
  applyFormat(Analyzer.Sema, View, Stmt.Rows, Stmt.File,
              Analyzer.Sema.Conf.get(setting::MaterializedviewFileformat));
  if (!Stmt.Rows && !Stmt.File && Analyzer.Sema.Conf.isSet(setting::MaterializedviewSerde))
    View.Storage.SerDe.Library = Analyzer.Sema.Conf.get(setting::MaterializedviewSerde);
  if (Stmt.Location)
    View.Storage.Location = resolveLocation(Analyzer, Stmt.Location);
  fillFromQuery(Analyzer, Desc, *Stmt.Definition);
}

void analyze(DDLAnalyzer &Analyzer, const ast::CreateViewStmt &Stmt) {
  QualifiedName Name = Analyzer.newTableName(Stmt.View);
  TablePtr Old = Analyzer.Sema.Metadata.getPermanentTable(Name.Database, Name.Name);
  if (Analyzer.Sema.OnlyExplained && !Stmt.OrReplace && !Stmt.IsAlter)
    Old = nullptr;
  if (Old || !Stmt.IsAlter || !Analyzer.findTable(Stmt.View) || !Analyzer.Sema.Assumed)
    checkReplaceable(Old.get(), Stmt, Name);
  Operation Kind = Stmt.IsAlter        ? Operation::AlterViewAs
                   : Stmt.Materialized ? Operation::CreateMaterializedView
                                       : Operation::CreateView;
  if (Old && Stmt.IfNotExists) {
    Analyzer.Result.Kind = Kind;
    return;
  }

  auto &Desc = Analyzer.make<CreateTableDesc>(Kind);
  Desc.WrittenName = DDLAnalyzer::split(Stmt.View).Table.Text.str();
  Desc.IfNotExists = Stmt.IfNotExists;
  Desc.OrReplace = Stmt.OrReplace || Stmt.IsAlter;
  Desc.Replaces = Old != nullptr;
  Table &View = Desc.New;
  if (Old) {
    View = *Old;
    unmarkOpen(View);
  } else {
    View.Database = Name.Database;
    View.Name = Name.Name;
    View.Owner = Analyzer.user();
    if (!Analyzer.has(Feature::JavaHashBuckets))
      View.Params["bucketing_version"] = "2";
  }
  addProperties(View.Params, Stmt.Properties);
  if (Stmt.Comment)
    View.Params["comment"] = Stmt.Comment.Text.str();
  Analyzer.writesDatabase(View.Database, /*Exclusive=*/false);
  Analyzer.writes(View);
  Analyzer.NewTable = &View;

  if (Stmt.Materialized) {
    materialize(Analyzer, Desc, Stmt);
  } else {
    View.Kind = TableKind::View;
    applyFormat(Analyzer.Sema, View, nullptr, nullptr,
                defaultFormat(Analyzer.Sema.Conf, /*External=*/false));
    View.Storage.SerDe = {};
  }
  if (!Analyzer.Sema.Diags.hasHardErrors())
    defineView(Analyzer, Desc, Stmt);

  if (Old && !Analyzer.Sema.Diags.hasErrors() && Old->PartitionKeys != View.PartitionKeys &&
      Old->isPartitioned() && !Analyzer.Sema.Metadata.listPartitionNames(*Old).empty())
    fail(ErrorMsg::REPLACE_VIEW_WITH_PARTITION, Stmt.View.Range,
         "the view {} has partitions, so its partition columns cannot change", Name.str());
}

void rebuildView(DDLAnalyzer &Analyzer, const Table &T, const ast::AlterTableStmt &Stmt) {
  Analyzer.Result.Kind = Operation::RebuildMaterializedView;
  Analyzer.writes(T);
  SemaContext &Sema = Analyzer.Sema;
  auto &Text = *Sema.Ctx.make<SourceText>(SourceText::whole(T.qualifiedName(), T.ViewExpandedText));
  auto Stale = [&](ErrorMsg Code, StringRef Cause) {
    return Error(Code, Stmt.Table.Range,
                 fmt::format("cannot rebuild {}: {}", T.qualifiedName(), Cause));
  };

  // The places of mistakes in the stored text mean nothing in this statement.
  DiagnosticEngine Quiet([](const Diagnostic &) {});
  Quiet.beginStatement(&Text);
  SemaContext Inner{Sema.Conf, Quiet, Sema.Metadata, Sema.Files, Sema.Ctx, Sema.Functions, Text};
  AnalyzedQuery Rows;
  try {
    Rows = analyzeQuery(Inner,
                        *parseQuery(Text, *Sema.Ctx.make<ast::ASTContext>(),
                                    {.Version = &Sema.Conf.dialect(), .IsStored = true}),
                        Analyzer.Result);
  } catch (const Error &Failure) {
    Quiet.report(Failure);
  }
  if (const std::optional<Diagnostic> &First = Quiet.firstError())
    throw Stale(First->Code, First->Message);
  for (auto [C, Id] : llvm::zip(T.Storage.Columns, Rows.Root->Outputs))
    if (Sema.Ctx.typeOf(Id) != C.Ty)
      throw Stale(ErrorMsg::GENERIC_ERROR, fmt::format("the type of '{}' has changed", C.Name));

  Destination &To = Analyzer.Result.Destinations.emplace_back();
  To.K = Destination::ExistingTable;
  To.Query = Rows.Root;
  To.ColumnNames = std::move(Rows.Names);
  To.Target = &T;
  To.Overwrite = true;
}

} // namespace hivec::ddl
