#include "IO/Bytes.h"
#include "Iceberg/Metadata/MetadataJson.h"

#include <llvm/ADT/STLExtras.h>

#include <simdjson.h>

#include <set>

namespace hivec::iceberg {
namespace {

/// A JSON value, with the name by which an error calls it.
class JsonNode {
public:
  JsonNode(simdjson::dom::element Held, StringRef Name) : Held(Held), Name(Name) {}

  StringRef name() const { return Name; }
  bool isText() const { return Held.is_string(); }
  StringRef text() const { return as<std::string_view>("a string"); }
  bool flag() const { return as<bool>("true or false"); }
  int64_t whole() const { return as<int64_t>("a whole number"); }
  int32_t id() const {
    if (whole() != int32_t(whole()))
      damaged(fmt::format("\"{}\" is out of range", Name));
    return int32_t(whole());
  }
  std::string json() const { return simdjson::minify(Held); }

  std::vector<JsonNode> items() const {
    const auto Array = as<simdjson::dom::array>("an array");
    std::vector<JsonNode> Items;
    Items.reserve(Array.size());
    for (simdjson::dom::element Item : Array)
      Items.emplace_back(Item, Name);
    return Items;
  }
  std::vector<JsonNode> members() const {
    const auto Object = as<simdjson::dom::object>("an object");
    std::vector<JsonNode> Members;
    Members.reserve(Object.size());
    for (auto [Key, Member] : Object)
      Members.emplace_back(Member, Key);
    return Members;
  }

  /// Nothing for a member that is missing or null.
  std::optional<JsonNode> find(StringRef Key) const {
    simdjson::dom::element Member;
    if (as<simdjson::dom::object>("an object").at_key(Key).get(Member) || Member.is_null())
      return std::nullopt;
    return JsonNode(Member, Key);
  }
  JsonNode operator[](StringRef Key) const {
    std::optional<JsonNode> Member = find(Key);
    if (!Member)
      damaged(fmt::format("{} lacks \"{}\"", Name.empty() ? "it" : '"' + Name.str() + '"', Key));
    return *Member;
  }
  std::optional<int64_t> wholeAt(StringRef Key) const {
    std::optional<JsonNode> Member = find(Key);
    return Member ? std::optional(Member->whole()) : std::nullopt;
  }
  int32_t idAt(StringRef Key, int32_t Default) const {
    std::optional<JsonNode> Member = find(Key);
    return Member ? Member->id() : Default;
  }
  std::string textAt(StringRef Key) const {
    std::optional<JsonNode> Member = find(Key);
    return Member ? Member->text().str() : "";
  }
  std::vector<JsonNode> itemsAt(StringRef Key) const {
    std::optional<JsonNode> Member = find(Key);
    return Member ? Member->items() : std::vector<JsonNode>();
  }
  std::vector<JsonNode> membersAt(StringRef Key) const {
    std::optional<JsonNode> Member = find(Key);
    return Member ? Member->members() : std::vector<JsonNode>();
  }

private:
  template <typename T> T as(StringRef Expected) const {
    T Result;
    if (Held.get(Result))
      damaged(fmt::format("{} is not {}", Name.empty() ? "it" : '"' + Name.str() + '"', Expected));
    return Result;
  }

  simdjson::dom::element Held;
  StringRef Name;
};

template <typename F> auto parseWith(StringRef Text, F &&Read) {
  constexpr size_t MaxDepth = 200;
  simdjson::dom::parser Parser;
  simdjson::dom::element Root;
  simdjson::error_code Failure = Parser.allocate(Text.size(), MaxDepth);
  if (Failure || (Failure = Parser.parse(Text.empty() ? "" : Text.data(), Text.size()).get(Root)))
    damaged(Failure == simdjson::DEPTH_ERROR ? "it nests too deeply" : "it is not valid JSON");
  return Read(JsonNode(Root, ""));
}

std::vector<SchemaField> readFields(const JsonNode &Struct);

SchemaField readTypedField(int32_t Id, StringRef Name, bool IsRequired, const JsonNode &Ty) {
  SchemaField Read{Id, Name.str(), {}, IsRequired};
  auto AddPart = [&](const std::string &Part, bool MayBeOptional) {
    Read.Parts.push_back(readTypedField(Ty[Part + "-id"].id(), Part,
                                        !MayBeOptional || Ty[Part + "-required"].flag(), Ty[Part]));
  };
  StringRef Kind = Ty.isText() ? Ty.text() : Ty["type"].text();
  if (Kind == "struct") {
    Read.Parts = readFields(Ty);
  } else if (Kind == "list") {
    Read.Ty.Kind = DataKind::List;
    AddPart("element", true);
  } else if (Kind == "map") {
    Read.Ty.Kind = DataKind::Map;
    AddPart("key", false);
    AddPart("value", true);
  } else if (std::optional<DataType> Primitive = DataType::parse(Kind)) {
    Read.Ty = *Primitive;
  } else {
    notImplemented(fmt::format("Iceberg's type '{}', which '{}' has,", Kind, Name));
  }
  return Read;
}

std::vector<SchemaField> readFields(const JsonNode &Struct) {
  std::vector<SchemaField> Fields;
  for (const JsonNode &Item : Struct["fields"].items()) {
    SchemaField &Read = Fields.emplace_back(readTypedField(Item["id"].id(), Item["name"].text(),
                                                           Item["required"].flag(), Item["type"]));
    if (std::optional<JsonNode> Doc = Item.find("doc"))
      Read.Doc = Doc->text().str();
    if (Item.find("initial-default") || Item.find("write-default"))
      notImplemented(fmt::format("Iceberg's default value, which '{}' has,", Read.Name));
  }
  return Fields;
}

Schema readSchema(const JsonNode &Object) {
  Schema Read{Object.idAt("schema-id", 0), readFields(Object)};
  for (const JsonNode &Item : Object.itemsAt("identifier-field-ids"))
    Read.IdentifierIds.push_back(Item.id());
  std::set<int32_t> Seen;
  forEachField(Read.Columns, [&](const SchemaField &Each) {
    if (!Seen.insert(Each.Id).second)
      damaged(fmt::format("two fields of a schema have the id {}", Each.Id));
  });
  return Read;
}

PartitionSpec readSpec(int32_t Id, const JsonNode &Fields) {
  PartitionSpec Read{Id};
  for (const JsonNode &Item : Fields.items()) {
    std::optional<Transform> How = Transform::parse(Item["transform"].text());
    if (!How)
      notImplemented(fmt::format("Iceberg's transform '{}'", Item["transform"].text()));
    // Version 1 may leave the ids out, and number the fields by their places.
    int32_t ByPlace = PartitionSpec::FirstFieldId + int32_t(Read.Fields.size());
    Read.Fields.push_back(
        {Item["source-id"].id(), Item.idAt("field-id", ByPlace), Item["name"].text().str(), *How});
  }
  return Read;
}

Snapshot readSnapshot(const JsonNode &Object) {
  Snapshot Read{.Id = Object["snapshot-id"].whole(),
                .ParentId = Object.wholeAt("parent-snapshot-id"),
                .Sequence = Object.wholeAt("sequence-number").value_or(0),
                .Millis = Object["timestamp-ms"].whole(),
                .ManifestList = Object.textAt("manifest-list")};
  if (Read.ManifestList.empty())
    for (const JsonNode &Item :
         Object[Object.find("manifests") ? "manifests" : "manifest-list"].items())
      Read.Manifests.emplace_back(Item.text());
  const std::vector<JsonNode> Summary = Object.membersAt("summary");
  Read.Summary.reserve(Summary.size());
  for (const JsonNode &Member : Summary)
    if (Member.name() == "operation")
      Read.Operation = Member.text();
    else
      Read.Summary.emplace_back(Member.name(), Member.text());
  if (std::optional<JsonNode> Id = Object.find("schema-id"))
    Read.SchemaId = Id->id();
  if (Object.find("key-id"))
    notImplemented("Iceberg's encryption");
  return Read;
}

void readLayout(const JsonNode &Root, Metadata &Table) {
  const bool IsFirstVersion = Table.FormatVersion == 1;
  if (IsFirstVersion && !Root.find("schemas")) {
    Table.SchemaId = Table.Schemas.emplace_back(readSchema(Root["schema"])).Id;
  } else {
    for (const JsonNode &Item : Root["schemas"].items())
      Table.Schemas.push_back(readSchema(Item));
    Table.SchemaId = Root["current-schema-id"].id();
  }
  if (IsFirstVersion && !Root.find("partition-specs")) {
    Table.Specs.push_back(readSpec(0, Root["partition-spec"]));
  } else {
    for (const JsonNode &Item : Root["partition-specs"].items())
      Table.Specs.push_back(readSpec(Item["spec-id"].id(), Item["fields"]));
    Table.SpecId = Root["default-spec-id"].id();
  }
  if (!Table.findSchema(Table.SchemaId) || Table.schema().Columns.empty())
    damaged("its current schema is missing or has no columns");
  if (!Table.findSpec(Table.SpecId))
    damaged("its default partition spec is missing");
  Table.bindSpecs();

  Table.LastColumnId = Root["last-column-id"].id();
  Table.LastPartitionId = Root.idAt("last-partition-id", Table.LastPartitionId);
  for (const PartitionSpec &Spec : Table.Specs)
    for (const PartitionField &Part : Spec.Fields)
      Table.LastPartitionId = std::max(Table.LastPartitionId, Part.Id);
  for (const Schema &Each : Table.Schemas)
    forEachField(Each.Columns, [&](const SchemaField &Part) {
      Table.LastColumnId = std::max(Table.LastColumnId, Part.Id);
    });
  for (const JsonNode &Order : Root.itemsAt("sort-orders"))
    for (const JsonNode &Item : Order["fields"].items())
      Table.SortedBy.push_back(Item["source-id"].id());
}

void readHistory(const JsonNode &Root, Metadata &Table) {
  for (const JsonNode &Item : Root.itemsAt("snapshots"))
    Table.Snapshots.push_back(readSnapshot(Item));
  for (const JsonNode &Ref : Root.membersAt("refs"))
    Table.Refs[Ref.name().str()] = {
        Ref["snapshot-id"].whole(), Ref["type"].text() == "tag", Ref.wholeAt("max-ref-age-ms"),
        Ref.wholeAt("min-snapshots-to-keep"), Ref.wholeAt("max-snapshot-age-ms")};
  if (int64_t Current = Root.wholeAt("current-snapshot-id").value_or(-1); Current != -1)
    if (Table.Refs.try_emplace(MainBranch.str(), Current).first->second.SnapshotId != Current)
      damaged("its current snapshot is not that of the main branch");
  for (const auto &[Name, Ref] : Table.Refs)
    if (!Table.findSnapshot(Ref.SnapshotId))
      damaged(fmt::format("it lacks the snapshot {}, which '{}' refers to", Ref.SnapshotId, Name));
  for (const JsonNode &Item : Root.itemsAt("snapshot-log"))
    Table.SnapshotLog.push_back({Item["timestamp-ms"].whole(), Item["snapshot-id"].whole()});
  for (const JsonNode &Item : Root.itemsAt("metadata-log"))
    Table.MetadataLog.push_back({Item["timestamp-ms"].whole(), Item["metadata-file"].text().str()});
  for (const char *List : {"statistics", "partition-statistics"})
    for (const JsonNode &Item : Root.itemsAt(List))
      Table.StatisticsFiles.push_back(
          {List, Item["snapshot-id"].whole(), Item["statistics-path"].text().str(), Item.json()});
}

Metadata readMetadata(const JsonNode &Root) {
  static constexpr StringRef Modelled[] = {"format-version",
                                           "table-uuid",
                                           "location",
                                           "last-sequence-number",
                                           "last-updated-ms",
                                           "last-column-id",
                                           "schema",
                                           "schemas",
                                           "current-schema-id",
                                           "partition-spec",
                                           "partition-specs",
                                           "default-spec-id",
                                           "last-partition-id",
                                           "properties",
                                           "current-snapshot-id",
                                           "snapshots",
                                           "refs",
                                           "snapshot-log",
                                           "metadata-log",
                                           "statistics",
                                           "partition-statistics"};
  Metadata Table{.FormatVersion = Root["format-version"].id()};
  if (Table.FormatVersion < 1)
    damaged("its format version is impossible");
  if (Table.FormatVersion > 2)
    notImplemented(fmt::format("Iceberg's format version {}", Table.FormatVersion));
  Table.Uuid = Root.textAt("table-uuid");
  Table.Location = Root["location"].text();
  Table.LastSequence = Table.FormatVersion == 1 ? 0 : Root["last-sequence-number"].whole();
  Table.UpdatedMillis = Root["last-updated-ms"].whole();
  for (const JsonNode &Member : Root.membersAt("properties"))
    Table.Properties.emplace(Member.name(), Member.text());
  if (Table.Properties.contains("encryption.key-id"))
    notImplemented("Iceberg's encryption");
  readLayout(Root, Table);
  readHistory(Root, Table);
  for (const JsonNode &Member : Root.members())
    if (!llvm::is_contained(Modelled, Member.name()))
      Table.Others.emplace_back(Member.name(), Member.json());
  return Table;
}

std::vector<MappedName> readMapping(ArrayRef<JsonNode> Items) {
  std::vector<MappedName> Mapping;
  for (const JsonNode &Item : Items) {
    MappedName &Entry = Mapping.emplace_back();
    if (std::optional<JsonNode> Id = Item.find("field-id"))
      Entry.Id = Id->id();
    for (const JsonNode &Name : Item.itemsAt("names"))
      Entry.Names.emplace_back(Name.text());
    Entry.Parts = readMapping(Item.itemsAt("fields"));
  }
  return Mapping;
}

} // namespace

Metadata parseMetadata(StringRef Text) { return parseWith(Text, readMetadata); }
Schema parseSchema(StringRef Text) { return parseWith(Text, readSchema); }

PartitionSpec parseSpec(StringRef Text) {
  return parseWith(
      Text, [](const JsonNode &Root) { return readSpec(Root.idAt("spec-id", 0), Root["fields"]); });
}

std::vector<MappedName> parseNameMapping(StringRef Text) {
  return parseWith(Text, [](const JsonNode &Root) { return readMapping(Root.items()); });
}

} // namespace hivec::iceberg
