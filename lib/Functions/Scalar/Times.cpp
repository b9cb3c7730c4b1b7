// Times of day, zones and intervals.
#include "Functions/Binding.h"
#include "Functions/Family.h"
#include "Functions/Kernel.h"
#include "Functions/Scalar/DateArguments.h"
#include "Java/Patterns/DatePattern.h"
#include "Vector/Cast.h"
#include "Vector/Text.h"

#include <llvm/ADT/STLExtras.h>

namespace hivec {
namespace {

/// Text is a date with a time, or a time alone.
std::optional<WallTime> readClock(StringRef Text, Conventions Rules) {
  static const DatePattern WithDate = *DatePattern::compile("yyyy-MM-dd HH:mm:ss");
  static const DatePattern TimeAlone = *DatePattern::compile("HH:mm:ss");
  std::optional<DatePattern::Parsed> Time = WithDate.parse(Text, Rules.zone());
  if (Time || (Time = TimeAlone.parse(Text, Rules.zone())))
    return Rules.localTime(Time->instant(Rules.zone()));
  return std::nullopt;
}

BoundScalar bindClock(CallSite &Call, int (WallTime::*Part)() const) {
  checkArity(Call, 1, 1, ErrorMsg::INVALID_ARGUMENT);
  const Type *Ty = Call.Args[0].Ty;
  if (Ty->is(TypeKind::IntervalDayTime))
    return lift(Type::int32(), [Part](Int128 Nanos) {
      int Sign = Nanos < 0 ? -1 : 1;
      return Sign * (WallTime::split(Sign * Nanos).*Part)();
    });
  if (Ty->isTimestamp() || Call.rules().has(Feature::JavaTimeText))
    return readingDates(Call, {0}, Type::timestamp(),
                        lift(Type::int32(), [Part, Rules = Call.rules()](Int128 Time) {
                          return (Rules.localTime(Time).*Part)();
                        }));
  matchSignature(Call, {Type::string()});
  return lift(Type::int32(), [Part, Rules = Call.rules()](StringRef Text) -> std::optional<int> {
    if (std::optional<WallTime> Time = readClock(Text, Rules))
      return ((*Time).*Part)();
    return std::nullopt;
  });
}

template <int (WallTime::*Part)() const> BoundScalar bindClockPart(CallSite &Call) {
  return bindClock(Call, Part);
}

Int128 floorTime(Int128 Timestamp, TimeUnit Unit, Conventions Rules) {
  WallTime Time = Rules.localTime(Timestamp);
  if (Unit <= TimeUnit::Day)
    return Rules.dateToTimestamp(
        Unit == TimeUnit::Day ? Time.Days : startOfPeriod(Time.Days, Unit, Rules.calendar()));
  int64_t Seconds = Unit == TimeUnit::Hour ? 3600 : Unit == TimeUnit::Minute ? 60 : 1;
  return Timestamp - Time.NanosOfDay % (Seconds * NanosPerSecond);
}

/// Within an hour that the clocks repeat, it stays on its side of the change.
Int128 floorInstant(Int128 Instant, TimeUnit Unit, Conventions Rules) {
  Int128 Local = Rules.instantToTimestamp(Instant), Start = floorTime(Local, Unit, Rules);
  return Unit <= TimeUnit::Day ? Rules.timestampToInstant(Start) : Instant - (Local - Start);
}

BoundScalar bindFloorTo(CallSite &Call, TimeUnit Unit) {
  checkArity(Call, 1, 1, ErrorMsg::INVALID_ARGUMENT);
  const Type *Ty = Call.Args[0].Ty, *Result = Ty->isTimestamp() ? Ty : Type::timestamp();
  checkArgument(Call, 0, Ty->isTimestamp(), "a timestamp", ErrorMsg::INVALID_ARGUMENT);
  convertArgument(Call, 0, Result);
  auto *Floor = Ty->is(TypeKind::TimestampTZ) ? floorInstant : floorTime;
  return lift(Result, [=, Rules = Call.rules()](Int128 Time) { return Floor(Time, Unit, Rules); });
}

template <TimeUnit Unit> BoundScalar bindFloor(CallSite &Call) { return bindFloorTo(Call, Unit); }

BoundScalar bindCurrentTimestamp(CallSite &Call) {
  checkArity(Call, 0, 0);
  Int128 Now = Call.Context->Now - Call.Context->Now % NanosPerMilli;
  return constantKernel(Vector::constant(Type::timestamp(), Call.rules().instantToTimestamp(Now)));
}

BoundScalar bindCurrentDate(CallSite &Call) {
  checkArity(Call, 0, 0);
  Conventions Rules = Call.rules();
  int64_t Today = Rules.timestampToDate(Rules.instantToTimestamp(Call.Context->Now));
  return constantKernel(Vector::constant(Type::date(), Today));
}

/// Java takes a name that it does not know as GMT.
const TimeZone *zoneOrUtc(StringRef Name) {
  const TimeZone *Zone = TimeZone::find(Name);
  return Zone ? Zone : &TimeZone::utc();
}

template <bool ToUtc> BoundScalar bindZoneShift(CallSite &Call) {
  checkArity(Call, 2, 2);
  checkPrimitives(Call, 0, ErrorMsg::INVALID_ARGUMENT);
  checkArgument(Call, 0, canCast(Call.Args[0].Ty, Type::timestamp()), "convertible to timestamp");
  convertArgument(Call, 0, Type::timestamp());
  wantText(Call, 1);
  return lift(Type::timestamp(), [Zones = Prepared<const TimeZone *>(),
                                  Rules = Call.rules()](Int128 Time, StringRef Name) mutable {
    const TimeZone &Zone = *Zones.get(Name, zoneOrUtc), &Local = Rules.zone();
    if (Rules.has(Feature::ZonelessTimestamps))
      return ToUtc ? Zone.fromMeanWall(Time) : Zone.toMeanWall(Time);
    Int128 Wall = Local.toWall(Time);
    return Local.toInstant(ToUtc ? Zone.toInstant(Wall) : Zone.toWall(Wall));
  });
}

BoundScalar bindTumblingWindow(CallSite &Call) {
  checkArity(Call, 2, 3);
  checkArgument(Call, 1, Call.Args[1].Ty->is(TypeKind::IntervalDayTime), "a day-time interval");
  auto StartOf = [](Int128 Time, Int128 Width, Int128 Origin) {
    if (Width <= 0)
      fail(ErrorMsg::FUNCTION_FAILED, "a tumbling window must have a positive width");
    return Origin + divideRounded(Time - Origin, Width, Rounding::Floor) * Width;
  };
  const Type *Result = Type::timestamp();
  if (Call.Args.size() == 3)
    return readingDates(Call, {0, 2}, Result, lift(Result, StartOf));
  return readingDates(Call, {0}, Result,
                      lift(Result, [=, Rules = Call.rules()](Int128 Time, Int128 Width) {
                        return StartOf(Time, Width, Rules.dateToTimestamp(0));
                      }));
}

struct IntervalUnit {
  StringRef Name;
  TypeKind Kind;
  int64_t Size; ///< In months or nanoseconds; 0 when the value is text with several fields.
};

constexpr IntervalUnit IntervalUnits[] = {
    {"year", TypeKind::IntervalYearMonth, 12},
    {"month", TypeKind::IntervalYearMonth, 1},
    {"year to month", TypeKind::IntervalYearMonth, 0},
    {"day", TypeKind::IntervalDayTime, NanosPerDay},
    {"hour", TypeKind::IntervalDayTime, 3600 * NanosPerSecond},
    {"minute", TypeKind::IntervalDayTime, 60 * NanosPerSecond},
    {"second", TypeKind::IntervalDayTime, NanosPerSecond},
    {"day to second", TypeKind::IntervalDayTime, 0}};

bool readInterval(StringRef Text, const IntervalUnit &Unit, Int128 &Out) {
  int64_t Count = 0;
  if (Unit.Size == NanosPerSecond)
    return parseDecimal(Text, 19, 9, Out);
  if (Unit.Size == 0 && Unit.Kind == TypeKind::IntervalDayTime)
    return parseIntervalDayTime(Text, Out);
  bool Valid = Unit.Size == 0 ? parseIntervalYearMonth(Text, Count)
                              : !Text.contains('.') && parseInteger(Text, 32, Count);
  Out = Int128(Count) * std::max<int64_t>(Unit.Size, 1);
  return Valid && (Unit.Kind == TypeKind::IntervalDayTime || Out == int32_t(Out));
}

BoundScalar bindInterval(CallSite &Call) {
  checkArity(Call, 2, 2);
  std::string Name = StringRef(constantText(Call, 0).value_or("")).lower();
  const auto *Unit = llvm::find_if(IntervalUnits, [&](IntervalUnit U) { return U.Name == Name; });
  if (Unit == std::end(IntervalUnits))
    badArgument(Call, 0, "the name of a unit, such as 'day'");
  const Type *Ty = Call.Args[1].Ty;
  checkArgument(Call, 1, Ty->isText() || (Ty->isNumeric() && !Ty->isFloating()),
                "text or an exact number");
  wantText(Call, 0);
  wantText(Call, 1);
  return lift(Type::get(Unit->Kind), [Unit](StringRef, StringRef Text) {
    Int128 Value = 0;
    if (!readInterval(Text, *Unit, Value))
      fail(ErrorMsg::FUNCTION_FAILED, "'{}' is not valid in a {} interval", Text, Unit->Name);
    return Value;
  });
}

constexpr Function TimeFunctions[] = {
    scalar("hour", "hour(time)", "The hour, 0 to 23, of a timestamp, text or interval.", "UDFHour",
           bindClockPart<&WallTime::hour>),
    scalar("minute", "minute(time)", "The minute of a timestamp, text or interval.", "UDFMinute",
           bindClockPart<&WallTime::minute>),
    scalar("second", "second(time)", "The whole second of a timestamp, text or interval.",
           "UDFSecond", bindClockPart<&WallTime::second>),
    scalar("floor_year", "floor_year(time)", "The start of the year.", "UDFDateFloorYear",
           bindFloor<TimeUnit::Year>),
    scalar("floor_quarter", "floor_quarter(time)", "The start of the quarter.",
           "UDFDateFloorQuarter", bindFloor<TimeUnit::Quarter>),
    scalar("floor_month", "floor_month(time)", "The start of the month.", "UDFDateFloorMonth",
           bindFloor<TimeUnit::Month>),
    scalar("floor_week", "floor_week(time)", "The start of the week's Monday.", "UDFDateFloorWeek",
           bindFloor<TimeUnit::Week>),
    scalar("floor_day", "floor_day(time)", "The start of the day.", "UDFDateFloorDay",
           bindFloor<TimeUnit::Day>),
    scalar("floor_hour", "floor_hour(time)", "The start of the hour.", "UDFDateFloorHour",
           bindFloor<TimeUnit::Hour>),
    scalar("floor_minute", "floor_minute(time)", "The start of the minute.", "UDFDateFloorMinute",
           bindFloor<TimeUnit::Minute>),
    scalar("floor_second", "floor_second(time)", "The time without its fraction.",
           "UDFDateFloorSecond", bindFloor<TimeUnit::Second>),
    scalar("current_date", "current_date()", "The local date at the statement's start.",
           "generic.GenericUDFCurrentDate", bindCurrentDate),
    scalar("current_timestamp", "current_timestamp()", "The time of the statement's start.",
           "generic.GenericUDFCurrentTimestamp", bindCurrentTimestamp),
    scalar("from_utc_timestamp", "from_utc_timestamp(time, zone)",
           "What clocks in the zone show when those in UTC show the time.",
           "generic.GenericUDFFromUtcTimestamp", bindZoneShift<false>),
    scalar("to_utc_timestamp", "to_utc_timestamp(time, zone)",
           "What clocks in UTC show when those in the zone show the time.",
           "generic.GenericUDFToUtcTimestamp", bindZoneShift<true>),
    scalar("tumbling_window", "tumbling_window(time, width[, origin])",
           "The start of the time's window, among windows of that width laid from the origin.",
           "generic.GenericUDFTumbledWindow", bindTumblingWindow),
    scalar("internal_interval", "internal_interval(unit, value)",
           "What INTERVAL (value) unit computes, for a unit such as 'day' or 'year to month'.",
           "generic.GenericUDFInternalInterval", bindInterval),
};

} // namespace

ArrayRef<Function> timeFunctions() { return TimeFunctions; }

} // namespace hivec
