// SHOW and DESCRIBE.
#include "AST/Query.h"
#include "Basic/Diagnostics.h"
#include "Basic/SettingTable.h"
#include "Basic/Settings.h"
#include "Metastore/Catalog.h"
#include "Sema/DDL/DDLAnalyzer.h"
#include "Sema/Queries.h"
#include "Sema/Write/Transactional.h"
#include "Vector/Compare.h"
#include "Vector/Text.h"

#include <llvm/ADT/STLExtras.h>

namespace hivec::ddl {

using ast::ShowKind;

namespace {
struct ShowForm {
  ShowKind What;
  Operation Kind;
  llvm::StringLiteral Columns;
};

constexpr ShowForm ShowForms[] = {
    {ShowKind::Databases, Operation::ShowDatabases, "database_name"},
    {ShowKind::Tables, Operation::ShowTables, "tab_name"},
    {ShowKind::Views, Operation::ShowViews, "tab_name"},
    {ShowKind::MaterializedViews, Operation::ShowMaterializedViews, "tab_name"},
    {ShowKind::Columns, Operation::ShowColumns, "field"},
    {ShowKind::Functions, Operation::ShowFunctions, "tab_name"},
    {ShowKind::Partitions, Operation::ShowPartitions, "partition"},
    {ShowKind::CreateDatabase, Operation::ShowCreateDatabase, "createdb_stmt"},
    {ShowKind::CreateTable, Operation::ShowCreateTable, "createtab_stmt"},
    {ShowKind::TableExtended, Operation::ShowTableStatus, "tab_name"},
    {ShowKind::TableProperties, Operation::ShowTableProperties, "prpt_name,prpt_value"},
    {ShowKind::Locks, Operation::ShowLocks, "tab_name,mode"},
    {ShowKind::Indexes, Operation::ShowIndexes,
     "idx_name,tab_name,col_names,idx_tab_name,idx_type,comment"},
    {ShowKind::Compactions, Operation::ShowCompactions,
     "dbname,tabname,partname,type,state,workerid,starttime,duration,hadoopjobid"},
    {ShowKind::Transactions, Operation::ShowTransactions,
     "txnid,state,startedtime,lastheartbeattime,user,host"},
    {ShowKind::Conf, Operation::ShowConf, "default,type,desc"},
};
} // namespace

/// Applies the WHERE, ORDER BY and LIMIT of SHOW PARTITIONS.
static std::vector<std::string> selectPartitions(DDLAnalyzer &Analyzer, const Table &T,
                                                 const PartialSpec &Spec,
                                                 const ast::SelectQuery &Clauses) {
  std::vector<ColumnId> Ids;
  for (const Column &Key : T.PartitionKeys)
    Ids.push_back(Analyzer.Sema.Ctx.addColumn(Key.Name, Key.Ty));
  const Expr *Where =
      Clauses.Where ? resolveOver(Analyzer.Sema, *Clauses.Where, Ids, T.Name) : nullptr;
  std::vector<const Expr *> Order;
  for (const ast::OrderItem &Item : Clauses.OrderBy)
    Order.push_back(resolveOver(Analyzer.Sema, *Item.Value, Ids, T.Name));
  if (Analyzer.Sema.Diags.hasErrors())
    return {};
  if (Where && !Where->Ty->is(TypeKind::Boolean))
    fail(ErrorMsg::GENERIC_ERROR, Clauses.Where->Range, "the condition must be a boolean");

  struct Row {
    std::string Name;
    std::vector<VectorPtr> Keys;
  };
  std::vector<Row> Rows;
  StringRef NullName = Analyzer.Sema.Conf.get(setting::ExecDefaultPartitionName);
  for (std::string &Name : Analyzer.Sema.Metadata.listPartitionNames(T, Spec)) {
    std::vector<std::string> Values = partitionValues(Name);
    auto ValueOf = [&](ColumnId Id) {
      StringRef Text = Values[llvm::find(Ids, Id) - Ids.begin()];
      VectorPtr Value = Vector::create(Analyzer.Sema.Ctx.typeOf(Id));
      Text == NullName ? Value->appendNull() : void(appendParsed(*Value, Text, Analyzer.Sema.Conf));
      Value->makeConstant();
      return Value;
    };
    if (VectorPtr Keep = Where ? evaluate(Where, ValueOf) : nullptr;
        Keep && (Keep->isNull(0) || !Keep->get<bool>(0)))
      continue;
    Row &New = Rows.emplace_back(Row{std::move(Name), {}});
    for (const Expr *Key : Order)
      New.Keys.push_back(evaluate(Key, ValueOf));
  }
  llvm::stable_sort(Rows, [&](const Row &Left, const Row &Right) {
    for (auto [Index, Item] : llvm::enumerate(Clauses.OrderBy))
      if (int Sign = compareCells(*Left.Keys[Index], 0, *Right.Keys[Index], 0))
        return (Sign < 0) != Item.Descending;
    return false;
  });

  ArrayRef<Row> Kept = Rows;
  if (const ast::LimitClause *Limit = Clauses.Limit)
    Kept = Kept.drop_front(std::min<size_t>(Limit->Offset, Kept.size())).take_front(Limit->Count);
  std::vector<std::string> Names;
  for (const Row &Right : Kept)
    Names.push_back(Right.Name);
  return Names;
}

static void resolveShownTable(DDLAnalyzer &Analyzer, ShowDesc &Desc, const ast::ShowStmt &Stmt) {
  ast::TableName Name = DDLAnalyzer::split(Stmt.Table);
  if (Stmt.Database && Name.Database)
    fail(ErrorMsg::GENERIC_ERROR, Stmt.Database.Range, "the database is named twice");
  if (Stmt.Database)
    Name.Database = Stmt.Database;
  const Table &T = Analyzer.getTable(Name);
  Desc.Target = &T;
  if (Stmt.What != ShowKind::Locks)
    Analyzer.reads(T);
  if (Stmt.What == ShowKind::CreateTable && T.Kind == TableKind::Index)
    fail(ErrorMsg::SHOW_CREATETABLE_INDEX, Name.Range, "{} is made by CREATE INDEX",
         T.qualifiedName());
  if (Stmt.What == ShowKind::Partitions && !T.isPartitioned())
    fail(ErrorMsg::TABLE_NOT_PARTITIONED, Name.Range, "{} is not partitioned", T.qualifiedName());
  Desc.Spec = Analyzer.resolveSpec(T, Stmt.Partition);
  if (Stmt.What == ShowKind::Locks && !Desc.Managed && Stmt.Partition && completeValues(Desc.Spec))
    Analyzer.getPartition(T, Stmt.Partition);
  if (Stmt.Filter)
    Desc.PartitionNames =
        selectPartitions(Analyzer, T, Desc.Spec, cast<ast::SelectQuery>(*Stmt.Filter));
}

/// With its backslashes as they are written, which is how Hive takes a pattern for functions.
static StringRef unresolvedText(DDLAnalyzer &Analyzer, const ast::String &Literal) {
  StringRef Written =
      StringRef(Analyzer.Sema.Source.Text).slice(Literal.Range.Begin, Literal.Range.End);
  return Written.contains('\\') ? Written.drop_front().drop_back() : Literal.Text;
}

void analyze(DDLAnalyzer &Analyzer, const ast::ShowStmt &Stmt) {
  const ShowForm &Form =
      *llvm::find_if(ShowForms, [&](const ShowForm &Row) { return Row.What == Stmt.What; });
  auto &Desc = Analyzer.make<ShowDesc>(Form.Kind, nullptr, Stmt.Table);
  bool WithTypes = Stmt.What == ShowKind::Tables && Stmt.Extended;
  Desc.Results = textColumns(WithTypes ? "tab_name,table_type" : StringRef(Form.Columns));
  Desc.What = Stmt.What;
  Desc.Extended = Stmt.Extended;
  Desc.Formatted = Stmt.Formatted;
  Desc.Sorted = Stmt.Sorted;
  Desc.Like = Stmt.Like;
  if (Stmt.Pattern)
    Desc.Pattern = (Stmt.What == ShowKind::Functions ? unresolvedText(Analyzer, Stmt.Pattern)
                                                     : Stmt.Pattern.Text)
                       .str();

  bool AsJson = Analyzer.Sema.Conf.get(setting::DdlOutputFormat) == DDLOutputFormat::Json;
  if (Stmt.What == ShowKind::Locks && (AsJson || managesTransactions(Analyzer.Sema.Conf))) {
    Desc.Managed = true;
    Desc.Results =
        textColumns("lockid,database,table,partition,lock_state,blocked_by,lock_type,"
                    "transaction_id,last_heartbeat,acquired_at,user,hostname,agent_info");
    if (Stmt.Table && !Analyzer.findTable(Stmt.Table))
      return; // That manager takes the name as a mere filter.
  }
  if (Stmt.Table)
    return resolveShownTable(Analyzer, Desc, Stmt);
  if (Stmt.Database)
    Desc.Database = Analyzer.getDatabase(Stmt.Database.Text, Stmt.Database.Range)->Name;
  else if (Stmt.What != ShowKind::Locks)
    Desc.Database = Analyzer.Sema.Ctx.Functions.Database;

  if (Stmt.What == ShowKind::TableExtended && Stmt.Partition) {
    Desc.Target = &Analyzer.getTable({{Desc.Database, {}}, Stmt.Pattern, Stmt.Pattern.Range});
    llvm::append_range(Desc.Spec, Analyzer.getPartition(*Desc.Target, Stmt.Partition)->Values);
  }
  if (Stmt.What == ShowKind::Conf && !findSetting(Stmt.Pattern.Text))
    fail(ErrorMsg::GENERIC_ERROR, Stmt.Pattern.Range, "no setting named '{}'", Stmt.Pattern.Text);
  if (Stmt.What == ShowKind::Tables || Stmt.What == ShowKind::Views)
    Analyzer.readsDatabase(Desc.Database);
}

static const Type *stepInto(const Type *Ty, const ast::Name &Step) {
  std::string Name = Step.lower();
  if (Ty->is(TypeKind::Array) && Name == "$elem$")
    return Ty->element();
  if (Ty->is(TypeKind::Map) && (Name == "$key$" || Name == "$value$"))
    return Name == "$key$" ? Ty->key() : Ty->value();
  if (Ty->is(TypeKind::Struct))
    for (const Field &Part : Ty->fields())
      if (Step.Text.equals_insensitive(Part.Name))
        return Part.Ty;
  fail(ErrorMsg::INVALID_COLUMN, Step.Range, "the type {} has no part named '{}'", Ty->name(),
       Step.Text);
}

static std::vector<Column> followPath(const Table &T, ArrayRef<ast::Name> Path) {
  static constexpr const char *Comment = "from deserializer";
  std::vector<Column> All = T.allColumns();
  const Type *Ty = All[getColumn(All, Path[0], ErrorMsg::INVALID_COLUMN, T.qualifiedName())].Ty;
  for (const ast::Name &Step : Path.drop_front())
    Ty = stepInto(Ty, Step);
  if (!Ty->is(TypeKind::Struct))
    return {{Path.back().Text.str(), Ty, Comment}};
  std::vector<Column> Fields;
  for (const Field &Part : Ty->fields())
    Fields.push_back({StringRef(Part.Name).lower(), Part.Ty, Comment});
  return Fields;
}

static void describeTable(DDLAnalyzer &Analyzer, const ast::DescribeStmt &Stmt) {
  if (const ast::Name &Database = Stmt.Target.Database)
    Analyzer.getDatabase(Database.Text, Database.Range);
  if (Stmt.DottedColumn)
    fail(ErrorMsg::INVALID_TABLE_OR_COLUMN, Stmt.ColumnPath.front().Range,
         "write a space, not a dot, between the table and its column");
  const Table &T = Analyzer.getTable(Stmt.Target);
  auto &Desc = Analyzer.make<DescribeTableDesc>(Operation::DescribeTable, &T, Stmt.Target);
  Desc.Form = Stmt.Formatted  ? DescribeTableDesc::Formatted
              : Stmt.Extended ? DescribeTableDesc::Extended
              : Stmt.Pretty   ? DescribeTableDesc::Pretty
                              : DescribeTableDesc::Plain;
  if (Stmt.Partition)
    Desc.Part = Analyzer.getPartition(T, Stmt.Partition);
  if (!Stmt.ColumnPath.empty())
    Desc.Columns = followPath(T, Stmt.ColumnPath);
  if (Stmt.Formatted && Stmt.ColumnPath.size() == 1)
    if (std::optional<size_t> Key = findColumn(T.PartitionKeys, Stmt.ColumnPath[0].Text))
      Desc.Columns = {T.PartitionKeys[*Key]};
  // Hive leaves out the empty cells only for a partition.
  Desc.WithStatistics = Desc.Columns && Stmt.Formatted &&
                        (!Desc.Part || Desc.Part->ColumnStats.contains(Stmt.ColumnPath[0].lower()));
  Desc.Results =
      textColumns(Desc.WithStatistics ? "col_name,data_type,min,max,num_nulls,distinct_count,"
                                        "avg_col_len,max_col_len,num_trues,num_falses,comment"
                                      : "col_name,data_type,comment");
  Analyzer.reads(T);
}

void analyze(DDLAnalyzer &Analyzer, const ast::DescribeStmt &Stmt) {
  if (Stmt.Object == ast::ObjectKind::Database) {
    auto &Desc = Analyzer.make<DescribeDatabaseDesc>(Operation::DescribeDatabase);
    Desc.Target = Analyzer.getDatabase(Stmt.Target.Table.Text, Stmt.Target.Range);
    Desc.Extended = Stmt.Extended;
    Desc.Results = textColumns("db_name,comment,location,owner_name,owner_type,parameters");
    Analyzer.readsDatabase(Desc.Target->Name);
  } else if (Stmt.Object == ast::ObjectKind::Function) {
    auto &Desc = Analyzer.make<DescribeFunctionDesc>(Operation::DescribeFunction);
    Desc.Name = DDLAnalyzer::spell(Stmt.Target);
    Desc.Extended = Stmt.Extended;
    Desc.Results = textColumns("tab_name");
  } else {
    describeTable(Analyzer, Stmt);
  }
}

} // namespace hivec::ddl
