// The lines of Settings.def as data, for the code that looks settings up by name or lists them.
#pragma once

#include "Basic/Settings.h"
#include "Basic/Source.h"

namespace hivec {

class DiagnosticEngine;

enum class SettingKind : uint8_t {
  Bool,
  Int,
  Size,
  Number,
  Seconds,
  Millis,
  Choice,
  Class,
  Text,
  List
};
enum class SettingStatus : uint8_t { Built, Refused, RefusedByServer, ClusterOnly };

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

/// In the order of their status, and then by name.
ArrayRef<SettingInfo> knownSettings();
const SettingInfo &infoOf(SettingKey Key);
const SettingInfo *findSetting(StringRef Name);

/// Fails with NOT_IMPLEMENTED when Conf asks of a server what hivec-server does not do.
void checkServerSettings(const Settings &Conf);

/// Warns of a name that is nearly a setting's, and of a switch that is neither true nor false.
void warnOfDoubtfulSetting(DiagnosticEngine &Diags, const Settings &Conf, StringRef Name,
                           SourceRange NameRange, SourceRange ValueRange);
/// The same for all that a program's options and files have set.
void warnOfDoubtfulSettings(DiagnosticEngine &Diags, const Settings &Conf);

} // namespace hivec
