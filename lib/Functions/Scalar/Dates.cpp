// The parts of a date, and arithmetic on days and months.
#include "Functions/Binding.h"
#include "Functions/Family.h"
#include "Functions/Kernel.h"
#include "Functions/Scalar/DateArguments.h"
#include "Functions/Scalar/Rounding.h"
#include "Java/Patterns/DatePattern.h"
#include "Vector/Text.h"
#include "Vector/TimeText.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

#include <cmath>

namespace hivec {
namespace {

std::optional<int64_t> leadingDate(StringRef Text, Conventions Rules) {
  if (int64_t Days = 0; Rules.has(Feature::JavaTimeText))
    return parseDate(Text, Days, Rules) ? std::optional(Days) : std::nullopt;
  constexpr size_t UsualLength = 10;
  bool MoreDigits = Text.size() > UsualLength && llvm::isDigit(Text[UsualLength]);
  if (int64_t Days; !MoreDigits && parseDate(Text.take_front(UsualLength), Days, Rules))
    return Days;
  static const DatePattern Pattern = *DatePattern::compile("yyyy-MM-dd");
  if (std::optional<DatePattern::Parsed> Time = Pattern.parse(Text, Rules.zone()))
    return WallTime::split(Time->Wall).Days;
  return std::nullopt;
}

std::optional<Int128> leadingTimestamp(StringRef Text, Conventions Rules) {
  if (Int128 Timestamp = 0; Rules.has(Feature::JavaTimeText))
    return castTextToTimestamp(Text, Timestamp, Rules) ? std::optional(Timestamp) : std::nullopt;
  if (Int128 Timestamp; parseTimestamp(Text, Timestamp, Rules))
    return Timestamp;
  if (std::optional<int64_t> Days = leadingDate(Text, Rules))
    return Rules.dateToTimestamp(*Days);
  return std::nullopt;
}

/// Runs one kernel on some of the arguments, and another on the outcome.
class ChainedKernel final : public ScalarKernel {
public:
  ChainedKernel(const ScalarKernel &First, ArrayRef<size_t> Indexes, const ScalarKernel &Second)
      : First(First.clone()), Second(Second.clone()), Indexes(Indexes) {}

  std::unique_ptr<ScalarKernel> clone() const override {
    return std::make_unique<ChainedKernel>(*First, Indexes, *Second);
  }
  VectorPtr run(ArrayRef<VectorPtr> Args, size_t Rows) override {
    SmallVector<VectorPtr, 3> Converted(Args);
    for (size_t I : Indexes)
      Converted[I] = First->run(Args[I], Rows);
    return Second->run(Converted, Rows);
  }

private:
  std::unique_ptr<ScalarKernel> First, Second;
  SmallVector<size_t, 2> Indexes;
};

std::string spellDate(int64_t Days, Conventions Rules) {
  std::string Text;
  printDate(Text, Days, Rules);
  return Text;
}

template <typename F> BoundScalar bindDatePart(CallSite &Call, F Part) {
  checkArity(Call, 1, 1, ErrorMsg::INVALID_ARGUMENT);
  if (Call.rules().has(Feature::JavaTimeText))
    return readingDates(Call, {0}, Type::date(), lift(Type::int32(), Part));
  // Hive 2 turns a number into text here, which then is no date.
  if (Call.Args[0].Ty->isNumeric())
    convertArgument(Call, 0, Type::string());
  return readingDates(Call, {0}, Type::date(), lift(Type::int32(), Part),
                      ErrorMsg::INVALID_ARGUMENT);
}

bool takesOne(const CallSite &Call, TypeKind Kind) {
  return Call.Args.size() == 1 && Call.Args[0].Ty->is(Kind);
}

BoundScalar bindYear(CallSite &Call) {
  if (takesOne(Call, TypeKind::IntervalYearMonth))
    return lift(Type::int32(), [](int64_t Months) { return Months / 12; });
  return bindDatePart(Call, [By = Call.rules().calendar()](int64_t Days) {
    int64_t Year = civilFromDays(Days, By).Year;
    return Year > 0 ? Year : 1 - Year;
  });
}

BoundScalar bindMonth(CallSite &Call) {
  if (takesOne(Call, TypeKind::IntervalYearMonth))
    return lift(Type::int32(), [](int64_t Months) { return Months % 12; });
  return bindDatePart(
      Call, [By = Call.rules().calendar()](int64_t Days) { return civilFromDays(Days, By).Month; });
}

BoundScalar bindDay(CallSite &Call) {
  if (takesOne(Call, TypeKind::IntervalDayTime))
    return lift(Type::int32(), [](Int128 Nanos) { return int(Nanos / NanosPerDay); });
  return bindDatePart(
      Call, [By = Call.rules().calendar()](int64_t Days) { return civilFromDays(Days, By).Day; });
}

BoundScalar bindDayOfWeek(CallSite &Call) {
  return bindDatePart(Call, [](int64_t Days) { return weekdayOf(Days + 1) + 1; });
}

BoundScalar bindWeekOfYear(CallSite &Call) {
  return bindDatePart(
      Call, [By = Call.rules().calendar()](int64_t Days) { return isoWeekOf(Days, By).Week; });
}

/// For a function of Arity arguments, of which the first is a date.
template <typename F>
BoundScalar bindOnDate(CallSite &Call, size_t Arity, const Type *Result, F Fn) {
  checkArity(Call, Arity, Arity);
  return readingDates(Call, {0}, Type::date(), lift(Result, Fn));
}

BoundScalar bindQuarter(CallSite &Call) {
  return bindOnDate(Call, 1, Type::int32(), [By = Call.rules().calendar()](int64_t Days) {
    return (civilFromDays(Days, By).Month + 2) / 3;
  });
}

BoundScalar bindToDate(CallSite &Call) {
  checkArity(Call, 1, 1);
  return readingDates(Call, {0}, Type::date(), identityKernel(Type::date()),
                      ErrorMsg::INVALID_ARGUMENT);
}

template <int Sign> BoundScalar bindAddDays(CallSite &Call) {
  checkArity(Call, 2, 2);
  checkPrimitives(Call);
  wantInt(Call, 1, ErrorMsg::INVALID_ARGUMENT);
  return readingDates(
      Call, {0}, Type::date(),
      lift(Type::date(),
           [](int64_t Days, int64_t Count) { return wrapInteger(Days + Sign * Count, 32); }),
      ErrorMsg::INVALID_ARGUMENT);
}

BoundScalar bindDateDiff(CallSite &Call) {
  checkArity(Call, 2, 2);
  checkPrimitives(Call);
  return readingDates(
      Call, {0, 1}, Type::date(),
      lift(Type::int32(), [](int64_t Left, int64_t Right) { return int(Left - Right); }),
      ErrorMsg::INVALID_ARGUMENT);
}

int64_t lastDayOfMonth(int64_t Days, Calendar By) {
  CivilDate Date = civilFromDays(Days, By);
  return daysFromCivil(Date.Year, Date.Month, daysInMonth(Date.Year, Date.Month, By), By);
}

BoundScalar bindLastDay(CallSite &Call) {
  return bindOnDate(Call, 1, Type::string(), [Rules = Call.rules()](int64_t Days) {
    return spellDate(lastDayOfMonth(Days, Rules.calendar()), Rules);
  });
}

/// The last day of a month goes to the last day of the other.
int64_t shiftMonths(int64_t Days, int64_t Months, Calendar By) {
  int64_t Moved = addMonths(Days, Months, By);
  return Days == lastDayOfMonth(Days, By) ? lastDayOfMonth(Moved, By) : Moved;
}

BoundScalar bindAddMonths(CallSite &Call) {
  checkArity(Call, 2, 3);
  wantInt(Call, 1);
  Conventions Rules = Call.rules();
  // Hive 3 reads a timestamp here, and its text has more forms than a date's.
  if (Call.Args.size() == 2 && Call.Args[0].Ty->isText() && Rules.has(Feature::JavaTimeText))
    convertArgument(Call, 0, Type::date());
  if (Call.Args.size() == 2)
    return bindOnDate(Call, 2, Type::string(), [Rules](int64_t Days, int64_t Months) {
      return spellDate(shiftMonths(Days, Months, Rules.calendar()), Rules);
    });
  wantStrictText(Call, 2);
  requireConstant(Call, 2);
  std::string Spelling = constantText(Call, 2).value_or("");
  std::optional<DatePattern> Pattern = DatePattern::compile(Spelling);
  if (!Pattern)
    fail(ErrorMsg::INVALID_ARGUMENT, Call.Args[2].Range, "'{}' is no date pattern", Spelling);
  return readingDates(Call, {0}, Type::timestamp(),
                      lift(Type::string(), [Pattern, Rules](Int128 Timestamp, int64_t Months) {
                        WallTime Time = Rules.localTime(Timestamp);
                        Time.Days = shiftMonths(Time.Days, Months, Rules.calendar());
                        std::string Text;
                        Pattern->format(Text, Rules.localTimestamp(Time), Rules.zone(),
                                        Rules.calendar());
                        return Text;
                      }));
}

BoundScalar bindNextDay(CallSite &Call) {
  checkArity(Call, 2, 2);
  wantStrictText(Call, 1);
  return bindOnDate(
      Call, 2, Type::string(),
      [Rules = Call.rules()](int64_t Days, StringRef Name) -> std::optional<std::string> {
        for (int64_t Next = Days + 1; Next <= Days + 7; ++Next)
          for (size_t Length : {size_t(2), size_t(3), StringRef::npos})
            if (weekdayName(weekdayOf(Next)).take_front(Length).equals_insensitive(Name))
              return spellDate(Next, Rules);
        return std::nullopt;
      });
}

/// As Oracle's: whole when the days of the month agree or are both the last, else in 31sts.
double monthsBetween(WallTime Left, WallTime Right, Calendar By) {
  CivilDate X = civilFromDays(Left.Days, By), Y = civilFromDays(Right.Days, By);
  auto Months = double((X.Year - Y.Year) * 12 + X.Month - Y.Month);
  if (X.Day == Y.Day ||
      (Left.Days == lastDayOfMonth(Left.Days, By) && Right.Days == lastDayOfMonth(Right.Days, By)))
    return Months;
  int64_t Seconds = (X.Day - Y.Day) * SecondsPerDay + Left.NanosOfDay / NanosPerSecond -
                    Right.NanosOfDay / NanosPerSecond;
  return Months + double(Seconds) / (31 * SecondsPerDay);
}

BoundScalar bindMonthsBetween(CallSite &Call) {
  checkArity(Call, 2, 3);
  bool Rounded = true;
  if (Call.Args.size() == 3) {
    wantBoolean(Call, 2);
    requireConstant(Call, 2);
    Rounded = constantInteger(Call, 2) != 0;
  }
  return readingDates(
      Call, {0, 1}, Type::timestamp(),
      lift(Type::float64(), [Rounded, Rules = Call.rules()](Int128 Left, Int128 Right) {
        double Months =
            monthsBetween(Rules.localTime(Left), Rules.localTime(Right), Rules.calendar());
        return Rounded ? std::round(Months * 1e8) / 1e8 : Months;
      }));
}

BoundScalar bindTrunc(CallSite &Call) {
  checkArity(Call, 1, 2, ErrorMsg::INVALID_ARGUMENT);
  if (Call.Args[0].Ty->isNumeric())
    return bindNumberTruncation(Call);
  checkArity(Call, 2, 2, ErrorMsg::INVALID_ARGUMENT);
  const Type *Ty = Call.Args[0].Ty;
  checkArgument(Call, 0, !Ty->isPrimitive() || Ty->isText() || Ty->isDateTime(),
                "a date or a number", ErrorMsg::INVALID_ARGUMENT);
  checkPrimitives(Call);
  wantStrictText(Call, 1, ErrorMsg::INVALID_ARGUMENT);
  return bindOnDate(
      Call, 2, Type::string(),
      [Rules = Call.rules()](int64_t Days, StringRef Unit) -> std::optional<std::string> {
        auto StartOf = [&](TimeUnit Period) {
          return spellDate(startOfPeriod(Days, Period, Rules.calendar()), Rules);
        };
        if (llvm::is_contained({"MONTH", "MON", "MM"}, Unit))
          return StartOf(TimeUnit::Month);
        if (llvm::is_contained({"QUARTER", "Q"}, Unit))
          return StartOf(TimeUnit::Quarter);
        if (llvm::is_contained({"YEAR", "YYYY", "YY"}, Unit))
          return StartOf(TimeUnit::Year);
        return std::nullopt;
      });
}

/// Under either calendar, renaming the day moves its count by the gap between the two.
BoundScalar bindLegacyCalendar(CallSite &Call) {
  checkArity(Call, 1, 1);
  if (Call.Args[0].Ty->is(TypeKind::Timestamp))
    return lift(Type::timestamp(), [Rules = Call.rules()](Int128 Timestamp) {
      WallTime Time = Rules.localTime(Timestamp);
      return Rules.localTimestamp({daysToProleptic(Time.Days), Time.NanosOfDay});
    });
  checkArgument(Call, 0, Call.Args[0].Ty->is(TypeKind::Date), "a date or a timestamp",
                ErrorMsg::INVALID_ARGUMENT);
  convertArgument(Call, 0, Type::date());
  return lift(Type::date(), [](int64_t Days) { return daysToProleptic(Days); });
}

constexpr Function DateFunctions[] = {
    scalar("year", "year(date)", "The year of a date, or the years of an interval.", "UDFYear",
           bindYear),
    scalar("quarter", "quarter(date)", "The quarter of the year, 1 to 4.",
           "generic.GenericUDFQuarter", bindQuarter),
    scalar("month", "month(date)", "The month, 1 to 12, or the months of an interval.", "UDFMonth",
           bindMonth),
    scalar("day", "day(date)", "The day of the month, or the days of an interval.", "UDFDayOfMonth",
           bindDay),
    scalar("dayofmonth", "dayofmonth(date)", "The same as day(date).", "UDFDayOfMonth", bindDay),
    scalar("dayofweek", "dayofweek(date)", "1 for Sunday, to 7 for Saturday.", "UDFDayOfWeek",
           bindDayOfWeek),
    scalar("weekofyear", "weekofyear(date)", "The ISO week, 1 to 53.", "UDFWeekOfYear",
           bindWeekOfYear),
    scalar("to_date", "to_date(time)", "The date of a timestamp, or the one that text starts with.",
           "generic.GenericUDFDate", bindToDate),
    scalar("date_add", "date_add(date, days)", "The date that many days later.",
           "generic.GenericUDFDateAdd", bindAddDays<1>),
    scalar("date_sub", "date_sub(date, days)", "The date that many days earlier.",
           "generic.GenericUDFDateSub", bindAddDays<-1>),
    scalar("datediff", "datediff(end, start)", "The number of days from start to end.",
           "generic.GenericUDFDateDiff", bindDateDiff),
    scalar("add_months", "add_months(date, months[, pattern])",
           "The date that many months later, as text. A month's last day stays the last.",
           "generic.GenericUDFAddMonths", bindAddMonths),
    scalar("months_between", "months_between(end, start[, round])",
           "The months from start to end, to eight digits, with a day as 1/31 of one.",
           "generic.GenericUDFMonthsBetween", bindMonthsBetween),
    scalar("last_day", "last_day(date)", "The last day of the date's month, as text.",
           "generic.GenericUDFLastDay", bindLastDay),
    scalar("next_day", "next_day(date, weekday)",
           "The first later date on the weekday ('MO', 'MON' or 'MONDAY'), as text.",
           "generic.GenericUDFNextDay", bindNextDay),
    scalar("trunc", "trunc(date, unit), trunc(x[, digits])",
           "The first day of the 'MM', 'Q' or 'YYYY', as text; or a number cut to the digits.",
           "generic.GenericUDFTrunc", bindTrunc, 0),
    scalar("datetime_legacy_hybrid_calendar", "datetime_legacy_hybrid_calendar(date | timestamp)",
           "What the Julian calendar calls a Gregorian date before October 1582.",
           "generic.GenericUDFDatetimeLegacyHybridCalendar", bindLegacyCalendar),
};

} // namespace

BoundScalar readingDates(CallSite &Call, ArrayRef<size_t> Indexes, const Type *To,
                         const BoundScalar &Inner, ErrorMsg Code) {
  SmallVector<size_t, 2> Texts;
  for (size_t I : Indexes) {
    const Type *Ty = passedType(Call, I);
    checkArgument(Call, I, Ty->isText() || Ty->isDateTime(), "a date, a timestamp or text", Code);
    if (Ty->isText())
      Texts.push_back(I);
    else
      convertArgument(Call, I, To);
  }
  if (Texts.empty())
    return Inner;
  Conventions Rules = Call.rules();
  BoundScalar Read =
      To->is(TypeKind::Date)
          ? lift(To, [Rules](StringRef Text) { return leadingDate(Text, Rules); })
          : lift(To, [Rules](StringRef Text) { return leadingTimestamp(Text, Rules); });
  return {Inner.Result, std::make_shared<ChainedKernel>(*Read.Kernel, Texts, *Inner.Kernel)};
}

int64_t startOfPeriod(int64_t Days, TimeUnit Unit, Calendar By) {
  if (Unit == TimeUnit::Week)
    return Days - weekdayOf(Days);
  CivilDate Date = civilFromDays(Days, By);
  int Months = Unit == TimeUnit::Year ? 12 : Unit == TimeUnit::Quarter ? 3 : 1;
  return daysFromCivil(Date.Year, (Date.Month - 1) / Months * Months + 1, 1, By);
}

ArrayRef<Function> dateFunctions() { return DateFunctions; }

} // namespace hivec
