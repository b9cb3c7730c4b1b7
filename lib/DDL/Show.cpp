// The forms of SHOW, laid out as Hive does.
#include "Basic/SettingTable.h"
#include "Basic/Settings.h"
#include "DDL/Activity.h"
#include "DDL/NamePatterns.h"
#include "DDL/TableStatus.h"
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

static void showNames(TaskContext &Task, Report &Out, StringRef Key, const Names &List) {
  if (wantsJson(Task))
    Out.json([&](llvm::json::OStream &Json) { jsonTexts(Json, Key, List); });
  else
    Out.lines(List);
}

static void showTables(TaskContext &Task, const ShowDesc &Desc, Report &Out) {
  Names List = filter(Task.Txn.catalog().listTables(Desc.Database), Desc);
  auto KindOf = [&](StringRef Name) {
    return Task.Txn.catalog().getTable(Desc.Database, Name)->Kind;
  };
  if (Desc.What != ShowKind::Tables) {
    TableKind Wanted = Desc.What == ShowKind::Views ? TableKind::View : TableKind::MaterializedView;
    std::erase_if(List, [&](const std::string &Name) { return KindOf(Name) != Wanted; });
  }
  if (!Desc.Extended || wantsJson(Task))
    return showNames(Task, Out, "tables", List);
  for (const std::string &Name : List)
    Out.row({Name, tableKindName(KindOf(Name)).str()});
}

static void showColumns(const ShowDesc &Desc, Report &Out) {
  Names List;
  for (const Column &C : Desc.Target->allColumns())
    List.push_back(C.Name);
  if (Desc.Sorted)
    llvm::sort(List);
  for (const std::string &Name : filter(std::move(List), Desc, PatternSyntax::WildcardsAndRegex))
    Out.paddedRow(Name);
}

static void showFunctions(TaskContext &Task, const ShowDesc &Desc, Report &Out) {
  std::set<std::string> All;
  for (const Function *F : allFunctions())
    if (!(F->Flags & Hidden))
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
  Out.lines(filter({All.begin(), All.end()}, Desc,
                   Desc.Like ? PatternSyntax::WildcardsAndRegex : PatternSyntax::Regex));
}

static void showPartitions(TaskContext &Task, const ShowDesc &Desc, Report &Out) {
  const Table &T = *Desc.Target;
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
  if (!Desc.Target)
    return Out.line(printCreateDatabase(*Task.Txn.catalog().getDatabase(Desc.Database), Options));
  if (Options.Dialect == DDLDialect::Hive) {
    Options.Name = Desc.WrittenName;
    Options.Statistics = true;
  }
  Out.line(printCreateTable(*Desc.Target, Options));
}

static void showProperties(TaskContext &Task, const ShowDesc &Desc, Report &Out) {
  const Table &T = *Desc.Target;
  if (!Desc.Pattern || wantsJson(Task)) {
    for (const auto &[Key, Value] : T.Params)
      if (Desc.Pattern.value_or(Key) == Key)
        Out.row({Key, Value});
  } else if (T.Params.contains(*Desc.Pattern))
    Out.line(T.param(*Desc.Pattern));
  else
    Out.line(fmt::format("Table {} does not have property: {}", T.qualifiedName(), *Desc.Pattern));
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
    return showNames(Task, Out, "databases", filter(Task.Txn.catalog().listDatabases(), Desc));
  case ShowKind::Tables:
  case ShowKind::Views:
  case ShowKind::MaterializedViews:
    return showTables(Task, Desc, Out);
  case ShowKind::Columns:
    return showColumns(Desc, Out);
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
    return showCompactions(Task, Out);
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
