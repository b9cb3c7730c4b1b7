#include "Iceberg/Metadata/Metadata.h"

#include "IO/Bytes.h"
#include "IO/Path.h"
#include "Iceberg/Metadata/MetadataJson.h"

#include <llvm/ADT/STLExtras.h>

#include <chrono>
#include <set>
#include <unordered_map>

namespace hivec::iceberg {

StringRef Snapshot::summary(StringRef Key) const {
  auto Found = llvm::find_if(Summary, [&](const auto &Entry) { return Entry.first == Key; });
  return Found == Summary.end() ? StringRef() : Found->second;
}

std::optional<int64_t> Snapshot::count(StringRef Key) const {
  int64_t Count = 0;
  return summary(Key).getAsInteger(10, Count) ? std::nullopt : std::optional(Count);
}

template <typename T> static const T *findWithId(const std::vector<T> &Items, int64_t Id) {
  auto Found = llvm::find_if(llvm::reverse(Items), [&](const T &Each) { return Each.Id == Id; });
  return Found == Items.rend() ? nullptr : &*Found;
}

const Schema *Metadata::findSchema(int32_t Id) const { return findWithId(Schemas, Id); }
const PartitionSpec *Metadata::findSpec(int32_t Id) const { return findWithId(Specs, Id); }

const Snapshot *Metadata::findSnapshot(std::optional<int64_t> Id) const {
  return Id ? findWithId(Snapshots, *Id) : nullptr;
}

const Snapshot *Metadata::head(StringRef Ref) const {
  auto Found = Refs.find(Ref);
  return Found == Refs.end() ? nullptr : findSnapshot(Found->second.SnapshotId);
}

const Snapshot *Metadata::currentAt(int64_t Millis) const {
  for (const MadeCurrent &Entry : llvm::reverse(SnapshotLog))
    if (Entry.Millis <= Millis)
      return findSnapshot(Entry.SnapshotId);
  return nullptr;
}

const Schema *Metadata::schemaWith(int32_t FieldId) const {
  if (schema().find(FieldId))
    return &schema();
  for (const Schema &Each : llvm::reverse(Schemas))
    if (Each.find(FieldId))
      return &Each;
  return nullptr;
}

std::vector<const Snapshot *> Metadata::ancestry(const Snapshot *Newest) const {
  std::unordered_map<int64_t, const Snapshot *> Unseen;
  for (const Snapshot &Each : Snapshots)
    Unseen[Each.Id] = &Each;
  std::vector<const Snapshot *> Line;
  for (const Snapshot *Next = Newest; Next;) {
    Line.push_back(Next);
    Unseen.erase(Next->Id);
    Next = Next->ParentId && Unseen.contains(*Next->ParentId) ? Unseen[*Next->ParentId] : nullptr;
  }
  return Line;
}

std::vector<MappedName> Metadata::nameMapping() const {
  if (StringRef Text = property(NameMappingKey); !Text.empty())
    return namingFile(NameMappingKey, [&] { return parseNameMapping(Text); });
  std::vector<MappedName> Mapping;
  std::set<std::string> Taken;
  for (const Schema &Each : Schemas)
    for (MappedName &Entry : mappingOf(Each.Columns))
      if (Taken.insert(Entry.Names.front()).second)
        Mapping.push_back(std::move(Entry));
  return Mapping;
}

StringRef Metadata::property(StringRef Key, StringRef Default) const {
  auto Found = Properties.find(Key);
  return Found == Properties.end() ? Default : Found->second;
}

int64_t Metadata::countProperty(StringRef Key, int64_t Default) const {
  if (Properties.contains(Key) && (property(Key).trim().getAsInteger(10, Default) || Default < 0))
    fail(ErrorMsg::INVALID_SETTING, "the table's property {} is '{}', not a count", Key,
         property(Key));
  return Default;
}

bool Metadata::flagProperty(StringRef Key, bool Default) const {
  std::string Text = property(Key, Default ? "true" : "false").trim().lower();
  if (Text != "true" && Text != "false")
    fail(ErrorMsg::INVALID_SETTING, "the table's property {} is '{}', not true or false", Key,
         property(Key));
  return Text == "true";
}

std::string Metadata::dataDirectory() const {
  return property("write.data.path", path::join(StringRef(Location).rtrim('/'), "data"))
      .rtrim('/')
      .str();
}

std::string Metadata::metadataDirectory() const {
  return property("write.metadata.path", path::join(StringRef(Location).rtrim('/'), "metadata"))
      .rtrim('/')
      .str();
}

void Metadata::bindSpecs() {
  for (PartitionSpec &Spec : Specs)
    for (PartitionField &Part : Spec.Fields) {
      const Schema *Holder = schemaWith(Part.SourceId);
      if (!Holder && Part.How.Kind != Transform::Void)
        damaged(fmt::format("no schema has the source of the partition field '{}'", Part.Name));
      Part.Source = Holder ? Holder->find(Part.SourceId)->Ty : DataType{DataKind::Int};
      if (!Part.How.appliesTo(Part.Source))
        damaged(fmt::format("the partition field '{}' applies {} to a {}", Part.Name,
                            Part.How.name(), Part.Source.name()));
    }
}

int64_t addCounts(int64_t Left, int64_t Right) {
  return int64_t(std::min<Int128>(Int128(Left) + Right, INT64_MAX));
}

int64_t currentMillis() {
  return std::chrono::system_clock::now().time_since_epoch() / std::chrono::milliseconds(1);
}

} // namespace hivec::iceberg
