// SHOW and DESCRIBE.
#include "AST/Query.h"
#include "Basic/SettingTable.h"
#include "Basic/Settings.h"
#include "Iceberg/TableView.h"
#include "Metastore/Accuracy.h"
#include "Metastore/Catalog.h"
#include "Metastore/TableFiles.h"
#include "Sema/DDL/ShowConditions.h"
#include "Sema/Iceberg/Views.h"
#include "Sema/Write/Transactional.h"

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

static std::string resultColumns(const ShowForm &Form, const ast::ShowStmt &Stmt,
                                 const Dialect &Version) {
  bool Detailed = Version.has(Feature::DetailedListings);
  if (Stmt.What == ShowKind::Tables && Stmt.Extended)
    return "tab_name,table_type";
  if (Stmt.What == ShowKind::MaterializedViews && Detailed)
    return "mv_name,rewrite_enabled,mode,incremental_rebuild";
  if (Stmt.What == ShowKind::Compactions && Detailed) // The last is spelled as Hive does.
    return "compactionid,dbname,tabname,partname,type,state,workerhost,workerid,enqueuetime,"
           "starttime,duration,hadoopjobid,errormessage,initiatorhost,initiatorid,poolname,txnid,"
           "nexttxnid,committime,hightestwriteid";
  if (Stmt.What == ShowKind::Compactions && Version.has(Feature::CompactionIds))
    return "compactionid," + Form.Columns.str();
  return Form.Columns.str();
}

/// Refuses the forms that only another version has.
static void checkForm(const ast::ShowStmt &Stmt, const Dialect &Version) {
  bool Narrows = Stmt.What == ShowKind::Compactions && (Stmt.Table || Stmt.Database || Stmt.Filter);
  if ((Narrows || !Stmt.Conditions.empty()) && !Version.has(Feature::DetailedListings))
    fail(ErrorMsg::SYNTAX_ERROR, Stmt.Range, "in Hive {} this form of SHOW takes no conditions",
         Version.version());
  if (Stmt.What == ShowKind::Functions && Stmt.Pattern && !Stmt.Like &&
      Version.has(Feature::LikePatternsInShow))
    fail(ErrorMsg::SYNTAX_ERROR, Stmt.Pattern.Range, "expected LIKE before the pattern");
}

static void checkIcebergPartitions(DDLAnalyzer &Analyzer, const Table &T,
                                   const ast::ShowStmt &Stmt) {
  const iceberg::TableView &View = *T.View;
  if (Stmt.Partition || Stmt.Filter)
    throw Error(ErrorMsg::NOT_IMPLEMENTED, Stmt.Range,
                "choosing among the partitions of an Iceberg table is not implemented")
        .note(fmt::format("query {}.partitions", T.qualifiedName()));
  if (!View.IsAssumed &&
      llvm::none_of(View.Table->Specs, std::mem_fn(&iceberg::PartitionSpec::isPartitioned)))
    fail(ErrorMsg::TABLE_NOT_PARTITIONED, Stmt.Table.Range, "{} is not partitioned",
         T.qualifiedName());
  if (!View.Rows && !Analyzer.Sema.Files.isDryRun() && !Analyzer.Sema.OnlyExplained)
    fail(ErrorMsg::GENERIC_ERROR, Stmt.Table.Range,
         "{} has no partitions, since nothing was written to it", T.qualifiedName());
}

static void resolveShownTable(DDLAnalyzer &Analyzer, ShowDesc &Desc, const ast::ShowStmt &Stmt) {
  ast::TableName Name = DDLAnalyzer::split(Stmt.Table);
  if (Stmt.Database && Name.Database)
    fail(ErrorMsg::GENERIC_ERROR, Stmt.Database.Range, "the database is named twice");
  if (Stmt.Database)
    Name.Database = Stmt.Database;
  const Table &Stored = Analyzer.getTable(Name);
  const bool NeedsVersion =
      llvm::is_contained({ShowKind::Columns, ShowKind::Partitions}, Stmt.What);
  const Table &T = NeedsVersion ? currentVersionOf(Analyzer.Sema, Stored) : Stored;
  Desc.Target = &T;
  if (Stmt.What != ShowKind::Locks)
    Analyzer.reads(T);
  if (Stmt.What == ShowKind::CreateTable && T.Kind == TableKind::Index)
    fail(ErrorMsg::SHOW_CREATETABLE_INDEX, Name.Range, "{} is made by CREATE INDEX",
         T.qualifiedName());
  if (Stmt.What == ShowKind::Partitions && T.View)
    return checkIcebergPartitions(Analyzer, T, Stmt);
  if (Stmt.What == ShowKind::Partitions && !T.isPartitioned())
    fail(ErrorMsg::TABLE_NOT_PARTITIONED, Name.Range, "{} is not partitioned", T.qualifiedName());
  Desc.Spec = Analyzer.resolveSpec(T, Stmt.Partition);
  if (Stmt.What == ShowKind::Locks && !Desc.Managed && Stmt.Partition && completeValues(Desc.Spec))
    Analyzer.getPartition(T, Stmt.Partition);
  if (Stmt.What == ShowKind::Partitions && Stmt.Filter)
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
  const Dialect &Version = Analyzer.Sema.Conf.dialect();
  checkForm(Stmt, Version);
  Desc.Results = textColumns(resultColumns(Form, Stmt, Version));
  Desc.OnlyKind = listedKind(Stmt);
  if (Stmt.What == ShowKind::Compactions)
    Desc.Compactions = chooseCompactions(Stmt, Desc.Results);
  Desc.What = Stmt.What;
  Desc.Extended = Stmt.Extended;
  Desc.Formatted = Stmt.Formatted;
  Desc.Sorted = Stmt.Sorted || Version.has(Feature::SortedShowColumns);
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
  else if (Stmt.What != ShowKind::Locks && Stmt.What != ShowKind::Compactions)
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

/// Says whether a column's statistics are shown, and in which columns.
static void layOutStatistics(DescribeTableDesc &Desc, const ast::DescribeStmt &Stmt,
                             const Dialect &Version) {
  if (Version.has(Feature::RevisedDescribe)) {
    Desc.WithStatistics = true;
    Desc.Results = textColumns("column_property,value");
    return;
  }
  // Hive leaves out the empty cells only for a partition.
  std::string Name = Stmt.ColumnPath[0].lower();
  Desc.WithStatistics =
      !Desc.Part || Desc.Part->ColumnStats.contains(Name) ||
      (isColumnAccurate(Desc.Part->Params, Name) && !isKnownEmpty(Desc.Part->Params));
  bool Compact = Version.has(Feature::CompactDescribe);
  if (Desc.WithStatistics || Compact)
    Desc.Results = textColumns(fmt::format("col_name,data_type,min,max,num_nulls,distinct_count,"
                                           "avg_col_len,max_col_len,num_trues,num_falses,{}comment",
                                           Compact ? "bitvector," : ""));
}

static void describeTable(DDLAnalyzer &Analyzer, const ast::DescribeStmt &Stmt) {
  const Dialect &Version = Analyzer.Sema.Conf.dialect();
  if (Stmt.Pretty && Version.has(Feature::CompactDescribe))
    fail(ErrorMsg::GENERIC_ERROR, Stmt.Range, "Hive {} has no DESCRIBE PRETTY", Version.version());
  if (const ast::Name &Database = Stmt.Target.Database)
    Analyzer.getDatabase(Database.Text, Database.Range);
  ast::TableName Name = Stmt.Target;
  ArrayRef<ast::Name> Path = Stmt.ColumnPath;
  if (const Table *Found =
          Stmt.DottedColumn && Path.size() == 1 ? Analyzer.findTable(Name) : nullptr;
      Found && Found->isIceberg())
    Name.Part = Path.consume_front();
  else if (Stmt.DottedColumn)
    fail(Version.has(Feature::RevisedDescribe) && Stmt.ColumnPath.size() == 1
             ? ErrorMsg::METADATA_TABLE_NOT_SUPPORTED
             : ErrorMsg::INVALID_TABLE_OR_COLUMN,
         Stmt.ColumnPath.front().Range,
         "write a space, not a dot, between the table and its column");
  const Table &T = resolveForReading(Analyzer.Sema, Analyzer.getTable(Name), Name);
  auto &Desc = Analyzer.make<DescribeTableDesc>(Operation::DescribeTable, &T, Stmt.Target);
  Desc.Form = Stmt.Formatted  ? DescribeTableDesc::Formatted
              : Stmt.Extended ? DescribeTableDesc::Extended
              : Stmt.Pretty   ? DescribeTableDesc::Pretty
                              : DescribeTableDesc::Plain;
  if (Stmt.Partition)
    Desc.Part = Analyzer.getPartition(T, Stmt.Partition);
  if (!Path.empty())
    Desc.Columns = followPath(T, Path);
  if (Stmt.Formatted && Path.size() == 1)
    if (std::optional<size_t> Key = findColumn(T.PartitionKeys, Path[0].Text))
      Desc.Columns = {T.PartitionKeys[*Key]};
  Desc.Results = textColumns("col_name,data_type,comment");
  if (Desc.Columns && Stmt.Formatted)
    layOutStatistics(Desc, Stmt, Version);
  Analyzer.reads(T);
}

void analyze(DDLAnalyzer &Analyzer, const ast::DescribeStmt &Stmt) {
  if (Stmt.Object == ast::ObjectKind::Database) {
    auto &Desc = Analyzer.make<DescribeDatabaseDesc>(Operation::DescribeDatabase);
    Desc.Target = Analyzer.getDatabase(Stmt.Target.Table.Text, Stmt.Target.Range);
    Desc.Extended = Stmt.Extended;
    if (Analyzer.Sema.Conf.dialect().has(Feature::RevisedDescribe))
      Desc.Results = textColumns(fmt::format("db_name,comment,location,managedlocation,owner_name,"
                                             "owner_type,connector_name,remote_dbname{}",
                                             Stmt.Extended ? ",parameters" : ""));
    else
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
