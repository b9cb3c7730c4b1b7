// The forms of SHOW, laid out as Hive does.
#include "Basic/SettingTable.h"
#include "Basic/Settings.h"
#include "DDL/Quirks.h"
#include "DDL/Show/Activity.h"
#include "DDL/Show/Iceberg.h"
#include "DDL/Show/NamePatterns.h"
#include "DDL/Show/TableStatus.h"
#include "DDL/Tasks.h"
#include "Metastore/Catalog.h"
#include "Sema/DDL/PrintDDL.h"
#include "Warehouse/Transaction.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/JSON.h>

#include <set>

namespace hivec::ddl {

using ast::ShowKind;
using Names = std::vector<std::string>;

static Names filter(Names All, const ShowDesc &Desc,
                    PatternSyntax Syntax = PatternSyntax::Wildcards) {
  return Desc.Pattern ? keepMatches(std::move(All), *Desc.Pattern, Syntax) : All;
}

/// That of SHOW DATABASES, TABLES and VIEWS.
static PatternSyntax listingSyntax(const TaskContext &Task) {
  return Task.Conf.dialect().has(Feature::LikePatternsInShow) ? PatternSyntax::Like
                                                              : PatternSyntax::Wildcards;
}

static void showNames(TaskContext &Task, Report &Out, StringRef Key, const Names &List) {
  if (wantsJson(Task))
    Out.json([&](llvm::json::OStream &Json) { jsonTexts(Json, Key, List); });
  else
    Out.lines(List);
}

/// Adds a table of cells under its heading. In JSON it is the member Key, with an object for a row.
static void showTable(TaskContext &Task, Report &Out, StringRef Key, Names Heading,
                      ArrayRef<Names> Rows) {
  if (wantsJson(Task))
    return Out.json([&](llvm::json::OStream &Json) {
      Json.attributeArray(Key, [&] {
        for (const Names &Cells : Rows)
          Json.object([&] {
            for (auto [Label, Cell] : llvm::zip(Heading, Cells))
              jsonText(Json, Label, Cell);
          });
      });
    });
  Heading.front().insert(0, "# ");
  if (!Rows.empty() && wantsHeading(Task))
    Out.paddedRow(Heading);
  for (const Names &Cells : Rows)
    Out.tableRow(Task, Cells);
}

static void showTables(TaskContext &Task, const ShowDesc &Desc, Report &Out) {
  Names List = filter(Task.Txn.catalog().listTables(Desc.Database), Desc, listingSyntax(Task));
  auto Find = [&](StringRef Name) { return Task.Txn.catalog().getTable(Desc.Database, Name); };
  if (Desc.OnlyKind)
    std::erase_if(List, [&](const std::string &Name) { return Find(Name)->Kind != Desc.OnlyKind; });
  bool Detailed = Task.Conf.dialect().has(Feature::DetailedListings);
  std::vector<Names> Rows;
  if (Desc.What == ShowKind::MaterializedViews && Detailed) {
    for (const std::string &Name : List)
      Rows.push_back(
          {Name, Find(Name)->RewriteEnabled ? "Yes" : "No", "Manual refresh", "Not available"});
    return showTable(Task, Out, "materialized views",
                     {"MV Name", "Rewriting Enabled", "Mode", "Incremental rebuild"}, Rows);
  }
  if (!Desc.Extended || (wantsJson(Task) && !Detailed))
    return showNames(Task, Out, "tables", List);
  for (const std::string &Name : List)
    Rows.push_back({Name, tableKindName(Find(Name)->Kind).str()});
  if (Detailed)
    showTable(Task, Out, "tables", {"Table Name", "Table Type"}, Rows);
  else
    Out.sortedRows(std::move(Rows));
}

static void showColumns(TaskContext &Task, const ShowDesc &Desc, Report &Out) {
  Names List;
  for (const Column &C : Desc.Target->allColumns())
    List.push_back(C.Name);
  if (Desc.Sorted)
    llvm::sort(List);
  for (const std::string &Name : filter(std::move(List), Desc, PatternSyntax::WildcardsAndRegex))
    Out.tableRow(Task, Name);
}

static void showFunctions(TaskContext &Task, const ShowDesc &Desc, Report &Out) {
  std::set<std::string> All;
  for (const Function *F : allFunctions())
    if (F->isListedIn(Task.Conf.dialect()))
      All.insert(F->Name.str());
  for (const std::string &Name : llvm::make_first_range(Task.Session.Functions->Macros))
    All.insert(Name);
  for (const std::string &Name : llvm::make_first_range(Task.Session.Functions->Classes))
    All.insert(Name);
  for (const std::string &Name : Task.Txn.catalog().listDatabases()) {
    DatabasePtr Holder = Task.Txn.catalog().getDatabase(Name);
    for (const PermanentFunction &F : Holder->Functions)
      All.insert(Name + "." + F.Name);
  }
  PatternSyntax Syntax = Desc.Like ? PatternSyntax::WildcardsAndRegex : PatternSyntax::Regex;
  if (Task.Conf.dialect().has(Feature::LikePatternsInShow))
    Syntax = PatternSyntax::LikeAlternatives;
  Out.lines(filter({All.begin(), All.end()}, Desc, Syntax));
}

static void showPartitions(TaskContext &Task, const ShowDesc &Desc, Report &Out) {
  const Table &T = *Desc.Target;
  if (T.View && wantsJson(Task))
    notImplemented("SHOW PARTITIONS of an Iceberg table as JSON");
  if (T.View)
    return Out.lines(icebergPartitionNames(Task.Txn, T));
  Names List = Desc.PartitionNames ? *Desc.PartitionNames
                                   : Task.Txn.catalog().listPartitionNames(T, Desc.Spec);
  if (!wantsJson(Task)) {
    if (Task.Conf.get(setting::DecodePartitionName))
      for (std::string &Name : List)
        Name = unescapePathName(Name);
    return Out.lines(List);
  }
  auto WritePartition = [&](llvm::json::OStream &Json, const Names &Values) {
    Names Quoted;
    for (auto [Key, Value] : llvm::zip(T.PartitionKeys, Values))
      Quoted.push_back(Key.Name + "='" + Value + "'");
    jsonText(Json, "name", llvm::join(Quoted, ","));
    Json.attributeArray("values", [&] {
      for (size_t Key = 0; Key < Values.size(); ++Key)
        Json.object([&] {
          jsonText(Json, "columnName", T.PartitionKeys[Key].Name);
          jsonText(Json, "columnValue", Values[Key]);
        });
    });
  };
  Out.json([&](llvm::json::OStream &Json) {
    Json.attributeArray("partitions", [&] {
      for (const std::string &Name : List)
        Json.object([&] { WritePartition(Json, partitionValues(Name)); });
    });
  });
}

static void showCreate(TaskContext &Task, const ShowDesc &Desc, Report &Out) {
  PrintOptions Options;
  Options.Dialect = Task.Conf.get(setting::HivecDdlDialect);
  Options.Version = &Task.Conf.dialect();
  if (!Desc.Target)
    return Out.line(printCreateDatabase(*Task.Txn.catalog().getDatabase(Desc.Database), Options));
  Table T = *Desc.Target;
  if (Options.Dialect == DDLDialect::Hive) {
    if (Options.Version->has(Feature::JsonColumnsFromDeserializer))
      markJsonColumns(T.Storage);
    Options.AsShown = true;
    if (Options.Version->has(Feature::QuotedShowCreate))
      Options.Qualified = StringRef(Desc.WrittenName).contains('.');
    else
      Options.Name = Desc.WrittenName;
  }
  Out.line(printCreateTable(T, Options));
}

static void showProperties(TaskContext &Task, const ShowDesc &Desc, Report &Out) {
  const Table &T = *Desc.Target;
  if (!Desc.Pattern || wantsJson(Task)) {
    for (const auto &[Key, Value] : T.Params)
      if (Desc.Pattern.value_or(Key) == Key)
        Out.row({Key, Value});
  } else if (!T.Params.contains(*Desc.Pattern)) {
    Out.line(fmt::format("Table {} does not have property: {}", T.qualifiedName(), *Desc.Pattern));
  } else if (Task.Conf.dialect().has(Feature::DetailedListings)) {
    Out.row({*Desc.Pattern, T.param(*Desc.Pattern).str()});
  } else {
    Out.line(T.param(*Desc.Pattern));
  }
}

static void showIndexes(const ShowDesc &Desc, Report &Out) {
  if (Desc.Formatted) {
    Names Header;
    for (const Field &Result : Desc.Results)
      Header.push_back(Result.Name);
    Out.paddedRow(Header);
    Out.line("\n");
    Out.endHeader();
  }
  for (const TableIndex &Index : Desc.Target->Indexes) {
    StringRef Class = StringRef(Index.Handler).rsplit('.').second;
    auto Comment = Index.Params.find("comment");
    Out.paddedRow({Index.Name, Desc.Target->Name, llvm::join(Index.Columns, ", "), Index.IndexTable,
                   Class.consume_back("IndexHandler") ? Class.lower() : Index.Handler,
                   Comment == Index.Params.end() ? "" : Comment->second});
  }
}

static StringRef javaTypeName(SettingKind Kind) {
  switch (Kind) {
  case SettingKind::Bool:
    return "BOOLEAN";
  case SettingKind::Int:
    return "INT";
  case SettingKind::Size:
    return "LONG";
  case SettingKind::Number:
    return "FLOAT";
  case SettingKind::Seconds:
  case SettingKind::Millis:
    return "STRING(TIME)";
  default:
    return "STRING";
  }
}

static void showSetting(const Dialect &Version, const ShowDesc &Desc, Report &Out) {
  const SettingInfo &Info = *findSetting(*Desc.Pattern);
  Out.row({Info.defaultIn(Version).value_or("").str(), javaTypeName(Info.Type.Kind).str(), ""});
}

static void show(TaskContext &Task, const ShowDesc &Desc, Report &Out) {
  switch (Desc.What) {
  case ShowKind::Databases:
    return showNames(Task, Out, "databases",
                     filter(Task.Txn.catalog().listDatabases(), Desc, listingSyntax(Task)));
  case ShowKind::Tables:
  case ShowKind::Views:
  case ShowKind::MaterializedViews:
    return showTables(Task, Desc, Out);
  case ShowKind::Columns:
    return showColumns(Task, Desc, Out);
  case ShowKind::Functions:
    return showFunctions(Task, Desc, Out);
  case ShowKind::Partitions:
    return showPartitions(Task, Desc, Out);
  case ShowKind::CreateDatabase:
  case ShowKind::CreateTable:
    return showCreate(Task, Desc, Out);
  case ShowKind::TableExtended:
    return showTableStatus(Task, Desc, filter(Task.Txn.catalog().listTables(Desc.Database), Desc),
                           Out);
  case ShowKind::TableProperties:
    return showProperties(Task, Desc, Out);
  case ShowKind::Locks:
    return showLocks(Task, Desc, Out);
  case ShowKind::Indexes:
    return showIndexes(Desc, Out);
  case ShowKind::Compactions:
    return showCompactions(Task, Desc, Out);
  case ShowKind::Transactions:
    return showTransactions(Task, Out);
  case ShowKind::Conf:
    return showSetting(Task.Conf.dialect(), Desc, Out);
  }
}

void run(TaskContext &Task, const ShowDesc &Desc) {
  Report Out;
  show(Task, Desc, Out);
  Out.send(Task, Desc);
}

} // namespace hivec::ddl
