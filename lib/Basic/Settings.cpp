#include "Basic/Settings.h"

#include "Basic/Diagnostics.h"
#include "Basic/Error.h"
#include "Basic/SettingTable.h"
#include "Basic/SettingValues.h"

#include <llvm/ADT/STLExtras.h>

namespace hivec {

static void requireDefault(const SettingInfo &Info, const Dialect &Version, StringRef Text) {
  StringRef Default = Info.defaultIn(Version).value_or("");
  if (canonicalValue(Info, Text) != canonicalValue(Info, Default))
    refuseValue(Info, Text,
                Default.empty() ? "leave it unset" : fmt::format("leave it at {}", Default));
}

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
  for (const SettingInfo &Info : knownSettings())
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
