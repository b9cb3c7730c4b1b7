// The ids of Java's time zones, and what it calls them in English.
#pragma once

#include "Basic/LLVM.h"

#include <optional>

namespace hivec {

/// The texts are arrays, not pointers, so that the loader has nothing to relocate at start-up.
struct JavaZone {
  struct Names {
    char Long[68], Short[10];
  };

  char Id[34];
  /// A name in the zone database, or a rule in POSIX's form. Empty if the offset never changed.
  char Rules[34];
  int32_t StandardOffset, Saving; ///< In seconds, as they are today.
  Names Standard, Daylight;
};

ArrayRef<JavaZone> javaZones();
/// Null when Java has no such id.
const JavaZone *findJavaZone(StringRef Id);

/// A zone's name, as found in a text.
struct ZoneNameMatch {
  const JavaZone *Zone;
  StringRef Name;
  bool IsDaylight;
  bool IsAllYear; ///< Whether standard and daylight time share the name.
};

/// The name with which Text starts, in any case. Many zones share a name, and as in
/// SimpleDateFormat it stands for Preferred, which may be null, or else for the first that has it.
std::optional<ZoneNameMatch> matchZoneName(StringRef Text, const JavaZone *Preferred);

} // namespace hivec
