// The lines of Settings.def as data, for the code that looks settings up by name or lists them.
#pragma once

#include "Basic/Settings.h"

namespace hivec {

enum class SettingKind : uint8_t { Bool, Int, Size, Number, Seconds, Millis, Choice, Text, List };
enum class SettingStatus : uint8_t { Built, Refused, ClusterOnly };

struct SettingType {
  SettingKind Kind;
  const char *Choices = nullptr; ///< The enumerators, between commas.

  SmallVector<StringRef> choices() const;
};

struct SettingInfo {
  StringRef Name;
  SettingType Type;
  const char *Default; ///< Null: the setting is undefined until it is set.
  SettingStatus Status;

  std::optional<StringRef> defaultIn(const Dialect &Version) const;
};

/// The built settings, then the refused, then the cluster-only; each by name.
ArrayRef<SettingInfo> knownSettings();
const SettingInfo *findSetting(StringRef Name);

} // namespace hivec
