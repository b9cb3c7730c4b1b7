#include "Java/DateTime.h"

#include <algorithm>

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

WallTime WallTime::split(Int128 Wall) {
  int64_t Days = divideNanos(Wall, NanosPerDay);
  return {Days, int64_t(Wall - Int128(Days) * NanosPerDay)};
}

/// The Gregorian calendar repeats every 400 years, so an early date can be worked out in a later
/// era.
constexpr int64_t DaysPerEra = 146'097;

int64_t daysFromProleptic(int64_t Days) {
  if (Days >= FirstGregorianDay)
    return Days;
  int64_t Eras = (FirstGregorianDay - Days) / DaysPerEra + 1;
  CivilDate Date = civilFromDays(Days + Eras * DaysPerEra);
  Date.Year -= Eras * 400;
  if (Date.Year == 1582 && Date.Month == 10 && Date.Day > 4)
    return FirstGregorianDay;
  return daysFromCivil(Date.Year, Date.Month, Date.Day);
}

int64_t daysToProleptic(int64_t Days) {
  if (Days >= FirstGregorianDay)
    return Days;
  CivilDate Date = civilFromDays(Days);
  int64_t Eras = (1583 - Date.Year) / 400 + 1;
  return daysFromCivil(Date.Year + Eras * 400, Date.Month, Date.Day) - Eras * DaysPerEra;
}

} // namespace hivec
