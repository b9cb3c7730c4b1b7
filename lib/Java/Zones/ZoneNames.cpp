#include "Java/Zones/ZoneNames.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringSet.h>

#include <array>
#include <vector>

namespace hivec {
namespace {

constexpr JavaZone Zones[] = {
#define HIVEC_JAVA_ZONE(Id, Rules, Offset, Saving, Long, Short, DaylightLong, DaylightShort)       \
  {Id, Rules, Offset, Saving, {Long, Short}, {DaylightLong, DaylightShort}},
#include "Java/Zones/ZoneNames.def"
};

std::array<ZoneNameMatch, 4> namesOf(const JavaZone &Zone) {
  auto Standard = [&](StringRef Name, StringRef InDaylight) {
    return ZoneNameMatch{&Zone, Name, false, Name == InDaylight};
  };
  return {Standard(Zone.Standard.Long, Zone.Daylight.Long),
          Standard(Zone.Standard.Short, Zone.Daylight.Short),
          {&Zone, Zone.Daylight.Long, true, false},
          {&Zone, Zone.Daylight.Short, true, false}};
}

/// Each name once, in Java's order, under its first letter.
class NameIndex {
public:
  NameIndex() {
    llvm::StringSet<> Seen;
    for (const JavaZone &Zone : Zones)
      for (const ZoneNameMatch &Entry : namesOf(Zone))
        if (Seen.insert(Entry.Name).second)
          ByLetter[slotOf(Entry.Name)].push_back(Entry);
  }
  ArrayRef<ZoneNameMatch> candidatesFor(StringRef Text) const { return ByLetter[slotOf(Text)]; }

private:
  static uint8_t slotOf(StringRef Text) { return Text.empty() ? 0 : llvm::toLower(Text.front()); }

  std::array<std::vector<ZoneNameMatch>, 256> ByLetter;
};

std::optional<ZoneNameMatch> firstMatch(StringRef Text, ArrayRef<ZoneNameMatch> Candidates) {
  for (const ZoneNameMatch &Candidate : Candidates)
    if (Text.starts_with_insensitive(Candidate.Name))
      return Candidate;
  return std::nullopt;
}

} // namespace

ArrayRef<JavaZone> javaZones() { return Zones; }

const JavaZone *findJavaZone(StringRef Id) {
  const JavaZone *Found = llvm::find_if(Zones, [&](const JavaZone &Zone) { return Id == Zone.Id; });
  return Found == std::end(Zones) ? nullptr : Found;
}

std::optional<ZoneNameMatch> matchZoneName(StringRef Text, const JavaZone *Preferred) {
  if (Preferred)
    if (std::optional<ZoneNameMatch> Own = firstMatch(Text, namesOf(*Preferred)))
      return Own;
  static const NameIndex &Index = *new NameIndex;
  return firstMatch(Text, Index.candidatesFor(Text));
}

} // namespace hivec
