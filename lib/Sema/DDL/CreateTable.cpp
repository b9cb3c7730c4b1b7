// CREATE TABLE in its three forms, and DROP TABLE.
#include "AST/Query.h"
#include "Basic/Diagnostics.h"
#include "Basic/Settings.h"
#include "IO/Path.h"
#include "Metastore/Catalog.h"
#include "Metastore/TableFiles.h"
#include "Sema/DDL/TableClauses.h"
#include "Sema/Queries.h"
#include "Storage/Format.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

namespace hivec::ddl {

static void checkClauses(const ast::CreateTableStmt &Stmt) {
  if (Stmt.Like && !Stmt.Columns.empty())
    fail(ErrorMsg::CTLT_COLLST_COEXISTENCE, Stmt.Columns.front().Id.Range,
         "CREATE TABLE LIKE takes no list of columns");
  if (Stmt.Temporary && !Stmt.PartitionedBy.empty())
    fail(ErrorMsg::GENERIC_ERROR, Stmt.PartitionedBy.front().Id.Range,
         "a temporary table cannot have partition columns");
  if (!Stmt.AsSelect)
    return;
  if (Stmt.Like)
    fail(ErrorMsg::CTAS_CTLT_COEXISTENCE, Stmt.Like.Range, "LIKE and AS SELECT cannot be combined");
  if (!Stmt.Columns.empty())
    fail(ErrorMsg::CTAS_COLLST_COEXISTENCE, Stmt.Columns.front().Id.Range,
         "CREATE TABLE AS SELECT takes its columns from the query");
  if (!Stmt.PartitionedBy.empty() || Stmt.Buckets)
    fail(ErrorMsg::CTAS_PARCOL_COEXISTENCE,
         Stmt.Buckets ? Stmt.Buckets->Range : Stmt.PartitionedBy.front().Id.Range,
         "CREATE TABLE AS SELECT cannot make a partitioned or bucketed table");
  if (Stmt.External)
    fail(ErrorMsg::CTAS_EXTTBL_COEXISTENCE, Stmt.Table.Range,
         "CREATE TABLE AS SELECT cannot make an external table");
  if (Stmt.File && Stmt.File->Handler)
    fail(ErrorMsg::CREATE_NON_NATIVE_AS, Stmt.File->Range,
         "CREATE TABLE AS SELECT cannot make a table that is STORED BY a handler");
}

static void addPartitionKeys(DDLAnalyzer &A, Table &T, ArrayRef<ast::ColumnDef> Written) {
  std::vector<Column> &Columns = T.Storage.Columns;
  if (!Written.empty() && !Written.front().Type.Ty) {
    // Spark's form, which names columns of the list.
    for (const ast::ColumnDef &Def : Written) {
      size_t Index = getColumn(Columns, Def.Id, ErrorMsg::INVALID_COLUMN, T.qualifiedName());
      T.PartitionKeys.push_back(Columns[Index]);
      Columns.erase(Columns.begin() + Index);
    }
  } else {
    T.PartitionKeys = resolveColumns(A, Written);
  }
  checkPartitionKeys(T, placesOf(Written));
}

/// Whether CREATE TABLE LIKE copies a property: those that say how to read the files, and those
/// that the user lists.
static bool isCopiedByLike(const Settings &Conf, StringRef Key) {
  static constexpr llvm::StringLiteral Prefixes[] = {"avro.schema.", "serialization."};
  static constexpr llvm::StringLiteral Keys[] = {
      "storage_handler",   "orc.compress",     "parquet.compression", "field.delim",
      "line.delim",        "colelction.delim", "mapkey.delim",        "escape.delim",
      "timestamp.formats", "input.regex"};
  auto Listed = Conf.get(setting::DdlCreatetablelikePropertiesWhitelist);
  return llvm::is_contained(Keys, Key) ||
         llvm::any_of(Prefixes, [&](StringRef Prefix) { return Key.starts_with(Prefix); }) ||
         llvm::any_of(Listed, [&](StringRef Item) { return Item.trim() == Key; });
}

static void copyDefinition(DDLAnalyzer &A, Table &T, const ast::CreateTableStmt &Stmt) {
  const Table &Model = A.getTable(Stmt.Like);
  A.reads(Model);
  if (T.Temporary && Model.isPartitioned())
    fail(ErrorMsg::GENERIC_ERROR, Stmt.Like.Range,
         "a temporary table cannot have partition columns, and {} has", Model.qualifiedName());
  T.PartitionKeys = Model.PartitionKeys;
  if (Model.isView()) {
    T.Storage.Columns = Model.Storage.Columns;
    return;
  }
  StorageDescriptor Asked = std::exchange(T.Storage, Model.Storage);
  T.Storage.Location = Asked.Location;
  T.Storage.Skew.Locations.clear();
  for (const auto &[Key, Value] : Model.Params)
    if (isCopiedByLike(A.S.Conf, Key))
      T.Params.try_emplace(Key, Value);
  if (Stmt.File || Stmt.Using) {
    T.Storage.InputFormat = Asked.InputFormat;
    T.Storage.OutputFormat = Asked.OutputFormat;
  }
  if (Stmt.File || Stmt.Using || Stmt.Rows)
    T.Storage.SerDe.Library = Asked.SerDe.Library;
  if (Stmt.Using || Stmt.Rows)
    T.Storage.SerDe.Params = Asked.SerDe.Params;
}

void fillFromQuery(DDLAnalyzer &A, CreateTableDesc &Desc, const ast::Query &Query) {
  Table &T = Desc.New;
  AnalyzedQuery Rows = analyzeQuery(A.S, Query, A.Result);
  if (A.S.Diags.hasErrors())
    return;
  for (auto [Name, Id] : llvm::zip(Rows.Names, Rows.Root->Outputs)) {
    const Type *Ty = A.S.Ctx.typeOf(Id);
    if (holds(Ty, TypeKind::Void))
      fail(ErrorMsg::CTAS_CREATES_VOID_TYPE, Query.Range,
           "column '{}' would have the type {}: CAST the NULL to the type that it should have",
           Name, Ty->name());
    T.Storage.Columns.push_back({Name, Ty, std::nullopt});
  }
  checkColumnNames(T.Storage.Columns);

  if (T.Storage.Location.empty())
    T.Storage.Location = A.S.Files.defaultTableLocation(T);
  Desc.Filled = true;
  Destination &To = A.Result.Destinations.emplace_back();
  To.K = Destination::NewTable;
  To.Query = Rows.Root;
  To.ColumnNames = std::move(Rows.Names);
  To.Target = &T;
  To.Overwrite = true;

  if (!A.S.Files.isDryRun() && !A.S.OnlyExplained && A.S.Files.holdsFiles(T))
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

static void defineStorage(DDLAnalyzer &A, Table &T, const ast::CreateTableStmt &Stmt) {
  if (Stmt.Using) {
    A.S.Diags.warn(Warning::SparkSyntax, Stmt.Using.Range, "USING is Spark's syntax, not Hive's");
    applyDataSource(A, T, Stmt);
  } else {
    applyFormat(A.S, T, Stmt.Rows, Stmt.File,
                Stmt.Transactional ? "ORC" : defaultFormat(A.S.Conf, Stmt.External));
  }
  if (Stmt.Location)
    T.Storage.Location = resolveLocation(A, Stmt.Location);
}

static void defineProperties(DDLAnalyzer &A, Table &T, const ast::CreateTableStmt &Stmt) {
  for (StringRef Item : A.S.Conf.get(setting::TableParametersDefault))
    if (auto [Key, Value] = Item.split('='); Item.contains('='))
      T.Params.try_emplace(Key.str(), Value.str());
  if (!A.S.Conf.dialect().has(Feature::JavaHashBuckets))
    T.Params.try_emplace("bucketing_version", "2");
  addProperties(T.Params, Stmt.Properties);
  if (Stmt.Comment)
    T.Params["comment"] = Stmt.Comment.Text.str();
  if (Stmt.Transactional)
    T.Params["transactional"] = "true";
  // Spark leaves the data alone wherever the user chose its place.
  bool SparkExternal = Stmt.Using && !Stmt.AsSelect && !T.Storage.Location.empty();
  if (Stmt.External || SparkExternal)
    T.Params["EXTERNAL"] = "TRUE";
  if (T.isTrue("EXTERNAL"))
    T.Kind = TableKind::External;
}

void analyze(DDLAnalyzer &A, const ast::CreateTableStmt &Stmt) {
  checkClauses(Stmt);
  QualifiedName Name = A.newTableName(Stmt.Table);
  Operation Kind = Stmt.AsSelect ? Operation::CreateTableAsSelect : Operation::CreateTable;
  // A temporary table may shadow a real one, and does not stand in the way of one.
  TablePtr Existing = Stmt.Temporary ? A.S.Metadata.getTable(Name.Database, Name.Name)
                                     : A.S.Metadata.getPermanentTable(Name.Database, Name.Name);
  if (Existing && Stmt.IfNotExists) {
    A.Result.Kind = Kind;
    return;
  }
  if (Existing && Existing->Temporary == Stmt.Temporary && !A.S.OnlyExplained)
    fail(ErrorMsg::TABLE_ALREADY_EXISTS, Stmt.Table.Range, "{} already exists", Name.str());

  auto &Desc = A.make<CreateTableDesc>(Kind);
  Desc.Syntax = &Stmt;
  Desc.WrittenName = DDLAnalyzer::split(Stmt.Table).Table.Text.str();
  Desc.IfNotExists = Stmt.IfNotExists;
  Table &T = Desc.New;
  T.Database = Name.Database;
  T.Name = Name.Name;
  T.Temporary = Stmt.Temporary;
  T.Owner = A.user();
  A.writesDatabase(T.Database, /*Exclusive=*/false);
  A.writes(T);

  defineStorage(A, T, Stmt);
  defineProperties(A, T, Stmt);
  if (Stmt.AsSelect) {
    fillFromQuery(A, Desc, *Stmt.AsSelect);
    if (A.S.Diags.hasErrors())
      return;
  } else if (Stmt.Like) {
    copyDefinition(A, T, Stmt);
  } else {
    T.Storage.Columns = resolveColumns(A, Stmt.Columns);
  }
  if (!Stmt.Like)
    addPartitionKeys(A, T, Stmt.PartitionedBy);

  constexpr auto NeedColumns = setting::SerdesUsingMetastoreForSchema;
  StringRef SerDe = T.Storage.SerDe.Library;
  bool SerDeMayKnow = T.isNonNative() || (columnsComeFromSerDe(SerDe) &&
                                          !llvm::is_contained(A.S.Conf.get(NeedColumns), SerDe));
  if (T.Storage.Columns.empty() && !SerDeMayKnow)
    fail(ErrorMsg::INVALID_TBL_DDL_SERDE, Stmt.Table.Range,
         "a table needs a list of columns, or a SerDe that has its own");
  std::vector<Column> Declared = T.Storage.Columns;
  consultSerDe(A, T);
  if (Stmt.AsSelect && !llvm::equal(Declared, T.Storage.Columns,
                                    [](const Column &L, const Column &R) { return L.Ty == R.Ty; }))
    T.Storage.Columns = Declared; // The query's rows have these types.

  if (Stmt.Buckets) {
    applyBuckets(T.Storage, *Stmt.Buckets, Name.str());
    if (isSortedByBuckets(T.Storage))
      T.Params["SORTBUCKETCOLSPREFIX"] = "TRUE";
  }
  if (Stmt.Skew)
    applySkew(T.Storage, *Stmt.Skew, Name.str());
  bool NeedsBuckets =
      !Stmt.Transactional && A.S.Conf.dialect().has(Feature::TransactionsNeedBuckets);
  checkTransactional(T, nullptr, NeedsBuckets, Stmt.Table.Range);
  addConstraints(A, T, Stmt.Constraints);
}

void dropTable(DDLAnalyzer &A, const ast::DropStmt &Stmt) {
  using ast::ObjectKind;
  auto Word = [](ObjectKind Kind) {
    return Kind == ObjectKind::Table  ? "TABLE"
           : Kind == ObjectKind::View ? "VIEW"
                                      : "MATERIALIZED VIEW";
  };
  const Table *T =
      ignoresMissing(A, Stmt.IfExists) ? A.findTable(Stmt.Target) : &A.getTable(Stmt.Target);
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
  auto &Desc =
      A.make<DropTableDesc>(Stmt.Object == ObjectKind::Table  ? Operation::DropTable
                            : Stmt.Object == ObjectKind::View ? Operation::DropView
                                                              : Operation::DropMaterializedView,
                            T, Stmt.Target);
  if (T) {
    Desc.Purge = Stmt.Purge;
    A.reads(*T);
    A.writes(*T);
  }
}

} // namespace hivec::ddl
