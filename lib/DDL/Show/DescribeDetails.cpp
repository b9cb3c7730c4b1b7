// What DESCRIBE FORMATTED and EXTENDED say about a table or partition and its storage.
#include "DDL/Show/Describe.h"

#include "Basic/Settings.h"
#include "DDL/TaskContext.h"
#include "Warehouse/MetastoreSession.h"
#include "Warehouse/Transaction.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/JSON.h>

namespace hivec::ddl {

using Texts = std::vector<std::string>;

template <typename Range, typename Print>
static std::string listOf(const Range &Items, Print Item) {
  Texts Printed;
  for (const auto &Each : Items)
    Printed.push_back(Item(Each));
  return javaList(Printed);
}

static std::string sortColumns(const StorageDescriptor &Storage) {
  return listOf(Storage.SortColumns, [](const SortColumn &Key) {
    return fmt::format("Order(col:{}, order:{})", Key.Name, int(Key.Ascending));
  });
}

static std::string skewedValues(const SkewInfo &Skew) {
  auto Sorted = Skew.Values;
  llvm::sort(Sorted);
  return listOf(Sorted, javaList);
}

static std::string skewedLocations(const SkewInfo &Skew, StringRef Omitted = "") {
  Parameters Entries;
  for (const auto &[Values, Location] : Skew.Locations)
    Entries[javaList(Values)] = Location.substr(Location.starts_with(Omitted) ? Omitted.size() : 0);
  return javaMap(Entries);
}

static StringRef orNull(StringRef Text) { return Text.empty() ? "null" : Text; }
static StringRef yesOrNo(bool Value) { return Value ? "Yes" : "No"; }

void addFact(Report &Out, StringRef Name, StringRef Value, StringRef Before) {
  addWrappedRow(Out, Before.str() + pad(Name) + '\t', Value, {0, std::max(CellWidth, Name.size())});
}

static void addProperties(Report &Out, StringRef Title, const Parameters &Params, Escaping How) {
  if (!Params.empty())
    Out.line(Title);
  for (const auto &[Key, Value] : Params)
    addFact(Out, Key, javaEscape(Value, How), "\t");
}

static void addStorage(Report &Out, const Table &T, const StorageDescriptor &Storage,
                       StringRef Warehouse) {
  Out.line("\n# Storage Information");
  addFact(Out, "SerDe Library:", orNull(Storage.SerDe.Library));
  // Hive records no formats for a handler, which chooses them on each use.
  addFact(Out, "InputFormat:", T.isNonNative() ? "null" : orNull(Storage.InputFormat));
  addFact(Out, "OutputFormat:", T.isNonNative() ? "null" : orNull(Storage.OutputFormat));
  addFact(Out, "Compressed:", yesOrNo(Storage.Compressed));
  addFact(Out, "Num Buckets:", std::to_string(Storage.NumBuckets));
  addFact(Out, "Bucket Columns:", javaList(Storage.BucketColumns));
  addFact(Out, "Sort Columns:", sortColumns(Storage));
  if (Storage.StoredAsSubDirectories)
    addFact(Out, "Stored As SubDirectories:", "Yes");
  if (!Storage.Skew.Columns.empty()) {
    addFact(Out, "Skewed Columns:", javaList(Storage.Skew.Columns));
    addFact(Out, "Skewed Values:", skewedValues(Storage.Skew));
  }
  if (!Storage.Skew.Locations.empty()) {
    addFact(Out, "Skewed Value to Path:", skewedLocations(Storage.Skew));
    addFact(Out, "Skewed Value to Truncated Path:", skewedLocations(Storage.Skew, Warehouse));
  }
  addProperties(Out, "Storage Desc Params:", Storage.SerDe.Params, Escaping::All);
}

static void addView(Report &Out, const Table &T, const Dialect &Version) {
  if (!Version.has(Feature::RevisedDescribe)) {
    Out.line("\n# View Information");
    addFact(Out, "View Original Text:", T.ViewOriginalText);
    addFact(Out, "View Expanded Text:", T.ViewExpandedText);
    return addFact(Out, "View Rewrite Enabled:", yesOrNo(T.RewriteEnabled));
  }
  Out.line(T.isView() ? "\n# View Information" : "\n# Materialized View Information");
  addFact(Out, "Original Query:", T.ViewOriginalText);
  addFact(Out, "Expanded Query:", T.ViewExpandedText);
  if (T.isMaterializedView()) {
    addFact(Out, "Rewrite Enabled:", yesOrNo(T.RewriteEnabled));
    addFact(Out, "Outdated for Rewriting:", "Unknown");
  }
}

void describeFormatted(TaskContext &Task, Report &Out, const Table &T, const Partition *P) {
  const Dialect &Version = Task.Conf.dialect();
  std::string Warehouse = Task.Txn.session().warehouseLocation();
  if (P) {
    Out.line("\n# Detailed Partition Information");
    addFact(Out, "Partition Value:", javaList(P->Values));
    addFact(Out, "Database:", T.Database);
    addFact(Out, "Table:", T.Name);
    addFact(Out, "CreateTime:", javaDate(P->CreateTime));
    addFact(Out, "LastAccessTime:", javaDate(P->LastAccessTime));
    addFact(Out, "Location:", orNull(P->Storage.Location));
    addProperties(Out, "Partition Parameters:", P->Params, Escaping::All);
    if (!T.isView())
      addStorage(Out, T, P->Storage, Warehouse);
    if (Version.has(Feature::CompactDescribe))
      describeConstraints(Out, T, Version);
    return;
  }
  Out.line("\n# Detailed Table Information");
  addFact(Out, "Database:", T.Database);
  if (Version.has(Feature::CompactDescribe))
    addFact(Out, "OwnerType:", principalKindName(T.OwnerKind));
  addFact(Out, "Owner:", T.Owner);
  addFact(Out, "CreateTime:", javaDate(T.CreateTime));
  addFact(Out, "LastAccessTime:", javaDate(T.LastAccessTime));
  addFact(Out, "Retention:", std::to_string(T.Retention));
  if (!T.isView())
    addFact(Out, "Location:", T.Storage.Location);
  addFact(Out, "Table Type:", tableKindName(T.Kind));
  addProperties(Out, "Table Parameters:", T.Params,
                wantsBareCells(Task) ? Escaping::KeepUnicode : Escaping::KeepUnicodeAndLines);
  addStorage(Out, T, T.Storage, Warehouse);
  if (T.isView() || T.isMaterializedView())
    addView(Out, T, Version);
  describeConstraints(Out, T, Version);
}

static std::string fieldSchemas(ArrayRef<Column> Columns) {
  return listOf(Columns, [](const Column &C) {
    return fmt::format("FieldSchema(name:{}, type:{}, comment:{})", C.Name, C.Ty->name(),
                       C.Comment.value_or("null"));
  });
}

static std::string thriftText(const StorageDescriptor &Storage) {
  return fmt::format(
      "StorageDescriptor(cols:{}, location:{}, inputFormat:{}, outputFormat:{}, compressed:{}, "
      "numBuckets:{}, serdeInfo:SerDeInfo(name:null, serializationLib:{}, parameters:{}), "
      "bucketCols:{}, sortCols:{}, parameters:{{}}, skewedInfo:SkewedInfo(skewedColNames:{}, "
      "skewedColValues:{}, skewedColValueLocationMaps:{}), storedAsSubDirectories:{})",
      fieldSchemas(Storage.Columns), orNull(Storage.Location), Storage.InputFormat,
      Storage.OutputFormat, Storage.Compressed, Storage.NumBuckets, orNull(Storage.SerDe.Library),
      javaMap(Storage.SerDe.Params), javaList(Storage.BucketColumns), sortColumns(Storage),
      javaList(Storage.Skew.Columns), skewedValues(Storage.Skew), skewedLocations(Storage.Skew),
      Storage.StoredAsSubDirectories);
}

static std::string thriftText(const Table &T, const Partition *P) {
  if (P)
    return fmt::format("Partition(values:{}, dbName:{}, tableName:{}, createTime:{}, "
                       "lastAccessTime:{}, sd:{}, parameters:{})",
                       javaList(P->Values), T.Database, T.Name, P->CreateTime, P->LastAccessTime,
                       thriftText(P->Storage), javaMap(P->Params));
  return fmt::format("Table(tableName:{}, dbName:{}, owner:{}, createTime:{}, lastAccessTime:{}, "
                     "retention:{}, sd:{}, partitionKeys:{}, parameters:{}, viewOriginalText:{}, "
                     "viewExpandedText:{}, tableType:{}{}, rewriteEnabled:{})",
                     T.Name, T.Database, T.Owner, T.CreateTime, T.LastAccessTime, T.Retention,
                     thriftText(T.Storage), fieldSchemas(T.PartitionKeys), javaMap(T.Params),
                     orNull(T.ViewOriginalText), orNull(T.ViewExpandedText), tableKindName(T.Kind),
                     T.Temporary ? ", temporary:true" : "", T.RewriteEnabled);
}

void describeExtended(TaskContext &Task, Report &Out, const Table &T, const Partition *P) {
  const Dialect &Version = Task.Conf.dialect();
  std::string Details = thriftText(T, P);
  if (Version.has(Feature::CompactDescribe)) {
    Details.insert(Details.size() - 1,
                   P ? ", catName:hive"
                     : ", catName:hive, ownerType:" + principalKindName(T.OwnerKind).str());
    if (!P)
      Details = javaEscape(Details, Escaping::KeepUnicode);
  }
  Out.line();
  Out.row({P ? "Detailed Partition Information" : "Detailed Table Information", Details, ""});
  listConstraints(Out, T, Version);
}

static void storageAsJson(llvm::json::OStream &Json, const StorageDescriptor &Storage) {
  jsonColumns(Json, "cols", Storage.Columns);
  jsonText(Json, "location", Storage.Location);
  jsonText(Json, "inputFormat", Storage.InputFormat);
  jsonText(Json, "outputFormat", Storage.OutputFormat);
  Json.attribute("compressed", Storage.Compressed);
  Json.attribute("numBuckets", Storage.NumBuckets);
  Json.attributeObject("serdeInfo", [&] {
    jsonText(Json, "serializationLib", Storage.SerDe.Library);
    jsonProperties(Json, "parameters", Storage.SerDe.Params);
  });
  jsonTexts(Json, "bucketCols", Storage.BucketColumns);
  Json.attributeArray("sortCols", [&] {
    for (const SortColumn &Key : Storage.SortColumns)
      Json.object([&] {
        jsonText(Json, "col", Key.Name);
        Json.attribute("order", int(Key.Ascending));
      });
  });
  Json.attribute("storedAsSubDirectories", Storage.StoredAsSubDirectories);
}

void describeAsJson(llvm::json::OStream &Json, const Table &T, const Partition *P) {
  Json.attributeObject(P ? "partitionInfo" : "tableInfo", [&] {
    jsonText(Json, "tableName", T.Name);
    jsonText(Json, "dbName", T.Database);
    Json.attribute("createTime", P ? P->CreateTime : T.CreateTime);
    Json.attributeObject("sd", [&] { storageAsJson(Json, storageOf(T, P)); });
    jsonProperties(Json, "parameters", P ? P->Params : T.Params);
    if (P)
      return jsonTexts(Json, "values", P->Values);
    jsonText(Json, "owner", T.Owner);
    jsonColumns(Json, "partitionKeys", T.PartitionKeys);
    jsonText(Json, "tableType", tableKindName(T.Kind));
    if (!T.ViewOriginalText.empty()) {
      jsonText(Json, "viewOriginalText", T.ViewOriginalText);
      jsonText(Json, "viewExpandedText", T.ViewExpandedText);
    }
  });
}

} // namespace hivec::ddl
