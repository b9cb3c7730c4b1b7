#include "Java/Patterns/FixedTimePattern.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

#include <cstring>

namespace hivec {

std::optional<FixedTimePattern> FixedTimePattern::compile(StringRef Pattern,
                                                          StringRef YearLetters) {
  constexpr StringRef Letters = "yMdHmsS";
  constexpr size_t Widths[] = {4, 2, 2, 2, 2, 2, 3};
  FixedTimePattern Result;
  Result.Places.fill(Absent);
  std::string Text;
  while (!Pattern.empty()) {
    char Next = Pattern.front();
    if (Pattern.size() >= 3 && Next == '\'' && llvm::isAlpha(Pattern[1]) && Pattern[2] == '\'' &&
        !Pattern.substr(3).starts_with("'")) {
      Text += Pattern[1];
      Pattern = Pattern.drop_front(3);
    } else if (StringRef("-/:., _").contains(Next) || !llvm::isASCII(Next)) {
      Text += Next;
      Pattern = Pattern.drop_front();
    } else {
      size_t Which = YearLetters.contains(Next) ? size_t(Year) : Letters.find(Next);
      size_t Count = Pattern.size() - Pattern.ltrim(Next).size();
      if (Which == StringRef::npos || Count != Widths[Which] || Result.has(Number(Which)))
        return std::nullopt;
      Result.Places[Which] = Text.size();
      Text.append(Count, '0');
      Pattern = Pattern.drop_front(Count);
    }
    if (Text.size() >= Absent)
      return std::nullopt;
  }
  llvm::copy(Text, Result.Form.begin());
  Result.Length = Text.size();
  Result.IsReadable = Result.has(Year) && Result.has(Month) && Result.has(Day) &&
                      Result.has(Hour) == Result.has(Minute) &&
                      Result.has(Minute) >= Result.has(Second) && !Result.has(Milli);
  return Result;
}

bool FixedTimePattern::format(std::string &Out, Int128 Instant, const TimeZone &Zone) const {
  constexpr int64_t First = daysFromCivil(1901, 1, 1), End = daysFromCivil(2201, 1, 1);
  static constexpr auto Pairs = [] {
    std::array<std::array<char, 2>, 100> Table{};
    for (size_t Value = 0; Value < Table.size(); ++Value)
      Table[Value] = {char('0' + Value / 10), char('0' + Value % 10)};
    return Table;
  }();
  if (Instant < First * NanosPerDay || Instant >= End * NanosPerDay)
    return false;
  // Counted from a day before the first, nothing is negative, and dividing is quicker.
  constexpr int64_t Origin = (First - 1) * SecondsPerDay;
  auto Millis = uint64_t(uint64_t(Instant) - uint64_t(Origin * NanosPerSecond)) / NanosPerMilli;
  uint64_t Seconds = Millis / 1000;
  Seconds += Zone.offsetAt(int64_t(Seconds) + Origin);
  CivilDate Date =
      civilFromDays(int64_t(uint32_t(Seconds / SecondsPerDay)) + First - 1, Calendar::Proleptic);
  auto OfDay = uint32_t(Seconds % SecondsPerDay);

  const size_t Start = Out.size();
  char *Text = Out.append(Form.data(), Form.size()).data() + Start;
  auto Put = [&](size_t Place, uint32_t Value) { std::memcpy(&Text[Place], &Pairs[Value], 2); };
  Put(Places[Year], uint32_t(Date.Year) / 100);
  Put(Places[Year] + 2, uint32_t(Date.Year) % 100);
  Put(Places[Month], Date.Month);
  Put(Places[Day], Date.Day);
  Put(Places[Hour], OfDay / 3600);
  Put(Places[Minute], OfDay / 60 % 60);
  Put(Places[Second], OfDay % 60);
  if (has(Milli)) {
    Text[Places[Milli]] = char('0' + Millis % 1000 / 100);
    Put(Places[Milli] + 1, Millis % 100);
  }
  Out.erase(Start + Length);
  return true;
}

std::optional<WallTime> FixedTimePattern::parse(StringRef Text) const {
  if (!IsReadable || Text.size() != Length)
    return std::nullopt;
  bool Fits = true;
  for (size_t I = 0; I < Length; ++I)
    Fits &= uint8_t(Text.data()[I] - Form[I]) <= (Form[I] == '0' ? 9 : 0);
  if (!Fits)
    return std::nullopt;
  auto PairAt = [&](size_t Place) { return (Text[Place] - '0') * 10 + Text[Place + 1] - '0'; };
  auto ValueOf = [&](Number Which) { return has(Which) ? PairAt(Places[Which]) : 0; };
  int Years = ValueOf(Year) * 100 + PairAt(Places[Year] + 2), Months = ValueOf(Month),
      Days = ValueOf(Day), Hours = ValueOf(Hour), Minutes = ValueOf(Minute),
      Seconds = ValueOf(Second);
  if (Years < 1600 || Months < 1 || Months > 12 || Days < 1 || Days > daysInMonth(Years, Months) ||
      Hours > 23 || Minutes > 59 || Seconds > 59)
    return std::nullopt;
  return WallTime{daysFromCivil(Years, Months, Days),
                  ((Hours * 60 + Minutes) * 60 + Seconds) * NanosPerSecond};
}

} // namespace hivec
