#include "Java/Zones/ZoneRules.h"

#include "Java/DateTime.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Endian.h>

#include <chrono>
#include <optional>
#include <vector>

namespace chrono = std::chrono;

namespace hivec {
namespace {

constexpr int32_t SecondsPerHour = 3600;

class DatabaseRules final : public ZoneRules {
public:
  explicit DatabaseRules(const chrono::time_zone &Zone) : Zone(Zone) {}

  ZonePeriod periodAt(int64_t Seconds) const override {
    chrono::sys_info Info = Zone.get_info(chrono::sys_seconds(chrono::seconds(Seconds)));
    return {Info.begin.time_since_epoch().count(), Info.end.time_since_epoch().count(),
            int32_t(Info.offset.count()), int32_t(chrono::seconds(Info.save).count()),
            std::move(Info.abbrev)};
  }

private:
  const chrono::time_zone &Zone;
};

/// The moment at which the clocks change each year, by the time that they show until then.
struct YearlyChange {
  enum Form : uint8_t {
    WeekdayOfMonth,    ///< Mm.w.d, where week 5 is the last and day 0 is Sunday.
    DayWithoutLeapDay, ///< Jn, from 1.
    DayOfYear,         ///< n, from 0.
  };

  Form Kind = WeekdayOfMonth;
  int Month = 0, Week = 0, Day = 0;
  int32_t Time = 2 * SecondsPerHour;

  int64_t wallSecondsIn(int64_t Year) const { return dayIn(Year) * SecondsPerDay + Time; }

  int64_t dayIn(int64_t Year) const {
    constexpr int DaysBeforeMarch = 59;
    if (Kind == DayOfYear)
      return daysFromCivil(Year, 1, 1) + Day;
    if (Kind == DayWithoutLeapDay)
      return Day > DaysBeforeMarch ? daysFromCivil(Year, 3, Day - DaysBeforeMarch)
                                   : daysFromCivil(Year, 1, Day);
    int64_t First = daysFromCivil(Year, Month, 1);
    int64_t Into = floorMod(Day - 1 - weekdayOf(First), 7) + int64_t(7) * (Week - 1);
    return First + (Into < daysInMonth(Year, Month) ? Into : Into - 7);
  }
};

struct PosixRules final : ZoneRules {
  ZonePeriod Standard;
  std::optional<ZonePeriod> Daylight;
  /// Without rules of its own, daylight time follows those of the United States.
  YearlyChange Start{.Month = 3, .Week = 2}, Stop{.Month = 11, .Week = 1};

  ZonePeriod periodAt(int64_t Seconds) const override {
    if (!Daylight)
      return Standard;
    // A change may be set for days before or after its date, and so cross into another year.
    using Change = std::pair<int64_t, const ZonePeriod *>;
    SmallVector<Change, 10> Changes;
    int64_t Year = civilFromDays(floorDiv(Seconds, SecondsPerDay)).Year;
    for (int64_t Near = Year - 2; Near <= Year + 2; ++Near) {
      Changes.emplace_back(Start.wallSecondsIn(Near) - Standard.Offset, &*Daylight);
      Changes.emplace_back(Stop.wallSecondsIn(Near) - Daylight->Offset, &Standard);
    }
    llvm::stable_sort(Changes, llvm::less_first());
    const Change *Next = std::ranges::upper_bound(Changes, Seconds, {}, &Change::first);
    ZonePeriod Result = *Next[-1].second;
    Result.Begin = Next[-1].first;
    Result.End = Next->first;
    return Result;
  }
};

class PosixParser {
public:
  explicit PosixParser(StringRef Text) : Rest(Text) {}

  bool parse(PosixRules &Out) {
    if (!readName(Out.Standard) || !readOffset(Out.Standard))
      return false;
    if (Rest.empty())
      return true;
    ZonePeriod &Daylight = Out.Daylight.emplace();
    Daylight.Offset = Out.Standard.Offset + SecondsPerHour;
    if (!readName(Daylight) || (!Rest.empty() && Rest.front() != ',' && !readOffset(Daylight)))
      return false;
    Daylight.Saving = Daylight.Offset - Out.Standard.Offset;
    return Rest.empty() || (readChange(Out.Start) && readChange(Out.Stop) && Rest.empty());
  }

private:
  bool readName(ZonePeriod &Out) {
    bool Quoted = Rest.consume_front("<");
    Out.Abbreviation = Rest.take_while([&](char C) {
      return llvm::isAlpha(C) || (Quoted && (llvm::isDigit(C) || C == '+' || C == '-'));
    });
    Rest = Rest.drop_front(Out.Abbreviation.size());
    return Out.Abbreviation.size() >= 3 && (!Quoted || Rest.consume_front(">"));
  }

  bool readNumber(unsigned Least, unsigned Most, int &Out) {
    unsigned Value = 0;
    if (Rest.consumeInteger(10, Value) || Value < Least || Value > Most)
      return false;
    Out = int(Value);
    return true;
  }

  /// [+-]h[:m[:s]]
  bool readTime(unsigned MostHours, int32_t &Out) {
    bool Negative = !Rest.consume_front("+") && Rest.consume_front("-");
    int Hours = 0, Minutes = 0, Seconds = 0;
    if (!readNumber(0, MostHours, Hours) ||
        (Rest.consume_front(":") && !readNumber(0, 59, Minutes)) ||
        (Rest.consume_front(":") && !readNumber(0, 59, Seconds)))
      return false;
    Out = (Hours * SecondsPerHour + Minutes * 60 + Seconds) * (Negative ? -1 : 1);
    return true;
  }

  /// POSIX counts westwards.
  bool readOffset(ZonePeriod &Out) {
    bool Valid = readTime(24, Out.Offset);
    Out.Offset = -Out.Offset;
    return Valid;
  }

  bool readDate(YearlyChange &Out) {
    if (Rest.consume_front("M"))
      return readNumber(1, 12, Out.Month) && Rest.consume_front(".") &&
             readNumber(1, 5, Out.Week) && Rest.consume_front(".") && readNumber(0, 6, Out.Day);
    bool SkipsLeapDay = Rest.consume_front("J");
    Out.Kind = SkipsLeapDay ? YearlyChange::DayWithoutLeapDay : YearlyChange::DayOfYear;
    return readNumber(SkipsLeapDay, 365, Out.Day);
  }

  bool readChange(YearlyChange &Out) {
    return Rest.consume_front(",") && readDate(Out) &&
           (!Rest.consume_front("/") || readTime(167, Out.Time));
  }

  StringRef Rest;
};

/// A list of periods, and a rule for the time after the last change.
struct ListedRules final : ZoneRules {
  std::vector<ZonePeriod> Periods;
  std::unique_ptr<ZoneRules> Later;

  ZonePeriod periodAt(int64_t Seconds) const override {
    auto Next = std::ranges::upper_bound(Periods, Seconds, {}, &ZonePeriod::Begin);
    if (Next != Periods.end() || !Later)
      return Next[-1];
    ZonePeriod Result = Later->periodAt(Seconds);
    Result.Begin = std::max(Result.Begin, Periods.back().Begin);
    return Result;
  }
};

/// A header and its data. From version 2 on a file has two, and the second has 64-bit times.
struct TzifBlock {
  static constexpr size_t HeaderSize = 44, TypeSize = 6;

  bool HasSuccessor;
  size_t TimeSize;
  StringRef Times, TypeIndexes, Types, Abbreviations;

  static std::optional<TzifBlock> take(StringRef &Bytes, size_t TimeSize) {
    if (Bytes.size() < HeaderSize || !Bytes.starts_with("TZif"))
      return std::nullopt;
    const char *Counts = Bytes.data() + 20;
    auto NextCount = [&] {
      return uint64_t(llvm::support::endian::readNext<uint32_t, llvm::endianness::big>(Counts));
    };
    uint64_t UniversalFlags = NextCount(), StandardFlags = NextCount(), Leaps = NextCount();
    uint64_t Changes = NextCount(), Types = NextCount(), Letters = NextCount();
    bool HasSuccessor = Bytes[4] != 0, Fits = true;
    auto Take = [&](uint64_t Size) {
      Fits &= Size <= Bytes.size();
      return std::exchange(Bytes, Bytes.substr(Size)).take_front(Size);
    };
    Take(HeaderSize);
    TzifBlock Block{HasSuccessor,           TimeSize,     Take(Changes * TimeSize), Take(Changes),
                    Take(Types * TypeSize), Take(Letters)};
    Take(Leaps * (TimeSize + 4) + StandardFlags + UniversalFlags);
    return Fits ? std::optional(Block) : std::nullopt;
  }

  int64_t timeOf(size_t Change) const {
    const char *At = Times.data() + Change * TimeSize;
    return TimeSize == 4 ? int32_t(llvm::support::endian::read32be(At))
                         : int64_t(llvm::support::endian::read64be(At));
  }

  /// False when the period makes no sense.
  bool appendPeriod(size_t TypeIndex, int64_t Begin, std::vector<ZonePeriod> &Out) const {
    constexpr int32_t MostOffset = 26 * SecondsPerHour;
    StringRef Entry = Types.substr(TypeIndex * TypeSize, TypeSize);
    if (Entry.empty() || (!Out.empty() && Begin < Out.back().Begin))
      return false;
    ZonePeriod Next{.Begin = Begin,
                    .Offset = int32_t(llvm::support::endian::read32be(Entry.data()))};
    if (Next.Offset < -MostOffset || Next.Offset > MostOffset)
      return false;
    Next.Abbreviation = Abbreviations.substr(uint8_t(Entry[5])).split('\0').first;
    if (!Out.empty()) {
      Out.back().End = Begin;
      // The file says only whether it is daylight time.
      int32_t Gain = Next.Offset - (Out.back().Offset - Out.back().Saving);
      if (Entry[4] != 0)
        Next.Saving = Gain ? Gain : SecondsPerHour;
    }
    Out.push_back(std::move(Next));
    return true;
  }
};

} // namespace

std::unique_ptr<ZoneRules> ZoneRules::fromDatabase(StringRef Name) try {
  return std::make_unique<DatabaseRules>(*chrono::locate_zone(Name));
} catch (const std::runtime_error &) {
  return nullptr;
}

std::unique_ptr<ZoneRules> ZoneRules::fromPosix(StringRef Text) {
  auto Rules = std::make_unique<PosixRules>();
  return PosixParser(Text).parse(*Rules) ? std::move(Rules) : nullptr;
}

std::unique_ptr<ZoneRules> ZoneRules::fromTzif(StringRef Bytes) {
  std::optional<TzifBlock> Block = TzifBlock::take(Bytes, 4);
  bool HasFooter = Block && Block->HasSuccessor;
  if (HasFooter)
    Block = TzifBlock::take(Bytes, 8);
  auto Rules = std::make_unique<ListedRules>();
  if (!Block || !Block->appendPeriod(0, INT64_MIN, Rules->Periods))
    return nullptr;
  for (auto [Change, TypeIndex] : llvm::enumerate(Block->TypeIndexes))
    if (!Block->appendPeriod(uint8_t(TypeIndex), Block->timeOf(Change), Rules->Periods))
      return nullptr;
  if (!HasFooter)
    return Rules;
  if (!Bytes.consume_front("\n") || !Bytes.consume_back("\n"))
    return nullptr;
  Rules->Later = fromPosix(Bytes);
  return Rules->Later || Bytes.empty() ? std::move(Rules) : nullptr;
}

} // namespace hivec
