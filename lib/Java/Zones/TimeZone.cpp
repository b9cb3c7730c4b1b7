// Finds time zones by Java's ids and by what the machine says, and applies their rules as Java
// does.
#include "Basic/Error.h"
#include "Java/DateTime.h"
#include "Java/Zones/ZoneNames.h"
#include "Java/Zones/ZoneRules.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/MemoryBuffer.h>

#include <cstdlib>
#include <filesystem>
#include <map>
#include <mutex>
#include <optional>

namespace hivec {

// Java's zone rules start in 1900, and std::chrono's years end at 32767.
constexpr int64_t FirstRuledSecond = daysFromCivil(1900, 1, 1) * SecondsPerDay;
constexpr int64_t LastRuledSecond = daysFromCivil(10000, 1, 1) * SecondsPerDay;

static bool isRuled(int64_t Seconds) {
  return Seconds >= FirstRuledSecond && Seconds < LastRuledSecond;
}

struct Seasons {
  ZonePeriod Winter, Summer;
};

/// Under today's rules, be it in the north or in the south.
static Seasons seasonsOf(const ZoneRules &Rules) {
  ZonePeriod January = Rules.periodAt(daysFromCivil(2025, 1, 15) * SecondsPerDay);
  ZonePeriod July = Rules.periodAt(daysFromCivil(2025, 7, 15) * SecondsPerDay);
  return January.Offset <= July.Offset ? Seasons{January, July} : Seasons{July, January};
}

/// Ireland's law makes the winter the exception, with a negative saving. To Java it is the summer.
static int32_t savingIn(const ZoneRules &Rules, const ZonePeriod &Period) {
  constexpr int64_t Year = 366 * SecondsPerDay;
  if (Period.Saving != 0 || !isRuled(Period.End) || Period.Begin < Period.End - Year)
    return std::max(Period.Saving, 0);
  return std::max(-Rules.periodAt(Period.End).Saving, 0);
}

static std::string customId(int32_t Offset) {
  int Minutes = std::abs(Offset) / 60;
  return fmt::format("GMT{}{:02}:{:02}", Offset < 0 ? '-' : '+', Minutes / 60, Minutes % 60);
}

TimeZone::TimeZone(std::string Name, int32_t Offset, const JavaZone *Names)
    : Name(std::move(Name)), FixedOffset(Offset), Names(Names) {}

TimeZone::TimeZone(std::string Name, const ZoneRules &Rules, const JavaZone *Names)
    : Name(std::move(Name)), FixedOffset(seasonsOf(Rules).Winter.Offset), Rules(&Rules),
      Names(Names) {}

struct TimeZone::Period {
  const ZoneRules *Rules;
  int64_t Begin, End;
  int32_t Offset, Saving;
};

const TimeZone::Period &TimeZone::periodAt(int64_t Seconds) const {
  // Slots are about 48 days wide, so a column that spans decades still hits.
  thread_local Period Cache[512];
  Period &Slot = Cache[(uint64_t(Seconds >> 22) + (uintptr_t(Rules) >> 4)) % std::size(Cache)];
  if (Slot.Rules != Rules || Seconds < Slot.Begin || Seconds >= Slot.End) {
    ZonePeriod Found = Rules->periodAt(Seconds);
    Slot = {Rules, Found.Begin, Found.End, Found.Offset, savingIn(*Rules, Found)};
  }
  return Slot;
}

int32_t TimeZone::lookUp(int64_t Seconds) const {
  return isRuled(Seconds) ? periodAt(Seconds).Offset : FixedOffset;
}

int32_t TimeZone::savingAt(int64_t Seconds) const {
  return Rules && isRuled(Seconds) ? periodAt(Seconds).Saving : 0;
}

std::string TimeZone::idAt(int64_t Seconds) const {
  return Name.empty() ? customId(offsetAt(Seconds)) : Name;
}

Int128 TimeZone::toWall(Int128 Instant) const {
  int32_t Offset = Rules ? lookUp(divideNanos(Instant, NanosPerSecond)) : FixedOffset;
  return Instant + Offset * NanosPerSecond;
}

Int128 TimeZone::toMeanWall(Int128 Instant) const {
  constexpr int64_t BeforeAnyChange = daysFromCivil(1700, 1, 1) * SecondsPerDay;
  if (!Rules || Instant >= Int128(FirstRuledSecond) * NanosPerSecond)
    return toWall(Instant);
  const Period &Found = periodAt(std::max(divideNanos(Instant, NanosPerSecond), BeforeAnyChange));
  return Instant + (Found.Offset - Found.Saving) * NanosPerSecond;
}

Int128 TimeZone::toInstant(Int128 Wall) const {
  int32_t Offset = FixedOffset;
  if (Rules) {
    int64_t Seconds = divideNanos(Wall, NanosPerSecond);
    Offset = lookUp(Seconds + SecondsPerDay);
    if (lookUp(Seconds - Offset) != Offset)
      Offset = lookUp(Seconds - SecondsPerDay);
  }
  return Wall - Offset * NanosPerSecond;
}

Int128 TimeZone::fromMeanWall(Int128 Wall) const {
  if (!Rules)
    return toInstant(Wall);
  auto OffsetAt = [this](Int128 Instant) { return toMeanWall(Instant) - Instant; };
  Int128 Before = OffsetAt(Wall - NanosPerDay), After = OffsetAt(Wall + NanosPerDay);
  bool IsAfter =
      Before != After && OffsetAt(Wall - Before) != Before && OffsetAt(Wall - After) == After;
  return Wall - (IsAfter ? After : Before);
}

/// "GMT+8", "GMT-0330" or "GMT-03:30", in seconds.
static std::optional<int32_t> parseCustomOffset(StringRef Name) {
  bool Negative = Name.consume_front("GMT-");
  if (!Negative && !Name.consume_front("GMT+"))
    return std::nullopt;
  auto [HourText, MinuteText] = Name.split(':');
  if (!Name.contains(':') && Name.size() > 2) {
    HourText = Name.drop_back(2);
    MinuteText = Name.take_back(2);
  }
  unsigned Hours = 0, Minutes = 0;
  if (HourText.getAsInteger(10, Hours) || Hours > 23 ||
      (!MinuteText.empty() && (MinuteText.getAsInteger(10, Minutes) || Minutes > 59)))
    return std::nullopt;
  return int32_t(Hours * 3600 + Minutes * 60) * (Negative ? -1 : 1);
}

static std::optional<TimeZone> loadZone(StringRef Name) {
  if (std::optional<int32_t> Offset = parseCustomOffset(Name))
    return TimeZone(customId(*Offset), *Offset, nullptr);
  const JavaZone *Known = findJavaZone(Name);
  // The database may be newer than the table.
  StringRef Source = Known ? Known->Rules : Name;
  if (Known && Source.empty())
    return TimeZone(Name.str(), Known->StandardOffset, Known);
  std::unique_ptr<ZoneRules> Rules = Known && Source.contains(',')
                                         ? ZoneRules::fromPosix(Source)
                                         : ZoneRules::fromDatabase(Source);
  if (!Rules)
    return std::nullopt;
  return TimeZone(Name.str(), *Rules.release(), Known);
}

const TimeZone &TimeZone::utc() {
  static const TimeZone Zone("UTC", 0, findJavaZone("UTC"));
  return Zone;
}

const TimeZone *TimeZone::find(StringRef Name) {
  if (Name == "UTC" || Name == "Etc/UTC")
    return &utc();
  using ZoneMap = std::map<std::string, TimeZone, std::less<>>;
  // Rows tend to name the same zone, and threads would queue for the lock.
  thread_local const ZoneMap::value_type *Latest = nullptr;
  if (Latest && Latest->first == Name)
    return &Latest->second;

  static std::mutex Mutex;
  static auto &Zones = *new ZoneMap;
  std::lock_guard Lock(Mutex);
  auto Found = Zones.find(std::string_view(Name));
  if (Found == Zones.end()) {
    std::optional<TimeZone> Zone = loadZone(Name);
    if (!Zone)
      return nullptr;
    Found = Zones.emplace(Name.str(), *Zone).first;
  }
  Latest = &*Found;
  return &Found->second;
}

/// ZoneOffset's forms, in seconds: +h, +hh, +hh:mm, +hhmm, +hh:mm:ss and +hhmmss.
static std::optional<int32_t> parseZoneOffset(StringRef Text) {
  bool Negative = Text.consume_front("-");
  if (!Negative && !Text.consume_front("+"))
    return std::nullopt;
  size_t Width = Text.size() == 1 ? 1 : 2;
  StringRef Separator = Text.contains(':') ? ":" : "";
  int32_t Seconds = 0;
  for (int32_t Unit : {3600, 60, 1}) {
    unsigned Count = 0;
    if ((Unit != 3600 && !Text.consume_front(Separator)) || Text.size() < Width ||
        Text.take_front(Width).getAsInteger(10, Count) || Count > 59)
      return std::nullopt;
    Seconds += int32_t(Count) * Unit;
    if (Text = Text.drop_front(Width); Text.empty())
      return Seconds > 18 * 3600 ? std::nullopt : std::optional(Negative ? -Seconds : Seconds);
  }
  return std::nullopt;
}

static const TimeZone &fixedZone(StringRef Prefix, int32_t Offset) {
  std::string Id = Prefix.str();
  if (Offset != 0)
    Id += customId(Offset).substr(3) +
          (Offset % 60 ? fmt::format(":{:02}", std::abs(Offset) % 60) : "");
  else if (Id.empty())
    Id = "Z";
  static std::mutex Mutex;
  static auto &Zones = *new std::map<std::string, TimeZone>;
  std::lock_guard Lock(Mutex);
  return Zones.try_emplace(Id, Id, Offset, Offset ? nullptr : findJavaZone(Id)).first->second;
}

const TimeZone *TimeZone::ofId(StringRef Id) {
  if (Id == "Z" || Id == "UT")
    return &fixedZone(Id, 0);
  for (StringRef Prefix : {"", "UTC", "GMT", "UT"})
    if (Id.starts_with(Prefix) && StringRef("+-").contains(Id.substr(Prefix.size(), 1)) &&
        Id.size() > Prefix.size()) {
      std::optional<int32_t> Offset = parseZoneOffset(Id.drop_front(Prefix.size()));
      return Offset ? &fixedZone(Prefix, *Offset) : nullptr;
    }
  // The other ids of three letters are java.util's alone.
  constexpr StringRef ShortRegions[] = {"CET", "EET", "GMT", "MET", "PRC",
                                        "ROK", "UCT", "UTC", "WET"};
  return Id.size() != 3 || llvm::is_contained(ShortRegions, Id) ? find(Id) : nullptr;
}

/// A zone that has rules but no id. It borrows the names of one whose seasons are called the same.
static const TimeZone *anonymousZone(std::unique_ptr<ZoneRules> Rules) {
  if (!Rules)
    return nullptr;
  auto [Winter, Summer] = seasonsOf(*Rules);
  if (Winter.Begin == INT64_MIN && Winter.End == INT64_MAX)
    return Winter.Offset ? new TimeZone(customId(Winter.Offset), Winter.Offset, nullptr)
                         : &TimeZone::utc();
  const JavaZone *Alike = llvm::find_if(javaZones(), [&](const JavaZone &Zone) {
    return Zone.StandardOffset == Winter.Offset && Winter.Abbreviation == Zone.Standard.Short &&
           (Summer.Offset == Winter.Offset || Summer.Abbreviation == Zone.Daylight.Short) &&
           Zone.Rules[0] != '\0';
  });
  return new TimeZone("", *Rules.release(), Alike == javaZones().end() ? nullptr : Alike);
}

/// By the name that the file has, or that it links to, in a zone database; else by its content.
static const TimeZone *zoneOfFile(const std::filesystem::path &Path) {
  std::error_code Ignored;
  for (const std::string &Spelling :
       {Path.string(), std::filesystem::read_symlink(Path, Ignored).string(),
        std::filesystem::canonical(Path, Ignored).string()})
    if (StringRef Id = StringRef(Spelling).rsplit("zoneinfo/").second; !Id.empty())
      if (const TimeZone *Named = TimeZone::find(Id))
        return Named;
  if (!std::filesystem::is_regular_file(Path, Ignored))
    return nullptr;
  auto Content = llvm::MemoryBuffer::getFile(Path.string());
  return Content ? anonymousZone(ZoneRules::fromTzif((*Content)->getBuffer())) : nullptr;
}

static const TimeZone *zoneOfVariable(StringRef Setting) {
  if (Setting.empty())
    return &TimeZone::utc();
  if (Setting.starts_with("/"))
    return zoneOfFile(Setting.str());
  Setting.consume_front("posix/");
  // Where Java and POSIX both have a meaning, as for GMT+8, Hive goes by Java's.
  if (!findJavaZone(Setting) && !parseCustomOffset(Setting))
    if (const TimeZone *Ruled = anonymousZone(ZoneRules::fromPosix(Setting)))
      return Ruled;
  if (const TimeZone *Named = TimeZone::find(Setting))
    return Named;
  const char *Directory = std::getenv("TZDIR");
  return zoneOfFile(std::filesystem::path(Directory ? Directory : "/usr/share/zoneinfo") /
                    Setting.str());
}

static const TimeZone &loadLocalZone() {
  constexpr const char *MachineFile = "/etc/localtime";
  const char *Variable = std::getenv("TZ");
  StringRef Setting = Variable ? StringRef(Variable).ltrim(':') : MachineFile;
  if (const TimeZone *Zone = zoneOfVariable(Setting))
    return *Zone;
  // A machine without the file keeps UTC.
  if (std::error_code Ignored;
      Setting == MachineFile && !std::filesystem::exists(MachineFile, Ignored))
    return TimeZone::utc();
  throw Error(ErrorMsg::INVALID_SETTING, {},
              Variable ? fmt::format("TZ is '{}', which is no time zone", Variable)
                       : fmt::format("{} does not hold a time zone", MachineFile))
      .note(
          "set TZ to a name such as Asia/Tokyo, a rule such as JST-9, or the path of a zone file");
}

const TimeZone &TimeZone::ofProcess() {
  static const TimeZone &Zone = loadLocalZone();
  return Zone;
}

} // namespace hivec
