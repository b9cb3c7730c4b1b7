#include "Basic/Settings.h"

#include "Basic/Diagnostics.h"
#include "Basic/Error.h"
#include "Basic/SettingTable.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringSwitch.h>
#include <llvm/Support/MathExtras.h>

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

const SettingInfo &infoOf(SettingKey Key) { return KnownSettings[size_t(Key.Which)]; }

[[noreturn]] void rejectValue(const SettingInfo &Info, StringRef Wanted, StringRef Text) {
  fail(ErrorMsg::INVALID_SETTING, "{} takes {}, not '{}'", Info.Name, Wanted, Text);
}

/// As in Java, all but "true" is false.
bool readBool(StringRef Text) { return Text.trim().equals_insensitive("true"); }

int64_t readInteger(const SettingInfo &Info, StringRef Text) {
  if (Info.Type.Kind == SettingKind::Size) {
    if (std::optional<int64_t> Bytes = parseSize(Text))
      return *Bytes;
    rejectValue(Info, "a size such as 500MB", Text);
  }
  int64_t Value = 0;
  if (Text.trim().ltrim('+').getAsInteger(10, Value))
    rejectValue(Info, "a whole number", Text);
  return Value;
}

double readNumber(const SettingInfo &Info, StringRef Text) {
  double Value = 0;
  StringRef Digits = Text.trim();
  Digits.consume_back_insensitive("f");
  if (Digits.empty() || !llvm::to_float(Digits, Value))
    rejectValue(Info, "a number", Text);
  return Value;
}

/// A count and one of Hive's units. Without a unit it is in the one that the type names.
setting::Duration readDuration(const SettingInfo &Info, StringRef Text) {
  using namespace std::chrono_literals;
  std::string Lower = Text.trim().lower();
  StringRef Unit = Lower;
  int64_t Count = 0;
  bool HasCount = !Unit.consumeInteger(10, Count);
  auto Scale = llvm::StringSwitch<setting::Duration>(Unit.ltrim())
                   .Cases({"", "l"}, Info.Type.Kind == SettingKind::Millis ? 1ms : 1000ms)
                   .Case("ns", 1ns)
                   .StartsWith("nsec", 1ns)
                   .Case("us", 1us)
                   .StartsWith("usec", 1us)
                   .Case("ms", 1ms)
                   .StartsWith("msec", 1ms)
                   .Case("s", 1s)
                   .StartsWith("sec", 1s)
                   .Case("m", 1min)
                   .StartsWith("min", 1min)
                   .Case("h", 1h)
                   .StartsWith("hour", 1h)
                   .Case("d", 24h)
                   .StartsWith("day", 24h)
                   .Default(0s);
  if (!HasCount || Scale == 0s)
    rejectValue(Info, "a time such as 60s or 500ms", Text);
  return Scale * double(Count);
}

[[noreturn]] void refuseValue(const SettingInfo &Info, StringRef Text, std::string Note) {
  throw Error(ErrorMsg::NOT_IMPLEMENTED, {},
              fmt::format("{}={} is not implemented", Info.Name, Text))
      .note(std::move(Note));
}

unsigned readClass(const SettingInfo &Info, StringRef Text) {
  StringRef Name = Text.trim();
  if (Name.starts_with("org.apache.hadoop.hive."))
    Name = Name.rsplit('.').second;
  SmallVector<StringRef> Built = Info.Type.choices();
  if (auto *Found = llvm::find(Built, Name); Found != Built.end())
    return unsigned(Found - Built.begin());
  refuseValue(Info, Text, "the classes that are built in are " + llvm::join(Built, ", "));
}

unsigned readChoice(const SettingInfo &Info, StringRef Text) {
  if (Info.Type.Kind == SettingKind::Class)
    return readClass(Info, Text);
  for (auto [Index, Word] : llvm::enumerate(Info.Type.choices()))
    if (Word.equals_insensitive(Text.trim()))
      return unsigned(Index);
  fail(ErrorMsg::INVALID_SETTING, "{} is one of: {}", Info.Name,
       StringRef(llvm::join(Info.Type.choices(), " ")).lower());
}

setting::List readList(StringRef Text) {
  setting::List Items;
  for (StringRef Item : llvm::split(Text, ','))
    if (!Item.trim().empty())
      Items.push_back(Item.trim());
  return Items;
}

/// One spelling for each value of a setting. Fails when Text is none of them.
std::string canonicalValue(const SettingInfo &Info, StringRef Text) {
  switch (Info.Type.Kind) {
  case SettingKind::Bool:
    return fmt::to_string(readBool(Text));
  case SettingKind::Int:
  case SettingKind::Size:
    return fmt::to_string(readInteger(Info, Text));
  case SettingKind::Number:
    return fmt::to_string(readNumber(Info, Text));
  case SettingKind::Seconds:
  case SettingKind::Millis:
    return fmt::to_string(readDuration(Info, Text).count());
  case SettingKind::Choice:
  case SettingKind::Class:
    return fmt::to_string(readChoice(Info, Text));
  case SettingKind::List:
    return llvm::join(readList(Text), ",");
  case SettingKind::Text:
    break;
  }
  return Text.trim().str();
}

void requireDefault(const SettingInfo &Info, const Dialect &Version, StringRef Text) {
  StringRef Default = Info.defaultIn(Version).value_or("");
  if (canonicalValue(Info, Text) != canonicalValue(Info, Default))
    refuseValue(Info, Text,
                Default.empty() ? "leave it unset" : fmt::format("leave it at {}", Default));
}

} // namespace

SmallVector<StringRef> SettingType::choices() const { return readList(Choices); }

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

std::optional<int64_t> parseSize(StringRef Text) {
  int64_t Value = 0;
  Text = Text.trim();
  Text.consume_front("+");
  if (Text.consumeInteger(10, Value))
    return std::nullopt;
  Text = Text.ltrim();
  Text.consume_back_insensitive("b");
  if (Text.empty())
    return Value;
  size_t Power = Text.size() == 1 ? StringRef("kmgtp").find(llvm::toLower(Text[0])) : Text.npos;
  if (Power == Text.npos || llvm::MulOverflow(Value, int64_t(1) << 10 * (Power + 1), Value))
    return std::nullopt;
  return Value;
}

template <> bool parseSetting(SettingKey, StringRef Text) { return readBool(Text); }
template <> StringRef parseSetting(SettingKey, StringRef Text) { return Text; }
template <> setting::List parseSetting(SettingKey, StringRef Text) { return readList(Text); }
template <> int64_t parseSetting(SettingKey Key, StringRef Text) {
  return readInteger(infoOf(Key), Text);
}
template <> double parseSetting(SettingKey Key, StringRef Text) {
  return readNumber(infoOf(Key), Text);
}
template <> setting::Duration parseSetting(SettingKey Key, StringRef Text) {
  return readDuration(infoOf(Key), Text);
}
unsigned parseChoice(SettingKey Key, StringRef Text) { return readChoice(infoOf(Key), Text); }

StringRef Settings::text(SettingKey Key) const {
  const SettingInfo &Info = infoOf(Key);
  auto Found = Values.find(Info.Name);
  return Found != Values.end() ? StringRef(Found->second) : Info.defaultIn(*Version).value_or("");
}

void Settings::set(StringRef Name, StringRef Value) {
  if (Name == setting::HivecHiveVersion.name())
    Version = &Dialect::named(Value);
  if (const SettingInfo *Info = findSetting(Name)) {
    if (Info->Status == SettingStatus::Refused)
      requireDefault(*Info, *Version, Value);
    else if (Info->Type.Kind == SettingKind::Class || get(setting::ConfValidation))
      std::ignore = canonicalValue(*Info, Value);
  }
  Values[Name.str()] = Value;
  if (std::optional<StringRef> Other = otherSettingName(Name))
    Values[Other->str()] = Value;
}

bool configuresFileSystems(StringRef Name) {
  return llvm::is_contained<StringRef>({"fs", "dfs", "hadoop", "ipc"}, Name.split('.').first);
}

bool Settings::hides(StringRef Name) const {
  setting::List Hidden = get(setting::ConfHiddenList);
  if (llvm::is_contained(Hidden, Name))
    return true;
  // Hive's list is older than these, and than the settings for one bucket.
  constexpr StringRef SecretsOfS3[] = {".access.key",     ".secret.key",     ".session.token",
                                       ".proxy.password", ".encryption.key", "-encryption.key"};
  return Name.starts_with("fs.s3a.") && llvm::is_contained(Hidden, "fs.s3a.secret.key") &&
         llvm::any_of(SecretsOfS3, [&](StringRef Ending) { return Name.ends_with(Ending); });
}

void Settings::reset(StringRef Name) {
  if (Name == setting::HivecHiveVersion.name())
    Version = &Dialect::standard();
  Values.erase(Name.str());
  if (std::optional<StringRef> Other = otherSettingName(Name))
    Values.erase(Other->str());
}

std::optional<StringRef> Settings::find(StringRef Name) const {
  if (auto Found = Values.find(Name); Found != Values.end())
    return Found->second;
  const SettingInfo *Info = findSetting(Name);
  return Info ? Info->defaultIn(*Version) : std::nullopt;
}

void checkServerSettings(const Settings &Conf) {
  for (const auto &[Name, Value] : Conf.values())
    if (const SettingInfo *Info = findSetting(Name);
        Info && Info->Status == SettingStatus::RefusedByServer)
      requireDefault(*Info, Conf.dialect(), Value);
  constexpr auto Login = setting::Server2Authentication;
  if (Conf.get(Login) != ServerLogin::None && Conf.get(Login) != ServerLogin::NoSasl)
    refuseValue(infoOf(Login), Conf.text(Login), "leave it at NONE, and use --password-file");
}

void warnOfDoubtfulSetting(DiagnosticEngine &Diags, const Settings &Conf, StringRef Name,
                           SourceRange NameRange, SourceRange ValueRange) {
  if (!Diags.isEnabled(Warning::UnknownSetting) || !Conf.get(setting::ConfValidation))
    return;
  if (const SettingInfo *Info = findSetting(Name)) {
    StringRef Value = Conf.find(Name).value_or("").trim();
    if (Info->Type.Kind == SettingKind::Bool && !readBool(Value) &&
        !Value.equals_insensitive("false"))
      Diags.warn(Warning::UnknownSetting, ValueRange,
                 fmt::format("{} takes true or false; '{}' counts as false", Name, Value));
    return;
  }
  // Other versions of Hive have other settings, so only a near miss is worth a warning.
  if (!Name.starts_with("hive"))
    return;
  for (const SettingInfo &Info : KnownSettings)
    if (Name.edit_distance_insensitive(Info.Name, true, 2) <= 2)
      return Diags.warn(Warning::UnknownSetting, NameRange,
                        fmt::format("no setting named '{}'", Name),
                        fmt::format("did you mean '{}'?", Info.Name),
                        Correction{NameRange, Name.str(), Info.Name.str(), /*IsIdentifier=*/false});
}

void warnOfDoubtfulSettings(DiagnosticEngine &Diags, const Settings &Conf) {
  for (const auto &[Name, Value] : Conf.values())
    warnOfDoubtfulSetting(Diags, Conf, Name, {}, {});
}

} // namespace hivec
