// A session's configuration: what SET, --hiveconf and hive-site.xml change.
#pragma once

#include "Basic/LLVM.h"

#include <map>
#include <optional>
#include <string>

namespace hivec {

enum class SettingKind : uint8_t { Bool, Int, Number, Size, Text };

/// A line of Settings.def.
struct SettingInfo {
  StringRef Name;
  SettingKind Kind;
  StringRef Default;
};

ArrayRef<SettingInfo> knownSettings();
const SettingInfo *findSetting(StringRef Name);
/// A number of bytes, such as 500MB or 2g.
std::optional<int64_t> parseSize(StringRef Text);

class Settings {
public:
  /// Fails with INVALID_SETTING when a known setting gets a value of the wrong kind.
  void set(StringRef Name, StringRef Value);
  void reset(StringRef Name) { Values.erase(Name.str()); }
  bool isSet(StringRef Name) const { return Values.contains(Name); }

  /// The value that was set, else the default of a known setting.
  std::optional<StringRef> find(StringRef Name) const;
  /// The typed readers give "", false or 0 for a setting that has no value.
  StringRef getString(StringRef Name) const { return find(Name).value_or(""); }
  bool getBool(StringRef Name) const { return getString(Name).trim().equals_insensitive("true"); }
  /// Reads sizes too: 500MB, 2g.
  int64_t getInt(StringRef Name) const;
  double getNumber(StringRef Name) const;

  /// What was set, by name.
  const std::map<std::string, std::string, std::less<>> &values() const { return Values; }

private:
  std::map<std::string, std::string, std::less<>> Values;
};

} // namespace hivec
