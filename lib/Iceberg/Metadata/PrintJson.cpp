#include "Basic/Json.h"
#include "Iceberg/Metadata/MetadataJson.h"

#include <llvm/ADT/STLExtras.h>

namespace hivec::iceberg {
namespace {

using JsonStream = llvm::json::OStream;

std::string printWith(function_ref<void(JsonStream &)> Write) {
  std::string Text;
  llvm::raw_string_ostream Stream(Text);
  JsonStream Json(Stream);
  Write(Json);
  return Text;
}

void putMember(JsonStream &Json, StringRef Key, function_ref<void()> WriteValue) {
  Json.attributeBegin(jsonText(Key));
  WriteValue();
  Json.attributeEnd();
}

void putText(JsonStream &Json, StringRef Key, StringRef Text) {
  Json.attribute(jsonText(Key), jsonText(Text));
}

void putIfAny(JsonStream &Json, StringRef Key, std::optional<int64_t> Number) {
  if (Number)
    Json.attribute(Key, *Number);
}

/// An array with an object for each item, whose members Write gives.
template <typename R, typename F>
void putObjects(JsonStream &Json, StringRef Key, const R &Items, F &&Write) {
  Json.attributeArray(Key, [&] {
    for (const auto &Item : Items)
      Json.object([&] { Write(Json, Item); });
  });
}

void putField(JsonStream &Json, const SchemaField &Of);

void putType(JsonStream &Json, const SchemaField &Of) {
  if (Of.Ty.isPrimitive())
    return Json.value(Of.Ty.name());
  Json.object([&] {
    Json.attribute("type", Of.Ty.name());
    if (Of.Ty.is(DataKind::Struct))
      return putObjects(Json, "fields", Of.Parts, putField);
    for (const SchemaField &Part : Of.Parts) {
      Json.attribute(Part.Name + "-id", Part.Id);
      putMember(Json, Part.Name, [&] { putType(Json, Part); });
      if (Part.Name != "key")
        Json.attribute(Part.Name + "-required", Part.IsRequired);
    }
  });
}

void putField(JsonStream &Json, const SchemaField &Of) {
  Json.attribute("id", Of.Id);
  putText(Json, "name", Of.Name);
  Json.attribute("required", Of.IsRequired);
  putMember(Json, "type", [&] { putType(Json, Of); });
  if (Of.Doc)
    putText(Json, "doc", *Of.Doc);
}

void putSchema(JsonStream &Json, const Schema &Of) {
  Json.attribute("type", "struct");
  Json.attribute("schema-id", Of.Id);
  if (!Of.IdentifierIds.empty())
    Json.attribute("identifier-field-ids", llvm::json::Array(Of.IdentifierIds));
  putObjects(Json, "fields", Of.Columns, putField);
}

void putSpecFields(JsonStream &Json, const PartitionSpec &Of) {
  Json.array([&] {
    for (const PartitionField &Part : Of.Fields)
      Json.object([&] {
        putText(Json, "name", Part.Name);
        Json.attribute("transform", Part.How.name());
        Json.attribute("source-id", Part.SourceId);
        Json.attribute("field-id", Part.Id);
      });
  });
}

void putSpec(JsonStream &Json, const PartitionSpec &Of) {
  Json.attribute("spec-id", Of.Id);
  putMember(Json, "fields", [&] { putSpecFields(Json, Of); });
}

void putSnapshot(JsonStream &Json, const Snapshot &Of) {
  if (Of.Sequence != 0)
    Json.attribute("sequence-number", Of.Sequence);
  Json.attribute("snapshot-id", Of.Id);
  putIfAny(Json, "parent-snapshot-id", Of.ParentId);
  Json.attribute("timestamp-ms", Of.Millis);
  if (!Of.Operation.empty())
    Json.attributeObject("summary", [&] {
      putText(Json, "operation", Of.Operation);
      for (const auto &[Key, Text] : Of.Summary)
        putText(Json, Key, Text);
    });
  if (Of.ManifestList.empty())
    Json.attribute("manifests", llvm::json::Array(Of.Manifests));
  else
    putText(Json, "manifest-list", Of.ManifestList);
  putIfAny(Json, "schema-id", Of.SchemaId);
}

void putLayout(JsonStream &Json, const Metadata &Table) {
  Json.attribute("last-column-id", Table.LastColumnId);
  if (Table.FormatVersion == 1) {
    Json.attributeObject("schema", [&] { putSchema(Json, Table.schema()); });
    putMember(Json, "partition-spec", [&] { putSpecFields(Json, Table.spec()); });
  }
  Json.attribute("current-schema-id", Table.SchemaId);
  putObjects(Json, "schemas", Table.Schemas, putSchema);
  Json.attribute("default-spec-id", Table.SpecId);
  putObjects(Json, "partition-specs", Table.Specs, putSpec);
  Json.attribute("last-partition-id", Table.LastPartitionId);
  if (!llvm::is_contained(llvm::make_first_range(Table.Others), "sort-orders")) {
    Json.attribute("default-sort-order-id", 0);
    putMember(Json, "sort-orders", [&] { Json.rawValue(R"([{"order-id":0,"fields":[]}])"); });
  }
}

void putHistory(JsonStream &Json, const Metadata &Table) {
  Json.attribute("current-snapshot-id", Table.head() ? Table.head()->Id : -1);
  Json.attributeObject("refs", [&] {
    for (const auto &[Name, Ref] : Table.Refs)
      Json.attributeObject(jsonText(Name), [&] {
        Json.attribute("snapshot-id", Ref.SnapshotId);
        Json.attribute("type", Ref.IsTag ? "tag" : "branch");
        putIfAny(Json, "min-snapshots-to-keep", Ref.MinSnapshotsToKeep);
        putIfAny(Json, "max-snapshot-age-ms", Ref.MaxSnapshotAgeMillis);
        putIfAny(Json, "max-ref-age-ms", Ref.MaxRefAgeMillis);
      });
  });
  putObjects(Json, "snapshots", Table.Snapshots, putSnapshot);
  for (const char *List : {"statistics", "partition-statistics"})
    Json.attributeArray(List, [&] {
      for (const Metadata::Statistics &Each : Table.StatisticsFiles)
        if (Each.List == List)
          Json.rawValue(Each.Json);
    });
  putObjects(Json, "snapshot-log", Table.SnapshotLog, [](JsonStream &Out, const auto &Entry) {
    Out.attribute("timestamp-ms", Entry.Millis);
    Out.attribute("snapshot-id", Entry.SnapshotId);
  });
  putObjects(Json, "metadata-log", Table.MetadataLog, [](JsonStream &Out, const auto &Entry) {
    Out.attribute("timestamp-ms", Entry.Millis);
    putText(Out, "metadata-file", Entry.File);
  });
}

void putMapping(JsonStream &Json, ArrayRef<MappedName> Mapping) {
  Json.array([&] {
    for (const MappedName &Entry : Mapping)
      Json.object([&] {
        putIfAny(Json, "field-id", Entry.Id);
        Json.attribute("names", llvm::json::Array(llvm::map_range(Entry.Names, jsonText)));
        if (!Entry.Parts.empty())
          putMember(Json, "fields", [&] { putMapping(Json, Entry.Parts); });
      });
  });
}

std::string printObject(function_ref<void(JsonStream &)> WriteMembers) {
  return printWith([&](JsonStream &Json) { Json.object([&] { WriteMembers(Json); }); });
}

} // namespace

std::string printMetadata(const Metadata &Table) {
  return printObject([&](JsonStream &Json) {
    Json.attribute("format-version", Table.FormatVersion);
    putText(Json, "table-uuid", Table.Uuid);
    putText(Json, "location", Table.Location);
    if (Table.FormatVersion != 1)
      Json.attribute("last-sequence-number", Table.LastSequence);
    Json.attribute("last-updated-ms", Table.UpdatedMillis);
    putLayout(Json, Table);
    Json.attributeObject("properties", [&] {
      for (const auto &[Key, Text] : Table.Properties)
        putText(Json, Key, Text);
    });
    putHistory(Json, Table);
    for (const auto &[Key, Text] : Table.Others)
      putMember(Json, Key, [&] { Json.rawValue(Text); });
  });
}

std::string printSchema(const Schema &Of) {
  return printObject([&](JsonStream &Json) { putSchema(Json, Of); });
}

std::string printSpec(const PartitionSpec &Of) {
  return printObject([&](JsonStream &Json) { putSpec(Json, Of); });
}

std::string printSpecFields(const PartitionSpec &Of) {
  return printWith([&](JsonStream &Json) { putSpecFields(Json, Of); });
}

std::string printNameMapping(ArrayRef<MappedName> Mapping) {
  return printWith([&](JsonStream &Json) { putMapping(Json, Mapping); });
}

std::string printPairs(const Pairs &Members) {
  return printObject([&](JsonStream &Json) {
    for (const auto &[Key, Text] : Members)
      putText(Json, Key, Text);
  });
}

} // namespace hivec::iceberg
