#include "Explain/DDL.h"

#include "Explain/Explain.h"
#include "Explain/Node.h"
#include "Sema/DDL/Descriptors.h"
#include "Storage/Format.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

namespace hivec {

namespace {

/// Prints each descriptor under the titles that Hive gives it.
class DDLExplainer {
public:
  DDLExplainer(ExplainNode &Stage, const ExplainOptions &Options)
      : Stage(Stage), Options(Options) {}

#define HIVEC_DDL(Name) void explain(const Name##Desc &Desc);
#include "Sema/DDL/Descriptors.def"

private:
  /// The place of the attributes. Some of Hive's operators have no line for their descriptor.
  ExplainNode &open(StringRef Operator, StringRef Title = "") {
    ExplainNode &Outer = Stage.group(2).section(Operator.str() + " Operator:");
    return Title.empty() ? Outer.group(2) : Outer.section(Title.str());
  }
  /// As open(), for a statement whose stage Hive leaves empty. Only the classic style shows it.
  ExplainNode &openOwn(StringRef Operator, StringRef Title = "") {
    return Options.Layout == ExplainOptions::Classic ? open(Operator, Title) : Unshown;
  }
  void explainView(const CreateTableDesc &Desc);
  void explainColumnStatistics(StringRef Title, const Table &T, ArrayRef<Column> Columns);
  void explainLike(const CreateTableDesc &Desc);

  ExplainNode &Stage;
  const ExplainOptions &Options;
  ExplainNode Unshown;
};

} // namespace

static void addText(ExplainNode &Node, StringRef Name, StringRef Value) {
  if (!Value.empty())
    Node.attribute(Name, Value.str());
}

static void addFlag(ExplainNode &Node, StringRef Name, bool Value, bool Always = false) {
  if (Value || Always)
    Node.attribute(Name, Value ? "true" : "false");
}

static void addList(ExplainNode &Node, StringRef Name, std::vector<std::string> Values) {
  if (!Values.empty())
    Node.attributes(Name, std::move(Values));
}

static void addColumns(ExplainNode &Node, StringRef Name, ArrayRef<Column> Columns) {
  std::vector<std::string> Texts;
  for (const Column &C : Columns)
    Texts.push_back(C.Name + " " + C.Ty->name() + (C.Comment ? " " + *C.Comment : ""));
  addList(Node, Name, std::move(Texts));
}

static void addEntries(ExplainNode &Node, StringRef Name, const Parameters &Entries) {
  if (Entries.empty())
    return;
  ExplainNode &Section = Node.section(Name.str() + ":");
  for (const auto &[Key, Value] : Entries)
    Section.entry(Key, Value);
}

static void addEntries(ExplainNode &Node, StringRef Name, ArrayRef<ast::Property> Written) {
  Parameters Entries;
  for (const ast::Property &P : Written)
    Entries[P.Key.Text.str()] = P.Value.Text.str();
  addEntries(Node, Name, Entries);
}

static void addSpec(ExplainNode &Node, StringRef Name, const Table *T, const PartialSpec &Spec) {
  Parameters Entries;
  for (size_t Key = 0; Key < Spec.size(); ++Key)
    if (Spec[Key])
      Entries[T->PartitionKeys[Key].Name] = *Spec[Key];
  addEntries(Node, Name, Entries);
}

/// Hive's descriptor has an output format under its older name; the catalog has the newer.
static StringRef askedOutputFormat(const StorageDescriptor &Storage) {
  for (const NamedFormat &Format : namedFormats())
    if (recordedOutputFormat(Format.OutputFormat) == Storage.OutputFormat)
      return Format.OutputFormat;
  return Storage.OutputFormat;
}

void DDLExplainer::explain(const CreateDatabaseDesc &Desc) {
  ExplainNode &Node = openOwn("Create Database", "Create Database");
  addText(Node, "comment", Desc.New.Comment.value_or(""));
  addFlag(Node, "if not exists", Desc.IfNotExists);
  addText(Node, "locationUri", Desc.New.Location);
  addText(Node, "managed location uri", Desc.New.ManagedLocation);
  addText(Node, "name", Desc.New.Name);
}

void DDLExplainer::explain(const AlterDatabaseDesc &Desc) {
  ExplainNode &Node = openOwn("Alter Database", "Alter Database");
  addText(Node, "name", Desc.New.Name);
  addText(Node, "owner", Desc.New.Owner.Name);
  addEntries(Node, "properties", Desc.New.Params);
}

void DDLExplainer::explain(const DropDatabaseDesc &Desc) {
  ExplainNode &Node = openOwn("Drop Database", "Drop Database");
  addText(Node, "database", Desc.Name);
  addFlag(Node, "if exists", Desc.IfExists, /*Always=*/true);
}

void DDLExplainer::explain(const UseDatabaseDesc &Desc) {
  addText(openOwn("Switch Database", "Switch Database"), "name", Desc.Name);
}

void DDLExplainer::explainView(const CreateTableDesc &Desc) {
  const Table &T = Desc.New;
  ExplainNode &Node = open("Create View", "Create View");
  addText(Node, "comment", T.param("comment"));
  addFlag(Node, "if not exists", Desc.IfNotExists);
  addFlag(Node, "or replace", Desc.OrReplace, /*Always=*/true);
  addColumns(Node, "partition columns", T.PartitionKeys);
  addColumns(Node, "columns", T.Storage.Columns);
  Parameters Properties = Desc.Replaces ? Parameters() : T.Params;
  Properties.erase("comment");
  addEntries(Node, "table properties", Properties);
  addText(Node, "expanded text", T.ViewExpandedText);
  addText(Node, "name", T.Database + "." + Desc.WrittenName);
  addText(Node, "original text", T.ViewOriginalText);
  addFlag(Node, "rewrite enabled", T.RewriteEnabled, /*Always=*/true);
}

void DDLExplainer::explainLike(const CreateTableDesc &Desc) {
  const ast::CreateTableStmt &Syntax = *Desc.Syntax;
  const ast::TableName &Like = Syntax.Like;
  ExplainNode &Node = open("Create Table", "Create Table");
  addText(Node, "default input format", Desc.New.Storage.InputFormat);
  addText(Node, "default output format", askedOutputFormat(Desc.New.Storage));
  addText(Node, "default serde name", Desc.New.Storage.SerDe.Library);
  addFlag(Node, "if not exists", Desc.IfNotExists);
  addText(Node, "like",
          (Like.Database ? Like.Database.Text.str() + "." : "") + Like.Table.Text.str());
  addText(Node, "location", Syntax.Location.Text);
  addText(Node, "name", Desc.New.Database + "." + Desc.WrittenName);
  addEntries(Node, "table properties", Syntax.Properties);
  addFlag(Node, "isExternal", Syntax.External);
  addFlag(Node, "isTemporary", Syntax.Temporary);
}

/// Hive orders the lines by the names of its descriptor's getters.
void DDLExplainer::explain(const CreateTableDesc &Desc) {
  if (!Desc.Syntax)
    return explainView(Desc);
  const ast::CreateTableStmt &Syntax = *Desc.Syntax;
  if (Syntax.Like)
    return explainLike(Desc);
  const StorageDescriptor &Storage = Desc.New.Storage;
  const ast::RowFormat Rows = Syntax.Rows ? *Syntax.Rows : ast::RowFormat();
  bool Classic = Options.Layout == ExplainOptions::Classic;

  ExplainNode &Node = open("Create Table", "Create Table");
  addList(Node, "bucket columns", Storage.BucketColumns);
  addText(Node, "collection delimiter", Rows.CollectionItems.Text);
  addColumns(Node, "columns", Storage.Columns);
  addText(Node, "comment", Syntax.Comment.Text);
  addText(Node, "field delimiter", Rows.Fields.Text);
  addText(Node, "field escape", Rows.Escape.Text);
  addFlag(Node, "if not exists", Desc.IfNotExists, Classic);
  addText(Node, "input format", Storage.InputFormat);
  addText(Node, "line delimiter", Rows.Lines.Text);
  addText(Node, "location", Syntax.Location.Text);
  addText(Node, "map key delimiter", Rows.MapKeys.Text);
  if (Classic || Syntax.Buckets)
    addText(Node, "# buckets", std::to_string(Storage.NumBuckets));
  addText(Node, "output format", askedOutputFormat(Storage));
  addColumns(Node, "partition columns", Desc.New.PartitionKeys);
  if (!Classic || Rows.SerDe || Storage.SerDe.Library != classes::LazySimpleSerDe)
    addText(Node, "serde name", Storage.SerDe.Library);
  addEntries(Node, "serde properties", Rows.SerDeProperties);
  std::vector<std::string> Keys;
  for (const SortColumn &Key : Storage.SortColumns)
    Keys.push_back(Key.Name + (Key.Ascending ? " ASC" : " DESC"));
  addList(Node, "sort columns", std::move(Keys));
  addText(Node, "storage handler", Desc.New.param("storage_handler"));
  addText(Node, "name", (Classic ? "" : Desc.New.Database + ".") + Desc.WrittenName);
  addEntries(Node, "table properties", Syntax.Properties);
  addFlag(Node, "isExternal", Syntax.External, Classic);
  addFlag(Node, "isTemporary", Syntax.Temporary);
}

void DDLExplainer::explain(const AlterTableDesc &Desc) {
  using Action = ast::AlterAction;
  const Table &T = *Desc.Target;
  if (!Desc.Syntax) {
    ExplainNode &Node = openOwn("Alter Table", "Alter Table");
    addText(Node, "type", Desc.Action);
    return addText(Node, "old name", T.qualifiedName());
  }
  const ast::AlterTableStmt &Syntax = *Desc.Syntax;
  if (Syntax.Action == Action::UpdateStatistics && Syntax.Column)
    return explainColumnStatistics(
        "Column Stats Update Work", T,
        T.Storage.Columns[*findColumn(T.Storage.Columns, Syntax.Column.Text)]);
  const StorageDescriptor &New = Desc.NewTable                ? Desc.NewTable->Storage
                                 : Desc.NewPartitions.empty() ? T.Storage
                                                              : Desc.NewPartitions.front().Storage;
  ExplainNode &Node = open("Alter Table", "Alter Table");
  addText(Node, "type", Desc.Action);
  if (Syntax.File)
    addText(Node, "input format", New.InputFormat);
  if (Syntax.Action == Action::AddColumns || Syntax.Action == Action::ReplaceColumns)
    addColumns(Node, "new columns", ArrayRef(New.Columns).take_back(Syntax.Columns.size()));
  addText(Node, "old name", T.qualifiedName());
  if (Syntax.File)
    addText(Node, "output format", New.OutputFormat);
  addEntries(Node, "properties", Syntax.Properties);
  if (Syntax.File || Syntax.Action == Action::SetSerDe)
    addText(Node, "deserializer library", New.SerDe.Library);
}

void DDLExplainer::explain(const RenameTableDesc &Desc) {
  ExplainNode &Node = open("Alter Table", "Alter Table");
  addText(Node, "type", "rename");
  addText(Node, "new name", Desc.NewDatabase + "." + Desc.NewName);
  addText(Node, "old name", Desc.Target->qualifiedName());
}

void DDLExplainer::explain(const DropTableDesc &Desc) {
  addText(open("Drop Table", "Drop Table"), "table", Desc.WrittenName);
}

void DDLExplainer::explain(const AddPartitionsDesc &Desc) {
  std::vector<std::string> Locations, Specs;
  for (const AddPartitionsDesc::Item &Item : Desc.Items) {
    Locations.push_back(Item.WrittenLocation.value_or("null"));
    std::vector<std::string> Pairs;
    for (auto [Key, Value] : llvm::zip(Desc.Target->PartitionKeys, Item.New.Values))
      Pairs.push_back(Key.Name + "=" + Value);
    Specs.push_back("{" + llvm::join(Pairs, ", ") + "}");
  }
  ExplainNode &Node = open("Add Partition");
  addText(Node, "Location", llvm::join(Locations, ", "));
  addText(Node, "Spec", llvm::join(Specs, ", "));
}

void DDLExplainer::explain(const DropPartitionsDesc &Desc) {
  addText(open("Drop Table", "Drop Table"), "table", Desc.Target->qualifiedName());
}

void DDLExplainer::explain(const MovePartitionsDesc &Desc) {
  ExplainNode &Node = openOwn(Desc.NewValues.empty() ? "Exchange Partition" : "Rename Partition");
  addText(Node, "from", Desc.Target->qualifiedName());
  addText(Node, "to", Desc.Destination->qualifiedName());
}

void DDLExplainer::explain(const MsckDesc &Desc) {
  ExplainNode &Node = openOwn("Msck");
  addFlag(Node, "repair", Desc.Add || Desc.Drop);
  addText(Node, "table", Desc.WrittenName);
}

void DDLExplainer::explain(const LoadDesc &Desc) {
  const Table &T = *Desc.Target;
  ExplainNode &Node = Stage.section("Move Operator").section("tables:", 4);
  addSpec(Node, "partition", &T, {Desc.PartitionValues.begin(), Desc.PartitionValues.end()});
  addFlag(Node, "replace", Desc.Overwrite, /*Always=*/true);
  ExplainNode &Format = Node.section("table:", 4);
  addText(Format, "input format", T.Storage.InputFormat);
  addText(Format, "output format", T.Storage.OutputFormat);
  addText(Format, "serde", T.Storage.SerDe.Library);
  addText(Format, "name", T.qualifiedName());
}

void DDLExplainer::explain(const TruncateDesc &Desc) {
  ExplainNode &Node = open("Truncate Table", "Truncate Table or Partition");
  addList(Node, "Columns", Desc.Columns);
  addSpec(Node, "Partition Spec", Desc.Target, Desc.Spec);
  addText(Node, "TableName", Desc.WrittenName);
}

void DDLExplainer::explain(const MergeFilesDesc &Desc) {
  ExplainNode &Node = Desc.Compacts ? openOwn("Alter Table", "Compact")
                                    : openOwn("Merge File", "Alter Table Partition Merge Files");
  if (Desc.Compacts)
    addText(Node, "compaction type", compactionKindName(*Desc.Compacts));
  addSpec(Node, "partition desc", Desc.Target, Desc.Spec);
  addText(Node, "table name", Desc.WrittenName);
}

void DDLExplainer::explain(const AlterIcebergDesc &Desc) {
  ExplainNode &Node = open("Alter Table", "Alter Table");
  addText(Node, "type", Desc.Action);
  addText(Node, "old name", Desc.Target->qualifiedName());
}

void DDLExplainer::explain(const ConvertToIcebergDesc &Desc) {
  addText(open("Alter Table", "Convert to Iceberg"), "table name", Desc.Target->qualifiedName());
}

void DDLExplainer::explain(const DeleteFilesDesc &Desc) {
  addText(open("Alter Table", "Delete Whole Files"), "table name", Desc.WrittenName);
}

void DDLExplainer::explain(const DeleteOrphansDesc &Desc) {
  addText(open("Alter Table", "Delete Orphan Files"), "table name", Desc.Target->qualifiedName());
}

void DDLExplainer::explain(const SnapshotActionDesc &Desc) {
  ExplainNode &Node = open("Alter Table", "Execute operation");
  addText(Node, "table name", Desc.Target->qualifiedName());
  addText(Node, "spec", Desc.Text);
}

void DDLExplainer::explainColumnStatistics(StringRef Title, const Table &T,
                                           ArrayRef<Column> Columns) {
  std::vector<std::string> Names, Types;
  for (const Column &C : Columns) {
    Names.push_back(C.Name);
    Types.push_back(C.Ty->name());
  }
  ExplainNode &Node = Stage.section(Title.str()).section("Column Stats Desc:", 4);
  addList(Node, "Columns", std::move(Names));
  addList(Node, "Column Types", std::move(Types));
  addText(Node, "Table", T.qualifiedName());
}

void DDLExplainer::explain(const AnalyzeDesc &Desc) {
  if (Desc.Columns.empty())
    Stage.section("Stats-Aggr Operator");
  else
    explainColumnStatistics("Column Stats Work", *Desc.Target, Desc.Columns);
}

void DDLExplainer::explain(const ExportDesc &Desc) {
  Stage.section("Copy")
      .attribute("source", Desc.Target->Storage.Location)
      .attribute("destination", Desc.Location);
}

void DDLExplainer::explain(const ImportDesc &Desc) {
  Stage.section("Copy")
      .attribute("source", Desc.Directory)
      .attribute("destination", Desc.Target.qualifiedName());
}

void DDLExplainer::explain(const CreateIndexDesc &Desc) {
  ExplainNode &Node = openOwn("Create Index");
  addList(Node, "columns", Desc.Index.Columns);
  addText(Node, "name", Desc.Index.Name);
  addText(Node, "table", Desc.Target->qualifiedName());
}

void DDLExplainer::explain(const RebuildIndexDesc &Desc) {
  addText(openOwn("Alter Index", "Alter Index"), "name", Desc.Index.Name);
}

void DDLExplainer::explain(const DropIndexDesc &Desc) {
  addText(openOwn("Drop Index"), "name", Desc.Index.Name);
}

/// Hive prints nothing for the stage of a function or a macro.
void DDLExplainer::explain(const FunctionDesc &) {}

void DDLExplainer::explain(const LockDesc &Desc) {
  std::string Title = fmt::format("{} {}", Desc.Unlock ? "Unlock" : "Lock",
                                  Desc.Object.Table.empty() ? "Database" : "Table");
  addText(Desc.Object.Table.empty() ? openOwn(Title, Title) : open(Title, Title), "name",
          Desc.Object.name());
}

void DDLExplainer::explain(const ShowDesc &Desc) {
  using ast::ShowKind;
  struct Form {
    ShowKind What;
    llvm::StringLiteral Operator, Title, TableLabel;
    bool NamesDatabase = false;
  };
  static constexpr Form Forms[] = {
      {ShowKind::Databases, "Show Databases", "Show Databases", ""},
      {ShowKind::Tables, "Show Table", "Show Tables", "", true},
      {ShowKind::Views, "Show Table", "Show Tables", "", true},
      {ShowKind::MaterializedViews, "Show Table", "Show Tables", "", true},
      {ShowKind::Columns, "Show Columns", "", "table name"},
      {ShowKind::Functions, "Show Function", "Show Functions", ""},
      {ShowKind::Partitions, "Show Partitions", "Show Partitions", "table"},
      {ShowKind::CreateDatabase, "Show Create Database", "Show Create Database", "", true},
      {ShowKind::CreateTable, "Show Create Table", "Show Create Table", "table name"},
      {ShowKind::TableExtended, "Show Table Status", "Show Table Status", "", true},
      {ShowKind::TableProperties, "Show Table Properties", "Show Table Properties", "table name"},
      {ShowKind::Locks, "Show Lock", "Show Locks", "table"},
      {ShowKind::Indexes, "Show Index", "Show Indexes", "table"},
      {ShowKind::Compactions, "Show Compactions", "", ""},
      {ShowKind::Transactions, "Show Transactions", "", ""},
      {ShowKind::Conf, "Show Configuration", "Show Configuration", ""}};
  const Form &F = *llvm::find_if(Forms, [&](const Form &Row) { return Row.What == Desc.What; });
  bool Own = llvm::is_contained(
      {ShowKind::TableExtended, ShowKind::TableProperties, ShowKind::Conf}, Desc.What);
  ExplainNode &Node = Own ? openOwn(F.Operator, F.Title) : open(F.Operator, F.Title);
  if (F.NamesDatabase)
    addText(Node, "database name", Desc.Database);
  addSpec(Node, "partSpec", Desc.Target, Desc.Spec);
  addText(Node, "pattern", Desc.Pattern.value_or(""));
  addText(Node, F.TableLabel, Desc.WrittenName);
}

void DDLExplainer::explain(const DescribeTableDesc &Desc) {
  ExplainNode &Node = open("Describe Table", "Describe Table");
  if (Desc.Part)
    addSpec(Node, "partition", Desc.Target, {Desc.Part->Values.begin(), Desc.Part->Values.end()});
  addText(Node, "table", Desc.WrittenName);
}

void DDLExplainer::explain(const DescribeDatabaseDesc &Desc) {
  addText(openOwn("Describe Database", "Describe Database"), "database", Desc.Target->Name);
}

void DDLExplainer::explain(const DescribeFunctionDesc &Desc) {
  addText(open("Show Function", "Describe Function"), "name", Desc.Name);
}

void DDLExplainer::explain(const RoleDesc &Desc) {
  static constexpr const char *Actions[] = {
      "CREATE_ROLE",          "DROP_ROLE",      "SET_ROLE", "SHOW_ROLES", "SHOW_CURRENT_ROLE",
      "SHOW_ROLE_PRINCIPALS", "SHOW_ROLE_GRANT"};
  ExplainNode &Node = openOwn("Role DDL", "Create Role");
  addText(Node, "name", Desc.Name.empty() ? Desc.Grantee.Name : Desc.Name);
  addText(Node, "role operation", Actions[Desc.Action]);
}

static std::string describe(const Principal &P) {
  return fmt::format("{} {}", principalKindName(P.Kind), P.Name);
}

void DDLExplainer::explain(const GrantRoleDesc &Desc) {
  ExplainNode &Node = openOwn("Grant Role", "grant or revoke roles");
  addFlag(Node, "grant (or revoke)", !Desc.Revoke, /*Always=*/true);
  std::vector<std::string> Principals;
  llvm::transform(Desc.Principals, std::back_inserter(Principals), describe);
  addList(Node, "principals", std::move(Principals));
  addList(Node, "roles", Desc.Roles);
}

static void addObject(ExplainNode &Node, const GrantObject &Object) {
  addText(Node, "object", Object.Target ? Object.Target->qualifiedName() : Object.Database);
}

void DDLExplainer::explain(const GrantDesc &Desc) {
  StringRef Title = Desc.Revoke ? "Revoke" : "Grant";
  ExplainNode &Node = openOwn(Title, Title);
  std::vector<std::string> Grants;
  for (const Grant &G : Desc.Grants)
    Grants.push_back(G.Privilege + (G.Column.empty() ? "" : "(" + G.Column + ")") + " for " +
                     describe(G.Grantee));
  addList(Node, "privileges", std::move(Grants));
  addFlag(Node, "grant option", Desc.GrantOption);
  addObject(Node, Desc.Object);
}

void DDLExplainer::explain(const ShowGrantDesc &Desc) {
  ExplainNode &Node = openOwn("Show Grant", "show grant desc");
  if (Desc.Object)
    addObject(Node, *Desc.Object);
  if (Desc.Grantee)
    addText(Node, "principal", describe(*Desc.Grantee));
}

void explainDDL(ExplainNode &Stage, const DDLDesc &Desc, const ExplainOptions &Options) {
  DDLExplainer Explainer(Stage, Options);
  switch (Desc.K) {
#define HIVEC_DDL(Name)                                                                            \
  case DDLKind::Name:                                                                              \
    return Explainer.explain(cast<Name##Desc>(Desc));
#include "Sema/DDL/Descriptors.def"
  }
}

} // namespace hivec
