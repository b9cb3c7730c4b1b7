#include "Basic/SettingTable.h"

#include <algorithm>

namespace hivec {
namespace {

// What the words in the columns of Settings.def stand for.
namespace column {
constexpr SettingType Bool{SettingKind::Bool}, Int{SettingKind::Int}, Size{SettingKind::Size},
    Number{SettingKind::Number}, Seconds{SettingKind::Seconds}, Millis{SettingKind::Millis},
    Text{SettingKind::Text}, List{SettingKind::List};
#define HIVEC_CHOICES(Enum, ...) constexpr SettingType Enum{SettingKind::Choice, #__VA_ARGS__};
#define HIVEC_CLASSES(Enum, ...) constexpr SettingType Enum{SettingKind::Class, #__VA_ARGS__};
#include "Basic/Settings.def"
} // namespace column
constexpr const char *NoDefault = nullptr;

/// The built settings come first, so a SettingKey is an index.
constexpr SettingInfo KnownSettings[] = {
#define HIVEC_BUILT(Identifier, Name, Type, Default, Effect)                                       \
  {Name, column::Type, Default, SettingStatus::Built},
#define HIVEC_REFUSED(Name, Type, Default, Effect)                                                 \
  {Name, column::Type, Default, SettingStatus::Refused},
#define HIVEC_UNSERVED(Name, Type, Default, Effect)                                                \
  {Name, column::Type, Default, SettingStatus::RefusedByServer},
#define HIVEC_CLUSTER(Name, Type, Default)                                                         \
  {Name, column::Type, Default, SettingStatus::ClusterOnly},
#include "Basic/Settings.def"
};

constexpr auto tableOrder(SettingStatus Status, std::string_view Name) {
  return std::pair(Status, Name);
}
constexpr auto TableOrder = [](const SettingInfo &Info) {
  return tableOrder(Info.Status, Info.Name);
};
static_assert(std::ranges::is_sorted(KnownSettings, {}, TableOrder), "sort Settings.def");

/// Another name, and the one in Settings.def.
constexpr std::pair<StringRef, StringRef> RenamedSettings[] = {
    {"hive.exec.orc.default.buffer.size", "orc.compress.size"},
    {"hive.exec.orc.default.compress", "orc.compress"},
    {"hive.exec.orc.default.row.index.stride", "orc.row.index.stride"},
    {"hive.exec.orc.default.stripe.size", "orc.stripe.size"},
    {"hive.exec.orc.dictionary.key.size.threshold", "orc.dictionary.key.threshold"},
    {"hive.exec.orc.write.format", "orc.write.format"},
    {"mapred.linerecordreader.maxlength", "mapreduce.input.linerecordreader.line.maxlength"},
    {"mapred.output.compression.codec", "mapreduce.output.fileoutputformat.compress.codec"},
    {"mapred.output.compression.type", "mapreduce.output.fileoutputformat.compress.type"},
    {"metastore.create.as.acid", "hive.create.as.acid"},
    {"metastore.disallow.incompatible.col.type.changes",
     "hive.metastore.disallow.incompatible.col.type.changes"},
    {"metastore.warehouse.dir", "hive.metastore.warehouse.dir"},
    {"metastore.warehouse.external.dir", "hive.metastore.warehouse.external.dir"},
    {"metastore.strict.managed.tables", "hive.strict.managed.tables"},
    {"metastore.stats.fetch.bitvector", "hive.stats.fetch.bitvector"},
    {"metastore.stats.ndv.algo", "hive.stats.ndv.algo"}};

} // namespace

const SettingInfo &infoOf(SettingKey Key) { return KnownSettings[size_t(Key.Which)]; }

std::optional<StringRef> SettingInfo::defaultIn(const Dialect &Version) const {
  if (std::optional<StringRef> Own = Version.ownDefault(Name))
    return Own;
  return Default ? std::optional<StringRef>(Default) : std::nullopt;
}

StringRef SettingKey::name() const { return infoOf(*this).Name; }

ArrayRef<SettingInfo> knownSettings() { return KnownSettings; }

const SettingInfo *findSetting(StringRef Name) {
  for (auto [Old, New] : RenamedSettings)
    if (Name == Old)
      Name = New;
  for (auto Status : {SettingStatus::Built, SettingStatus::Refused, SettingStatus::RefusedByServer,
                      SettingStatus::ClusterOnly}) {
    auto *Found = std::ranges::lower_bound(KnownSettings, tableOrder(Status, Name), {}, TableOrder);
    if (Found != std::end(KnownSettings) && Found->Name == Name)
      return Found;
  }
  return nullptr;
}

std::optional<StringRef> otherSettingName(StringRef Name) {
  for (auto [Old, New] : RenamedSettings)
    if (Name == Old || Name == New)
      return Name == Old ? New : Old;
  return std::nullopt;
}

} // namespace hivec
