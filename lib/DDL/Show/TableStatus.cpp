#include "DDL/Show/TableStatus.h"

#include "DDL/TaskContext.h"
#include "Metastore/Catalog.h"
#include "Sema/DDL/Descriptors.h"
#include "Warehouse/DataFiles.h"
#include "Warehouse/Places.h"
#include "Warehouse/Transaction.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/JSON.h>

namespace hivec::ddl {

/// A type as Thrift's definition language writes it.
static std::string thriftType(const Type *Ty) {
  static constexpr std::pair<TypeKind, StringRef> Renamed[] = {{TypeKind::Boolean, "bool"},
                                                               {TypeKind::TinyInt, "byte"},
                                                               {TypeKind::SmallInt, "i16"},
                                                               {TypeKind::Int, "i32"},
                                                               {TypeKind::BigInt, "i64"}};
  for (auto [Kind, Name] : Renamed)
    if (Ty->is(Kind))
      return Name.str();
  if (Ty->is(TypeKind::Array))
    return "list<" + thriftType(Ty->element()) + ">";
  if (Ty->is(TypeKind::Map))
    return "map<" + thriftType(Ty->key()) + "," + thriftType(Ty->value()) + ">";
  if (Ty->is(TypeKind::Struct) || Ty->is(TypeKind::Union)) {
    bool Named = Ty->is(TypeKind::Struct);
    std::vector<std::string> Parts;
    for (const Field &Part : Ty->fields())
      Parts.push_back((Named ? Part.Name + ":" : "") + thriftType(Part.Ty));
    return (Named ? "struct<" : "uniontype<") + llvm::join(Parts, ",") + ">";
  }
  return Ty->name();
}

static std::string thriftStruct(StringRef Name, ArrayRef<Column> Columns) {
  std::vector<std::string> Fields;
  for (const Column &C : Columns)
    Fields.push_back(thriftType(C.Ty) + " " + C.Name);
  return fmt::format("struct {} {{ {}}}", Name, llvm::join(Fields, ", "));
}

/// The figures of SHOW TABLE EXTENDED. None when the files are elsewhere.
static std::vector<std::pair<StringRef, int64_t>> fileFigures(TaskContext &Task, const Table &T,
                                                              const PartitionPtr &Chosen) {
  if (T.isView())
    return {};
  std::vector<PartitionPtr> Parts = {Chosen};
  if (T.isPartitioned() && !Chosen)
    Parts = Task.Txn.catalog().listPartitions(T);
  if (Parts.empty())
    return {};
  int64_t Count = 0, Total = 0, Largest = 0, Smallest = 0, Updated = 0;
  for (const PartitionPtr &P : Parts) {
    if (!Task.Txn.places().canReach(storageOf(T, P.get()).Location))
      return {};
    for (const FileStatus &File : Task.Txn.files().dataFiles(T, P.get())) {
      auto Size = int64_t(File.Size);
      Smallest = Count++ == 0 ? Size : std::min(Smallest, Size);
      Largest = std::max(Largest, Size);
      Total += Size;
      Updated = std::max(Updated, File.ModifiedNanos / 1000000);
    }
  }
  return {{"totalNumberFiles", Count}, {"totalFileSize", Total}, {"maxFileSize", Largest},
          {"minFileSize", Smallest},   {"lastAccessTime", 0},    {"lastUpdateTime", Updated}};
}

void showTableStatus(TaskContext &Task, const ShowDesc &Desc, ArrayRef<std::string> TableNames,
                     Report &Out) {
  PartitionPtr P =
      Desc.Target ? Task.Txn.catalog().listPartitions(*Desc.Target, Desc.Spec).front() : nullptr;
  std::vector<TablePtr> Tables;
  for (const std::string &Name : TableNames)
    Tables.push_back(Task.Txn.catalog().getTable(Desc.Database, Name));
  auto Facts = [&](const Table &T) -> std::vector<std::pair<StringRef, StringRef>> {
    const StorageDescriptor &Storage = storageOf(T, P.get());
    return {{"tableName", T.Name},
            {"owner", T.Owner},
            {"location", T.isView() ? StringRef("null") : Storage.Location},
            {"inputFormat", Storage.InputFormat},
            {"outputFormat", Storage.OutputFormat}};
  };
  auto WriteJson = [&](llvm::json::OStream &Json, const Table &T) {
    for (auto [Key, Value] : Facts(T))
      if (Key != "location" || !T.isView())
        jsonText(Json, Key, Value);
    jsonColumns(Json, "columns", T.Storage.Columns);
    Json.attribute("partitioned", T.isPartitioned());
    if (T.isPartitioned())
      jsonColumns(Json, "partitionColumns", T.PartitionKeys);
    for (auto [Key, Value] : fileFigures(Task, T, P))
      Json.attribute(Key, Value);
  };
  if (wantsJson(Task))
    return Out.json([&](llvm::json::OStream &Json) {
      Json.attributeArray("tables", [&] {
        for (const TablePtr &T : Tables)
          Json.object([&] { WriteJson(Json, *T); });
      });
    });

  for (const TablePtr &T : Tables) {
    for (auto [Key, Value] : Facts(*T))
      Out.line(fmt::format("{}:{}", Key.ends_with("Format") ? Key.lower() : Key.str(), Value));
    Out.line("columns:" + thriftStruct("columns", T->Storage.Columns));
    Out.line(fmt::format("partitioned:{}", T->isPartitioned()));
    Out.line("partitionColumns:" +
             (T->isPartitioned() ? thriftStruct("partition_columns", T->PartitionKeys) : ""));
    for (auto [Key, Value] : fileFigures(Task, *T, P))
      Out.line(fmt::format("{}:{}", Key, Value));
    Out.line();
  }
}

} // namespace hivec::ddl
