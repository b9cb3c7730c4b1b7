#include "Vector/DateTime.h"

#include <chrono>
#include <cstdlib>
#include <filesystem>
#include <map>
#include <mutex>
#include <optional>

namespace chrono = std::chrono;

namespace hivec {

int daysInMonth(int64_t Year, int Month) {
  if (Month == 2)
    return Year % 4 == 0 && (Year < 1582 || Year % 100 != 0 || Year % 400 == 0) ? 29 : 28;
  return Month == 4 || Month == 6 || Month == 9 || Month == 11 ? 30 : 31;
}

int64_t addMonths(int64_t Days, int64_t Months) {
  CivilDate From = civilFromDays(Days);
  int64_t Total = From.Year * 12 + From.Month - 1 + Months, Year = floorDiv(Total, 12);
  int Month = int(floorMod(Total, 12)) + 1;
  return daysFromCivil(Year, Month, std::min(From.Day, daysInMonth(Year, Month)));
}

/// Dividing 64 bits is many times faster, and covers the years 1678 to 2261.
static int64_t divideNanos(Int128 Nanos, int64_t Unit) {
  return Nanos == int64_t(Nanos) ? floorDiv(int64_t(Nanos), Unit) : int64_t(floorDiv(Nanos, Unit));
}

WallTime WallTime::split(Int128 Wall) {
  int64_t Days = divideNanos(Wall, NanosPerDay);
  return {Days, int64_t(Wall - Int128(Days) * NanosPerDay)};
}

// Java's zone rules start in 1900, and std::chrono's years end at 32767.
constexpr int64_t FirstRuledSecond = daysFromCivil(1900, 1, 1) * SecondsPerDay;
constexpr int64_t LastRuledSecond = daysFromCivil(10000, 1, 1) * SecondsPerDay;

static chrono::sys_info infoAt(const void *Rules, int64_t Seconds) {
  return static_cast<const chrono::time_zone *>(Rules)->get_info(
      chrono::sys_seconds(chrono::seconds(Seconds)));
}

static bool isRuled(int64_t Seconds) {
  return Seconds >= FirstRuledSecond && Seconds < LastRuledSecond;
}

int32_t TimeZone::lookUp(int64_t Seconds) const {
  if (!isRuled(Seconds))
    return FixedOffset;
  struct Period {
    const void *Rules;
    int64_t Begin, End;
    int32_t Offset;
  };
  // Slots are about 48 days wide, so a column that spans decades still hits.
  thread_local Period Cache[512];
  Period &Slot = Cache[(uint64_t(Seconds >> 22) + (uintptr_t(Rules) >> 4)) % std::size(Cache)];
  if (Slot.Rules != Rules || Seconds < Slot.Begin || Seconds >= Slot.End) {
    chrono::sys_info Info = infoAt(Rules, Seconds);
    Slot = {Rules, Info.begin.time_since_epoch().count(), Info.end.time_since_epoch().count(),
            int32_t(Info.offset.count())};
  }
  return Slot.Offset;
}

/// A winter's day in the north, and one in the south, under today's rules.
constexpr int64_t January = daysFromCivil(2025, 1, 15) * SecondsPerDay;
constexpr int64_t July = daysFromCivil(2025, 7, 15) * SecondsPerDay;

static chrono::sys_info standardTime(const void *Rules) {
  chrono::sys_info North = infoAt(Rules, January), South = infoAt(Rules, July);
  return North.offset <= South.offset ? North : South;
}

std::string TimeZone::abbreviationAt(int64_t Seconds) const {
  if (!Rules)
    return Name;
  return (isRuled(Seconds) ? infoAt(Rules, Seconds) : standardTime(Rules)).abbrev;
}

Int128 TimeZone::toWall(Int128 Instant) const {
  int32_t Offset = Rules ? lookUp(divideNanos(Instant, NanosPerSecond)) : FixedOffset;
  return Instant + Offset * NanosPerSecond;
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

/// The database's name for one of Java's three-letter ones.
static StringRef expandShortName(StringRef Name) {
  static constexpr std::pair<StringRef, StringRef> ShortNames[] = {
      {"ACT", "Australia/Darwin"},     {"AET", "Australia/Sydney"},
      {"AGT", "America/Buenos_Aires"}, {"ART", "Africa/Cairo"},
      {"AST", "America/Anchorage"},    {"BET", "America/Sao_Paulo"},
      {"BST", "Asia/Dhaka"},           {"CAT", "Africa/Harare"},
      {"CNT", "America/St_Johns"},     {"CST", "America/Chicago"},
      {"CTT", "Asia/Shanghai"},        {"EAT", "Africa/Addis_Ababa"},
      {"ECT", "Europe/Paris"},         {"IET", "America/Indiana/Indianapolis"},
      {"IST", "Asia/Kolkata"},         {"JST", "Asia/Tokyo"},
      {"MIT", "Pacific/Apia"},         {"NET", "Asia/Yerevan"},
      {"NST", "Pacific/Auckland"},     {"PLT", "Asia/Karachi"},
      {"PNT", "America/Phoenix"},      {"PRT", "America/Puerto_Rico"},
      {"PST", "America/Los_Angeles"},  {"SST", "Pacific/Guadalcanal"},
      {"VST", "Asia/Ho_Chi_Minh"}};
  for (auto [Short, Long] : ShortNames)
    if (Name == Short)
      return Long;
  return Name;
}

static std::optional<TimeZone> loadZone(StringRef Name) {
  if (Name == "GMT")
    return TimeZone("GMT", 0, nullptr);
  if (std::optional<int32_t> Offset = parseCustomOffset(Name)) {
    int Minutes = std::abs(*Offset) / 60;
    return TimeZone(fmt::format("GMT{}{:02}:{:02}", Name[3], Minutes / 60, Minutes % 60), *Offset,
                    nullptr);
  }
  try {
    const chrono::time_zone *Rules = chrono::locate_zone(expandShortName(Name));
    return TimeZone(Name.str(), int32_t(standardTime(Rules).offset.count()), Rules);
  } catch (const std::runtime_error &) {
    return std::nullopt;
  }
}

const TimeZone &TimeZone::utc() {
  static const TimeZone Zone("UTC", 0, nullptr);
  return Zone;
}

const TimeZone *TimeZone::find(StringRef Name) {
  if (Name == "UTC" || Name == "Etc/UTC")
    return &utc();
  static std::mutex Mutex;
  static auto &Zones = *new std::map<std::string, TimeZone, std::less<>>;
  std::lock_guard Lock(Mutex);
  if (auto It = Zones.find(std::string_view(Name)); It != Zones.end())
    return &It->second;
  std::optional<TimeZone> Zone = loadZone(Name);
  return Zone ? &Zones.emplace(Name.str(), *Zone).first->second : nullptr;
}

static std::string localZoneName() {
  std::error_code Ignored;
  const char *Variable = std::getenv("TZ");
  std::string Setting =
      Variable ? Variable : std::filesystem::read_symlink("/etc/localtime", Ignored).string();
  StringRef Name = StringRef(Setting).ltrim(':');
  return (Name.contains("zoneinfo/") ? Name.split("zoneinfo/").second : Name).str();
}

const TimeZone &TimeZone::local() {
  static const TimeZone &Zone = []() -> const TimeZone & {
    std::string Name = localZoneName();
    const TimeZone *Found = Name.empty() ? nullptr : find(Name);
    return Found ? *Found : utc();
  }();
  return Zone;
}

} // namespace hivec
