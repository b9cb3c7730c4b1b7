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

static void showNames(TaskContext &E, Report &Out, StringRef Key, const Names &List) {
  if (wantsJson(E))
    Out.json([&](llvm::json::OStream &Json) { jsonTexts(Json, Key, List); });
  else
    Out.lines(List);
}

static void showTables(TaskContext &E, const ShowDesc &Desc, Report &Out) {
  Names List = filter(E.Txn.catalog().listTables(Desc.Database), Desc);
  auto KindOf = [&](StringRef Name) { return E.Txn.catalog().getTable(Desc.Database, Name)->Kind; };
  if (Desc.What != ShowKind::Tables) {
    TableKind Wanted = Desc.What == ShowKind::Views ? TableKind::View : TableKind::MaterializedView;
    std::erase_if(List, [&](const std::string &Name) { return KindOf(Name) != Wanted; });
  }
  if (!Desc.Extended || wantsJson(E))
    return showNames(E, Out, "tables", List);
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

static void showFunctions(TaskContext &E, const ShowDesc &Desc, Report &Out) {
  std::set<std::string> All;
  for (const Function *F : allFunctions())
    if (!(F->Flags & Hidden))
      All.insert(F->Name.str());
  for (const std::string &Name : llvm::make_first_range(E.Session.Functions->Macros))
    All.insert(Name);
  for (const std::string &Name : llvm::make_first_range(E.Session.Functions->Classes))
    All.insert(Name);
  for (const std::string &Name : E.Txn.catalog().listDatabases()) {
    DatabasePtr Holder = E.Txn.catalog().getDatabase(Name);
    for (const PermanentFunction &F : Holder->Functions)
      All.insert(Name + "." + F.Name);
  }
  Out.lines(filter({All.begin(), All.end()}, Desc,
                   Desc.Like ? PatternSyntax::WildcardsAndRegex : PatternSyntax::Regex));
}

static void showPartitions(TaskContext &E, const ShowDesc &Desc, Report &Out) {
  const Table &T = *Desc.Target;
  Names List =
      Desc.PartitionNames ? *Desc.PartitionNames : E.Txn.catalog().listPartitionNames(T, Desc.Spec);
  if (!wantsJson(E)) {
    if (E.Conf.get(setting::DecodePartitionName))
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

static void showCreate(TaskContext &E, const ShowDesc &Desc, Report &Out) {
  PrintOptions Options;
  Options.Dialect = E.Conf.get(setting::HivecDdlDialect);
  if (!Desc.Target)
    return Out.line(printCreateDatabase(*E.Txn.catalog().getDatabase(Desc.Database), Options));
  if (Options.Dialect == DDLDialect::Hive) {
    Options.Name = Desc.WrittenName;
    Options.Statistics = true;
  }
  Out.line(printCreateTable(*Desc.Target, Options));
}

static void showProperties(TaskContext &E, const ShowDesc &Desc, Report &Out) {
  const Table &T = *Desc.Target;
  if (!Desc.Pattern || wantsJson(E)) {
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

static void show(TaskContext &E, const ShowDesc &Desc, Report &Out) {
  switch (Desc.What) {
  case ShowKind::Databases:
    return showNames(E, Out, "databases", filter(E.Txn.catalog().listDatabases(), Desc));
  case ShowKind::Tables:
  case ShowKind::Views:
  case ShowKind::MaterializedViews:
    return showTables(E, Desc, Out);
  case ShowKind::Columns:
    return showColumns(Desc, Out);
  case ShowKind::Functions:
    return showFunctions(E, Desc, Out);
  case ShowKind::Partitions:
    return showPartitions(E, Desc, Out);
  case ShowKind::CreateDatabase:
  case ShowKind::CreateTable:
    return showCreate(E, Desc, Out);
  case ShowKind::TableExtended:
    return showTableStatus(E, Desc, filter(E.Txn.catalog().listTables(Desc.Database), Desc), Out);
  case ShowKind::TableProperties:
    return showProperties(E, Desc, Out);
  case ShowKind::Locks:
    return showLocks(E, Desc, Out);
  case ShowKind::Indexes:
    return showIndexes(Desc, Out);
  case ShowKind::Compactions:
    return showCompactions(E, Out);
  case ShowKind::Transactions:
    return showTransactions(E, Out);
  case ShowKind::Conf:
    return showSetting(E.Conf.dialect(), Desc, Out);
  }
}

void run(TaskContext &E, const ShowDesc &Desc) {
  Report Out;
  show(E, Desc, Out);
  Out.send(E, Desc);
}

} // namespace hivec::ddl
