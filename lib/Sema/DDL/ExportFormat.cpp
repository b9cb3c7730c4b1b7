#include "Sema/DDL/ExportFormat.h"

#include "Basic/Error.h"

#include <llvm/Support/JSON.h>
#include <llvm/Support/raw_ostream.h>

namespace hivec {

namespace json = llvm::json;

// In Thrift's JSON a record is an object from field ids to {"type": value}, a list is
// ["type", count, items...], and a map is ["type", "type", count, {entries}].

static std::string dump(const json::Value &Value) {
  std::string Text;
  llvm::raw_string_ostream(Text) << Value;
  return Text;
}

static json::Value typed(StringRef Tag, json::Value Value) {
  return json::Object{{Tag, std::move(Value)}};
}
static json::Value plain(const std::string &Text) { return json::fixUTF8(Text); }
static json::Value text(const std::string &Text) { return typed("str", plain(Text)); }
static json::Value number(int64_t Value) { return typed("i32", Value); }
static json::Value flag(bool Value) { return typed("tf", int(Value)); }

template <typename Range, typename Encode>
static json::Value items(StringRef Tag, const Range &Items, Encode EncodeItem) {
  json::Array List{Tag, Items.size()};
  for (const auto &Item : Items)
    List.push_back(EncodeItem(Item));
  return List;
}
static json::Value textItems(const std::vector<std::string> &Items) {
  return items("str", Items, plain);
}

static json::Value properties(const Parameters &Params) {
  json::Object Entries;
  for (const auto &[Key, Value] : Params)
    Entries[json::fixUTF8(Key)] = plain(Value);
  return typed("map", json::Array{"str", "str", Params.size(), std::move(Entries)});
}

static json::Value columns(const std::vector<Column> &Columns) {
  return typed("lst", items("rec", Columns, [](const Column &C) {
                 json::Object Record{{"1", text(C.Name)}, {"2", text(C.Ty->name())}};
                 if (C.Comment)
                   Record["3"] = text(*C.Comment);
                 return Record;
               }));
}

static json::Value storage(const StorageDescriptor &Storage) {
  auto Order = [](const SortColumn &Key) {
    return json::Object{{"1", text(Key.Name)}, {"2", number(Key.Ascending)}};
  };
  json::Object SerDe{{"2", text(Storage.SerDe.Library)}, {"3", properties(Storage.SerDe.Params)}};
  json::Object Skew{{"1", typed("lst", textItems(Storage.Skew.Columns))},
                    {"2", typed("lst", items("lst", Storage.Skew.Values, textItems))},
                    {"3", typed("map", json::Array{"lst", "str", 0, json::Object()})}};
  return typed("rec", json::Object{{"1", columns(Storage.Columns)},
                                   {"2", text(Storage.Location)},
                                   {"3", text(Storage.InputFormat)},
                                   {"4", text(Storage.OutputFormat)},
                                   {"5", flag(Storage.Compressed)},
                                   {"6", number(Storage.NumBuckets)},
                                   {"7", typed("rec", std::move(SerDe))},
                                   {"8", typed("lst", textItems(Storage.BucketColumns))},
                                   {"9", typed("lst", items("rec", Storage.SortColumns, Order))},
                                   {"10", properties({})},
                                   {"11", typed("rec", std::move(Skew))},
                                   {"12", flag(Storage.StoredAsSubDirectories)}});
}

std::string printExportMetadata(const ExportMetadata &Export) {
  const Table &T = Export.Source;
  json::Array Partitions;
  for (const Partition &P : Export.Partitions)
    Partitions.push_back(dump(json::Object{{"1", typed("lst", textItems(P.Values))},
                                           {"2", text(T.Database)},
                                           {"3", text(T.Name)},
                                           {"4", number(P.CreateTime)},
                                           {"5", number(P.LastAccessTime)},
                                           {"6", storage(P.Storage)},
                                           {"7", properties(P.Params)}}));
  std::string Record = dump(json::Object{{"1", text(T.Name)},
                                         {"2", text(T.Database)},
                                         {"3", text(T.Owner)},
                                         {"4", number(T.CreateTime)},
                                         {"5", number(T.LastAccessTime)},
                                         {"6", number(T.Retention)},
                                         {"7", storage(T.Storage)},
                                         {"8", columns(T.PartitionKeys)},
                                         {"9", properties(T.Params)},
                                         {"12", text(tableKindName(T.Kind).str())}});
  return dump(
      json::Object{{"version", "0.2"}, {"table", Record}, {"partitions", std::move(Partitions)}});
}

[[noreturn]] static void damaged(StringRef Cause) {
  fail(ErrorMsg::INVALID_METADATA, "the export's {} is damaged: {}", ExportMetadataName, Cause);
}

static json::Value parseJson(StringRef Text) {
  llvm::Expected<json::Value> Parsed = json::parse(Text);
  if (!Parsed)
    damaged(llvm::toString(Parsed.takeError()));
  return std::move(*Parsed);
}

namespace {
/// A view of a value that may be absent. What is absent, or of another kind, reads as empty.
struct Node {
  const json::Value *Value = nullptr;

  Node member(StringRef Key) const {
    const json::Object *Object = Value ? Value->getAsObject() : nullptr;
    return {Object ? Object->get(Key) : nullptr};
  }
  Node field(int Id) const {
    Node Typed = member(std::to_string(Id));
    const json::Object *Object = Typed.Value ? Typed.Value->getAsObject() : nullptr;
    return {Object && !Object->empty() ? &Object->begin()->second : nullptr};
  }
  std::string text() const { return Value ? Value->getAsString().value_or("").str() : ""; }
  int64_t number() const { return Value ? Value->getAsInteger().value_or(0) : 0; }
  /// The elements after a header of this length.
  std::vector<Node> items(size_t Header = 2) const {
    std::vector<Node> Items;
    if (const json::Array *List = Value ? Value->getAsArray() : nullptr)
      for (size_t Index = Header; Index < List->size(); ++Index)
        Items.push_back({&(*List)[Index]});
    return Items;
  }
  std::vector<std::string> texts() const {
    std::vector<std::string> Texts;
    for (Node Item : items())
      Texts.push_back(Item.text());
    return Texts;
  }
  Parameters properties() const {
    Parameters Params;
    for (Node Entries : items(3))
      if (const json::Object *Object = Entries.Value->getAsObject())
        for (const auto &[Key, Entry] : *Object)
          Params[Key.str()] = Node{&Entry}.text();
    return Params;
  }
};
} // namespace

static std::vector<Column> readColumns(Node List) {
  std::vector<Column> Columns;
  for (Node Item : List.items()) {
    Column &C = Columns.emplace_back();
    C.Name = StringRef(Item.field(1).text()).lower();
    C.Ty = Type::parse(Item.field(2).text());
    if (!C.Ty)
      damaged(fmt::format("'{}' is no type", Item.field(2).text()));
    if (Item.field(3).Value)
      C.Comment = Item.field(3).text();
  }
  return Columns;
}

static StorageDescriptor readStorage(Node Record) {
  StorageDescriptor Storage;
  Storage.Columns = readColumns(Record.field(1));
  Storage.InputFormat = Record.field(3).text();
  Storage.OutputFormat = Record.field(4).text();
  Storage.Compressed = Record.field(5).number() != 0;
  Storage.NumBuckets = int(Record.field(6).number());
  Storage.SerDe = {Record.field(7).field(2).text(), Record.field(7).field(3).properties()};
  Storage.BucketColumns = Record.field(8).texts();
  for (Node Key : Record.field(9).items())
    Storage.SortColumns.push_back({Key.field(1).text(), Key.field(2).number() != 0});
  Storage.Skew.Columns = Record.field(11).field(1).texts();
  for (Node Value : Record.field(11).field(2).items())
    Storage.Skew.Values.push_back(Value.texts());
  Storage.StoredAsSubDirectories = Record.field(12).number() != 0;
  if (Storage.InputFormat.empty() || Storage.SerDe.Library.empty())
    damaged("it has no file format");
  return Storage;
}

ExportMetadata parseExportMetadata(StringRef Text) {
  json::Value Whole = parseJson(Text);
  json::Value TableJson = parseJson(Node{&Whole}.member("table").text());
  Node Record{&TableJson};
  ExportMetadata Export;
  Table &T = Export.Source;
  T.Name = Record.field(1).text();
  T.Storage = readStorage(Record.field(7));
  T.PartitionKeys = readColumns(Record.field(8));
  T.Params = Record.field(9).properties();
  T.Kind = parseTableKind(Record.field(12).text()).value_or(TableKind::Managed);
  for (Node Item : Node{&Whole}.member("partitions").items(0)) {
    json::Value PartitionJson = parseJson(Item.text());
    Partition &P = Export.Partitions.emplace_back();
    P.Values = Node{&PartitionJson}.field(1).texts();
    P.Storage = readStorage(Node{&PartitionJson}.field(6));
    P.Params = Node{&PartitionJson}.field(7).properties();
    if (P.Values.size() != T.PartitionKeys.size() || P.Values.empty())
      damaged("a partition does not have a value for each partition column");
  }
  return Export;
}

std::string exportedDataDirectory(const Table &T, const Partition *P) {
  return P ? partitionName(T.PartitionKeys, P->Values) : "data";
}

} // namespace hivec
