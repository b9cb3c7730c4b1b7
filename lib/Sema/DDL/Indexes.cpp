// CREATE, ALTER and DROP INDEX. An index is a record in its table, and a table of its own.
#include "Basic/Settings.h"
#include "Sema/DDL/TableClauses.h"

#include <llvm/ADT/STLExtras.h>

namespace hivec::ddl {

static constexpr llvm::StringLiteral CompactHandler =
    "org.apache.hadoop.hive.ql.index.compact.CompactIndexHandler";
static constexpr llvm::StringLiteral BitmapHandler =
    "org.apache.hadoop.hive.ql.index.bitmap.BitmapIndexHandler";

static const TableIndex *findIndex(const Table &T, const ast::Name &Name) {
  auto Found =
      llvm::find_if(T.Indexes, [&](const TableIndex &I) { return I.Name == Name.lower(); });
  return Found == T.Indexes.end() ? nullptr : &*Found;
}

static const TableIndex &getIndex(const Table &T, const ast::Name &Name) {
  if (const TableIndex *Found = findIndex(T, Name))
    return *Found;
  fail(ErrorMsg::INVALID_INDEX, Name.Range, "{} has no index named '{}'", T.qualifiedName(),
       Name.Text);
}

static std::string resolveHandler(const ast::String &Handler) {
  if (Handler.Text.equals_insensitive("compact"))
    return CompactHandler.str();
  if (Handler.Text.equals_insensitive("bitmap"))
    return BitmapHandler.str();
  if (!Handler.Text.contains('.'))
    fail(ErrorMsg::GENERIC_ERROR, Handler.Range, "an index is 'COMPACT', 'BITMAP', or of a class");
  return Handler.Text.str();
}

static Table defineIndexTable(DDLAnalyzer &Analyzer, const Table &T, const TableIndex &Index,
                              const ast::CreateIndexStmt &Stmt) {
  Table New;
  New.Database = T.Database;
  New.Name = Index.IndexTable;
  New.Kind = TableKind::Index;
  New.Owner = Analyzer.user();
  New.PartitionKeys = T.PartitionKeys;
  applyFormat(Analyzer.Sema, New, Stmt.Rows, Stmt.File,
              defaultFormat(Analyzer.Sema.Conf, /*External=*/false));
  if (Stmt.Location)
    New.Storage.Location = resolveLocation(Analyzer, Stmt.Location);
  addProperties(New.Params, Stmt.TableProperties);

  std::vector<Column> &Columns = New.Storage.Columns;
  for (const std::string &Name : Index.Columns) {
    Columns.push_back(T.Storage.Columns[*findColumn(T.Storage.Columns, Name)]);
    New.Storage.SortColumns.push_back({Name, true});
  }
  bool IsBitmap = Index.Handler == BitmapHandler;
  Columns.push_back({"_bucketname", Type::string(), std::nullopt});
  if (IsBitmap)
    Columns.push_back({"_offset", Type::int64(), std::nullopt});
  Columns.push_back({IsBitmap ? "_bitmaps" : "_offsets", Type::array(Type::int64()), std::nullopt});
  checkColumnNames(Columns);
  return New;
}

void analyze(DDLAnalyzer &Analyzer, const ast::CreateIndexStmt &Stmt) {
  const Table &T = Analyzer.getTable(Stmt.Table);
  if (T.isView() || T.Temporary)
    fail(ErrorMsg::GENERIC_ERROR, Stmt.Table.Range, "a {} cannot be indexed",
         T.isView() ? "view" : "temporary table");
  if (!Stmt.DeferredRebuild)
    fail(ErrorMsg::GENERIC_ERROR, Stmt.Index.Range, "an index needs WITH DEFERRED REBUILD");
  if (findIndex(T, Stmt.Index))
    fail(ErrorMsg::GENERIC_ERROR, Stmt.Index.Range, "{} already has an index named '{}'",
         T.qualifiedName(), Stmt.Index.Text);

  auto &Desc = Analyzer.make<CreateIndexDesc>(Operation::CreateIndex, &T, Stmt.Table);
  TableIndex &Index = Desc.Index;
  Index.Name = Stmt.Index.lower();
  Index.Handler = resolveHandler(Stmt.Handler);
  Index.DeferredRebuild = true;
  for (const ast::Name &Name : Stmt.Columns) {
    getColumn(T.Storage.Columns, Name, ErrorMsg::INVALID_COLUMN, T.qualifiedName());
    Index.Columns.push_back(Name.lower());
  }
  addProperties(Index.Params, Stmt.IndexProperties);
  if (Stmt.Comment)
    Index.Params["comment"] = Stmt.Comment.Text.str();

  std::string Usual = fmt::format("{}__{}_{}__", T.Database, T.Name, Index.Name);
  ast::TableName Holder =
      Stmt.InTable ? Stmt.InTable : ast::TableName{{}, {Usual, {}}, Stmt.Index.Range};
  if (!Holder.Database)
    Holder.Database.Text = T.Database;
  QualifiedName Name = Analyzer.newTableName(Holder);
  if (Name.Database != T.Database)
    notImplemented("an index in another database than its table", Holder.Range);
  if (Analyzer.findTable(Holder))
    fail(ErrorMsg::TABLE_ALREADY_EXISTS, Holder.Range, "{} already exists", Name.str());
  Index.IndexTable = Name.Name;
  Desc.IndexTable = defineIndexTable(Analyzer, T, Index, Stmt);
  Analyzer.reads(T);
  Analyzer.writes(T);
  Analyzer.writes(Desc.IndexTable);
}

void analyze(DDLAnalyzer &Analyzer, const ast::AlterIndexStmt &Stmt) {
  const Table &T = Analyzer.getTable(Stmt.Table);
  const TableIndex &Index = getIndex(T, Stmt.Index);
  Analyzer.reads(T);
  if (!Stmt.Rebuild) {
    auto &Desc = Analyzer.make<AlterTableDesc>(Operation::AlterIndexProperties, &T, Stmt.Table);
    Desc.Action = "add index props";
    Desc.Stamp = false;
    addProperties(Desc.NewTable.emplace(T).Indexes[&Index - T.Indexes.data()].Params,
                  Stmt.Properties);
    return Analyzer.writes(T);
  }
  if (Index.Handler != CompactHandler)
    notImplemented("rebuilding an index that is not COMPACT", Stmt.Index.Range);
  auto &Desc = Analyzer.make<RebuildIndexDesc>(Operation::RebuildIndex, &T, Stmt.Table);
  Desc.Index = Index;
  Desc.Spec = Analyzer.resolveSpec(T, Stmt.Partition);
  Desc.Partitions = Analyzer.getPartitions(T, Desc.Spec, Stmt.Partition.Range);
  Analyzer.writes(Analyzer.getTable({{T.Database, {}}, {Index.IndexTable, {}}, Stmt.Index.Range}));
}

void dropIndex(DDLAnalyzer &Analyzer, const ast::DropStmt &Stmt) {
  Analyzer.Result.Kind = Operation::DropIndex;
  bool Lenient = ignoresMissing(Analyzer, Stmt.IfExists);
  const Table *T = Lenient ? Analyzer.findTable(Stmt.On) : &Analyzer.getTable(Stmt.On);
  if (Lenient && (!T || !findIndex(*T, Stmt.Target.Table)))
    return;
  Analyzer.make<DropIndexDesc>(Operation::DropIndex, T, Stmt.On).Index =
      getIndex(*T, Stmt.Target.Table);
  Analyzer.reads(*T);
  Analyzer.writes(*T);
}

} // namespace hivec::ddl
