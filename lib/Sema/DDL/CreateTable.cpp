// CREATE TABLE in its three forms, and DROP TABLE.
#include "AST/Query.h"
#include "Basic/Diagnostics.h"
#include "Basic/Settings.h"
#include "Basic/TypeParts.h"
#include "IO/Path.h"
#include "Metastore/Catalog.h"
#include "Metastore/TableFiles.h"
#include "Sema/Assumptions.h"
#include "Sema/DDL/IcebergTables.h"
#include "Sema/DDL/TableClauses.h"
#include "Sema/DDL/TableKinds.h"
#include "Sema/Lookup.h"
#include "Sema/Queries.h"
#include "Sema/Query/Builder.h"
#include "Storage/SerDe.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

namespace hivec::ddl {

static void checkClauses(DDLAnalyzer &Analyzer, const ast::CreateTableStmt &Stmt) {
  if (Stmt.Like && !Stmt.Columns.empty())
    fail(ErrorMsg::CTLT_COLLST_COEXISTENCE, Stmt.Columns.front().Id.Range,
         "CREATE TABLE LIKE takes no list of columns");
  if (Stmt.Temporary && !Stmt.PartitionedBy.empty() &&
      !Analyzer.has(Feature::PartitionedTemporaryTables))
    fail(ErrorMsg::GENERIC_ERROR, Stmt.PartitionedBy.front().Id.Range,
         "a temporary table cannot have partition columns");
  if (!Stmt.AsSelect)
    return;
  if (Stmt.Like || Stmt.LikeFile)
    fail(ErrorMsg::CTAS_CTLT_COEXISTENCE, Stmt.Like ? Stmt.Like.Range : Stmt.LikeFile.Range,
         "LIKE and AS SELECT cannot be combined");
  if (!Stmt.Columns.empty())
    fail(ErrorMsg::CTAS_COLLST_COEXISTENCE, Stmt.Columns.front().Id.Range,
         "CREATE TABLE AS SELECT takes its columns from the query");
  bool MayPartition = Analyzer.has(Feature::PartitionedCtas) || isStoredByIceberg(Stmt.File);
  if (MayPartition && !Stmt.PartitionedBy.empty() && Stmt.PartitionedBy.front().Type.Ty)
    fail(
        ErrorMsg::CTAS_PARCOL_COEXISTENCE, Stmt.PartitionedBy.front().Type.Range,
        "CREATE TABLE AS SELECT names its partition columns, and takes their types from the query");
  if ((!Stmt.PartitionedBy.empty() && !MayPartition) || Stmt.Buckets)
    fail(ErrorMsg::CTAS_PARCOL_COEXISTENCE,
         Stmt.Buckets ? Stmt.Buckets->Range : Stmt.PartitionedBy.front().Id.Range,
         "CREATE TABLE AS SELECT cannot make a {}bucketed table",
         MayPartition ? "" : "partitioned or ");
  if (Stmt.External && !Analyzer.Sema.Conf.get(setting::CtasExternalTables) &&
      !isStoredByIceberg(Stmt.File))
    fail(ErrorMsg::CTAS_EXTTBL_COEXISTENCE, Stmt.Table.Range,
         "CREATE TABLE AS SELECT cannot make an external table");
  if (Stmt.File && Stmt.File->Handler && !isStoredByIceberg(Stmt.File))
    fail(ErrorMsg::CREATE_NON_NATIVE_AS, Stmt.File->Range,
         "CREATE TABLE AS SELECT cannot make a table that is STORED BY a handler");
}

static void addPartitionKeys(DDLAnalyzer &Analyzer, Table &T, ArrayRef<ast::ColumnDef> Written) {
  std::vector<Column> &Columns = T.Storage.Columns;
  if (!Written.empty() && !Written.front().Type.Ty) {
    // Spark's form, which names columns of the list.
    for (const ast::ColumnDef &Def : Written) {
      size_t Index = getColumn(Columns, Def.Id, ErrorMsg::INVALID_COLUMN, T.qualifiedName());
      T.PartitionKeys.push_back(Columns[Index]);
      Columns.erase(Columns.begin() + Index);
    }
  } else {
    T.PartitionKeys = resolveColumns(Analyzer, Written);
  }
  checkPartitionKeys(T, placesOf(Written));
}

/// Takes the columns that Names lists out of the query's, and puts their values last.
static void partitionByResults(DDLAnalyzer &Analyzer, Destination &To, Table &T,
                               ArrayRef<ast::ColumnDef> Names) {
  const std::vector<Column> Results = T.Storage.Columns;
  addPartitionKeys(Analyzer, T, Names);
  if (T.Storage.Columns.empty())
    fail(ErrorMsg::GENERIC_ERROR, Names.front().Id.Range,
         "at least one column of the query must not be a partition column");
  QueryContext &Ctx = Analyzer.Sema.Ctx;
  std::vector<const Expr *> Values;
  To.ColumnNames.clear();
  for (const Column &Each : T.allColumns()) {
    Values.push_back(Ctx.column(To.Query->Outputs[*findColumn(Results, Each.Name)]));
    To.ColumnNames.push_back(Each.Name);
  }
  To.Query = RelationBuilder(Ctx).project(To.Query, Values);
  To.DynamicKeys = Names.size();
}

void fillFromQuery(DDLAnalyzer &Analyzer, CreateTableDesc &Desc, const ast::Query &Query) {
  Table &T = Desc.New;
  AnalyzedQuery Rows = analyzeQuery(Analyzer.Sema, Query, Analyzer.Result);
  if (Analyzer.Sema.Diags.hasHardErrors())
    return;
  if (Rows.IsOpen)
    markOpen(T);
  for (auto [Name, Id] : llvm::zip(Rows.Names, Rows.Root->Outputs)) {
    const Type *Ty = Analyzer.Sema.Ctx.typeOf(Id);
    // That an open table has a column may be a guess, and then so is the clash of their names.
    if (Rows.IsOpen && findColumn(T.Storage.Columns, Name))
      Name = fmt::format("_col{}", T.Storage.Columns.size());
    if (holdsKind(Ty, TypeKind::Void))
      Analyzer.Sema.Diags.error(
          ErrorMsg::CTAS_CREATES_VOID_TYPE, Query.Range,
          "column '{}' would have the type {}: CAST the NULL to the type that it should have", Name,
          Ty->name());
    T.Storage.Columns.push_back({Name, Ty, std::nullopt});
  }
  Analyzer.checkResultNames(T.Storage.Columns);

  // An Iceberg table has only the files that it lists, so those of a dropped namesake do no harm.
  const bool MayHoldFiles = T.isIceberg() && T.Storage.Location.empty();
  if (T.Storage.Location.empty())
    T.Storage.Location = Analyzer.Sema.Files.defaultTableLocation(T);
  Desc.Filled = true;
  Destination &To = Analyzer.Result.Destinations.emplace_back();
  To.K = Destination::NewTable;
  To.Query = Rows.Root;
  To.ColumnNames = std::move(Rows.Names);
  To.Target = &T;
  To.Overwrite = true;

  if (!Analyzer.Sema.Files.isDryRun() && !Analyzer.Sema.OnlyExplained && !MayHoldFiles &&
      Analyzer.Sema.Files.holdsFiles(T))
    fail(ErrorMsg::CTAS_LOCATION_NONEMPTY, "the new table's location {} is not empty",
         T.Storage.Location);
}

/// Whether the bucket columns are the first sort columns, in any order.
static bool isSortedByBuckets(const StorageDescriptor &Storage) {
  size_t Count = Storage.BucketColumns.size();
  return Count != 0 && Count <= Storage.SortColumns.size() &&
         llvm::all_of(ArrayRef(Storage.SortColumns).take_front(Count), [&](const SortColumn &Key) {
           return llvm::is_contained(Storage.BucketColumns, Key.Name);
         });
}

static void defineStorage(DDLAnalyzer &Analyzer, Table &T, const ast::CreateTableStmt &Stmt) {
  if (Stmt.Using) {
    Analyzer.Sema.Diags.warn(Warning::SparkSyntax, Stmt.Using.Range,
                             "USING is Spark's syntax, not Hive's");
    applyDataSource(Analyzer, T, Stmt);
  } else {
    bool NeedsOrc = Stmt.Transactional && !Analyzer.has(Feature::TransactionalKinds);
    applyFormat(Analyzer.Sema, T, Stmt.Rows, Stmt.File,
                NeedsOrc ? "ORC" : defaultFormat(Analyzer.Sema.Conf, Stmt.External));
  }
  if (Stmt.Location)
    T.Storage.Location = resolveLocation(Analyzer, Stmt.Location);
}

static void defineProperties(DDLAnalyzer &Analyzer, Table &T, const ast::CreateTableStmt &Stmt) {
  for (StringRef Item : Analyzer.Sema.Conf.get(setting::TableParametersDefault))
    if (auto [Key, Value] = Item.split('='); Item.contains('='))
      T.Params.try_emplace(Key.str(), Value.str());
  addProperties(T.Params, Stmt.Properties);
  if (Stmt.Comment)
    T.Params["comment"] = Stmt.Comment.Text.str();
  // Spark leaves the data alone wherever the user chose its place.
  bool SparkExternal = Stmt.Using && !Stmt.AsSelect && !T.Storage.Location.empty();
  if (Stmt.External || SparkExternal)
    T.Params["EXTERNAL"] = "TRUE";
  if (T.isTrue("EXTERNAL"))
    T.Kind = TableKind::External;
}

static bool getsMurmurBuckets(DDLAnalyzer &Analyzer, const Table *Model) {
  if (Model && !Model->isView() && !Analyzer.has(Feature::LikeKeepsKind))
    return false;
  return !Analyzer.has(Feature::JavaHashBuckets);
}

/// Applies the rules of the metastore, which also decide where the table goes.
static void settleKind(DDLAnalyzer &Analyzer, Table &T, const ast::CreateTableStmt &Stmt) {
  const Settings &Conf = Analyzer.Sema.Conf;
  DatabasePtr Holder = Analyzer.getDatabase(T.Database, Stmt.Table.Range);
  bool WasTransactional = T.isTransactional();
  chooseKind(Conf, *Holder, Stmt, T);
  bool ByProperty = !Stmt.Transactional && WasTransactional == T.isTransactional();
  bool IsKnown = !isOpen(T) &&
                 !(Stmt.File && Analyzer.isUnknown(Analyzer.Sema.Source.slice(Stmt.File->Range)));
  if (IsKnown)
    checkTransactional(Conf, T, nullptr,
                       ByProperty && Analyzer.has(Feature::TransactionsNeedBuckets),
                       Stmt.Table.Range);
  addConstraints(Analyzer, T, Stmt.Constraints);
  translateToExternal(Conf, T);
  if (IsKnown)
    checkManagement(Conf, *Holder, T, nullptr, Stmt.Table.Range);
}

void analyze(DDLAnalyzer &Analyzer, const ast::CreateTableStmt &Stmt) {
  checkClauses(Analyzer, Stmt);
  QualifiedName Name = Analyzer.newTableName(Stmt.Table);
  Operation Kind = Stmt.AsSelect ? Operation::CreateTableAsSelect : Operation::CreateTable;
  // A temporary table may shadow a real one, and does not stand in the way of one.
  TablePtr Existing = Stmt.Temporary
                          ? Analyzer.Sema.Metadata.getTable(Name.Database, Name.Name)
                          : Analyzer.Sema.Metadata.getPermanentTable(Name.Database, Name.Name);
  if (Existing && Stmt.IfNotExists) {
    Analyzer.Result.Kind = Kind;
    return;
  }
  if (Existing && Existing->Temporary == Stmt.Temporary && !Analyzer.Sema.OnlyExplained)
    fail(ErrorMsg::TABLE_ALREADY_EXISTS, Stmt.Table.Range, "{} already exists", Name.str());

  auto &Desc = Analyzer.make<CreateTableDesc>(Kind);
  Desc.Syntax = &Stmt;
  Desc.WrittenName = DDLAnalyzer::split(Stmt.Table).Table.Text.str();
  Desc.IfNotExists = Stmt.IfNotExists;
  Table &T = Desc.New;
  T.Database = Name.Database;
  T.Name = Name.Name;
  T.Temporary = Stmt.Temporary;
  T.Owner = Analyzer.user();
  Analyzer.writesDatabase(T.Database, /*Exclusive=*/false);
  Analyzer.writes(T);
  Analyzer.NewTable = &T;
  if (mayDeclareMore(Analyzer, Stmt))
    markOpen(T);

  defineStorage(Analyzer, T, Stmt);
  defineProperties(Analyzer, T, Stmt);
  const Table *Model = nullptr;
  if (Stmt.AsSelect) {
    settleKind(Analyzer, T, Stmt);
    fillFromQuery(Analyzer, Desc, *Stmt.AsSelect);
    if (Analyzer.Sema.Diags.hasHardErrors())
      return;
    if (!Stmt.PartitionedBy.empty() && !isOpen(T))
      partitionByResults(Analyzer, Analyzer.Result.Destinations.back(), T, Stmt.PartitionedBy);
  } else if (Stmt.Like) {
    Model = &copyDefinition(Analyzer, T, Stmt);
  } else {
    T.Storage.Columns = resolveColumns(Analyzer, Stmt.Columns);
    if (Stmt.LikeFile)
      copyColumnsOfFile(Analyzer, T, Stmt);
    addPartitionKeys(Analyzer, T, Stmt.PartitionedBy);
  }
  defineIcebergTable(Analyzer, T, Stmt, Model);
  if (getsMurmurBuckets(Analyzer, Model))
    T.Params.try_emplace("bucketing_version", "2");

  constexpr auto NeedColumns = setting::SerdesUsingMetastoreForSchema;
  StringRef SerDe = T.Storage.SerDe.Library;
  bool SerDeMayKnow =
      T.isNonNative() || (columnsComeFromSerDe(SerDe) &&
                          !llvm::is_contained(Analyzer.Sema.Conf.get(NeedColumns), SerDe));
  if (SerDeProvider *Others = Analyzer.Sema.Files.otherSerDes();
      Others && T.Storage.Columns.empty() && classRole(SerDe) == ClassRole::Unknown)
    SerDeMayKnow |= Others->hasSerDe(SerDe);
  if (Analyzer.Sema.Assumed)
    SerDeMayKnow |=
        isOpen(T) || classRole(SerDe) == ClassRole::Unknown ||
        Analyzer.isUnknown(Analyzer.Sema.Source.slice({Stmt.Table.Range.End, Stmt.Range.End}));
  if (T.Storage.Columns.empty() && !SerDeMayKnow)
    fail(ErrorMsg::INVALID_TBL_DDL_SERDE, Stmt.Table.Range,
         "a table needs a list of columns, or a SerDe that has its own");
  std::vector<Column> Declared = T.Storage.Columns;
  consultSerDe(Analyzer, T);
  if (Stmt.AsSelect &&
      !llvm::equal(Declared, T.Storage.Columns,
                   [](const Column &Left, const Column &Right) { return Left.Ty == Right.Ty; }))
    Desc.ColumnsOfSerDe = std::exchange(T.Storage.Columns, Declared);

  if (Stmt.Buckets) {
    applyBuckets(T.Storage, *Stmt.Buckets, Name.str());
    if (isSortedByBuckets(T.Storage))
      T.Params["SORTBUCKETCOLSPREFIX"] = "TRUE";
  }
  if (Stmt.Skew)
    applySkew(T.Storage, *Stmt.Skew, Name.str());
  if (!Stmt.AsSelect)
    settleKind(Analyzer, T, Stmt);
}

void dropTable(DDLAnalyzer &Analyzer, const ast::DropStmt &Stmt) {
  using ast::ObjectKind;
  auto Word = [](ObjectKind Kind) {
    return Kind == ObjectKind::Table  ? "TABLE"
           : Kind == ObjectKind::View ? "VIEW"
                                      : "MATERIALIZED VIEW";
  };
  const Table *T = ignoresMissing(Analyzer, Stmt.IfExists) ? Analyzer.findTable(Stmt.Target)
                                                           : &Analyzer.getTable(Stmt.Target);
  // What is only assumed to be meant stays, as it may be another table.
  if (T && !isNamedExactly(Analyzer.Sema, *T, DDLAnalyzer::split(Stmt.Target)))
    T = nullptr;
  if (T) {
    ObjectKind Actual = T->isView()               ? ObjectKind::View
                        : T->isMaterializedView() ? ObjectKind::MaterializedView
                                                  : ObjectKind::Table;
    if (Actual != Stmt.Object && !Stmt.IfExists)
      fail(ErrorMsg::GENERIC_ERROR, Stmt.Target.Range, "{} is dropped with DROP {}",
           T->qualifiedName(), Word(Actual));
    checkTableDroppable(*T, Stmt.Target.Range);
    if (Actual != Stmt.Object)
      T = nullptr;
  }
  auto &Desc = Analyzer.make<DropTableDesc>(Stmt.Object == ObjectKind::Table ? Operation::DropTable
                                            : Stmt.Object == ObjectKind::View
                                                ? Operation::DropView
                                                : Operation::DropMaterializedView,
                                            T, Stmt.Target);
  if (std::string Database = Analyzer.qualify(Stmt.Target).Database;
      Stmt.Object == ObjectKind::Table &&
      Analyzer.Sema.Conf.dialect().has(Feature::DropNeedsDatabasePrivilege) &&
      Analyzer.Sema.Metadata.getDatabase(Database))
    Analyzer.writesDatabase(Database, /*Exclusive=*/false);
  if (T) {
    Desc.Purge = Stmt.Purge;
    Analyzer.reads(*T);
    Analyzer.writes(*T);
  }
}

} // namespace hivec::ddl
