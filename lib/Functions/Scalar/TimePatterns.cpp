// Unix time, and times that are written or read by a pattern.
#include "Basic/Settings.h"
#include "Functions/Binding.h"
#include "Functions/Family.h"
#include "Functions/Kernel.h"
#include "Functions/Quirks.h"
#include "Functions/Scalar/DateArguments.h"
#include "Functions/SqlDatePattern.h"
#include "Java/Patterns/DatePattern.h"
#include "Java/Patterns/DateTimePattern.h"
#include "Vector/Text.h"

namespace hivec {
namespace {

/// The zone in which Unix time is shown, and how a TIMESTAMP is placed in it.
struct UnixClock {
  explicit UnixClock(const CallSite &Call) : Rules(Call.rules()) {
    const Settings *Conf = Call.Context->Conf;
    IsUtc = Rules.has(Feature::UnixTimeInUtc) &&
            !(Conf && zoneOfSetting(Conf->get(setting::LocalTimeZone)));
  }

  const TimeZone &zone() const { return IsUtc ? TimeZone::utc() : Rules.sessionZone(); }
  Int128 instantOf(Int128 Timestamp) const {
    return IsUtc ? Timestamp : Rules.timestampToInstant(Timestamp);
  }

  Conventions Rules;
  bool IsUtc;
};

// The two formatters that hive.datetime.formatter chooses between have the same members. Without a
// pattern they have Hive's usual one.

class SimpleFormatter {
public:
  explicit SimpleFormatter(const CallSite &Call) : Clock(Call) { use("yyyy-MM-dd HH:mm:ss"); }

  /// False when Spelling is no pattern.
  bool use(StringRef Spelling) { return (Pattern = DatePattern::compile(Spelling)).has_value(); }
  static constexpr bool FailsToReadByBadPattern = true;

  bool writeSeconds(std::string &Out, int64_t Seconds) const {
    Pattern->format(Out, Int128(int64_t(uint64_t(Seconds) * 1000)) * NanosPerMilli, Clock.zone());
    return true;
  }
  bool writeTimestamp(std::string &Out, Int128 Timestamp) const {
    Pattern->format(Out, Clock.instantOf(Timestamp), Clock.zone());
    return true;
  }
  std::optional<int64_t> readSeconds(StringRef Text) const {
    if (std::optional<DatePattern::Parsed> Time = Pattern->parse(Text, Clock.zone()))
      return quirks::unixSeconds(Time->instant(Clock.zone()));
    return std::nullopt;
  }

private:
  UnixClock Clock;
  std::optional<DatePattern> Pattern;
};

class JavaTimeFormatter {
  using Resolver = DateTimePattern::Resolver;

public:
  explicit JavaTimeFormatter(const CallSite &Call)
      : Clock(Call), Pattern(DateTimePattern::compile("uuuu-MM-dd HH:mm:ss")) {
    ResolverStyle Chosen = Call.Context->Conf->get(setting::DatetimeFormatterResolverStyle);
    Style = Chosen == ResolverStyle::Strict  ? Resolver::Strict
            : Chosen == ResolverStyle::Smart ? Resolver::Smart
                                             : Resolver::Lenient;
  }

  bool use(StringRef Spelling) {
    IsUsual = false;
    return (Pattern = DateTimePattern::compile(Spelling)).has_value();
  }
  static constexpr bool FailsToReadByBadPattern = false;

  bool writeSeconds(std::string &Out, int64_t Seconds) const {
    constexpr int64_t First = daysFromCivil(-999'999'999, 1, 1, Calendar::Proleptic),
                      End = daysFromCivil(1'000'000'000, 1, 1, Calendar::Proleptic);
    return Seconds >= First * SecondsPerDay && Seconds < End * SecondsPerDay &&
           Pattern->format(Out, Int128(Seconds) * NanosPerSecond, Clock.zone());
  }
  bool writeTimestamp(std::string &Out, Int128 Timestamp) const {
    return Pattern->format(Out, instantOf(Clock.Rules.localTime(Timestamp)), Clock.zone());
  }
  std::optional<int64_t> readSeconds(StringRef Text) const {
    if (std::optional<Int128> Instant = read(Text))
      return divideNanos(*Instant, NanosPerSecond);
    return std::nullopt;
  }

private:
  Int128 instantOf(WallTime Time) const {
    if (Clock.Rules.calendar() == Calendar::Hybrid)
      Time.Days = daysToProleptic(Time.Days);
    return Clock.zone().fromMeanWall(Time.join());
  }

  std::optional<Int128> read(StringRef Text) const {
    if (Int128 Wall = 0; IsUsual)
      return parseWallTime(Text, Wall, Clock.Rules)
                 ? std::optional(instantOf(WallTime::split(Wall)))
                 : std::nullopt;
    std::optional<DateTimePattern::Parsed> Found =
        Pattern->parse(Text, Style, DateTimePattern::LetterCase::Ignored);
    if (!Found || !Found->HasDate)
      return std::nullopt;
    // Without a whole time of day, Hive keeps the date and drops the rest, even a zone.
    return Found->HasTime ? Found->instant(Clock.zone())
                          : Clock.zone().fromMeanWall(Found->Time.join());
  }

  UnixClock Clock;
  std::optional<DateTimePattern> Pattern;
  Resolver Style;
  bool IsUsual = true;
};

template <typename F> BoundScalar withFormatter(const CallSite &Call, F Bind) {
  const Settings *Conf = Call.Context->Conf;
  if (Conf && Conf->get(setting::DatetimeFormatter) == TimeFormatter::DateTime)
    return Bind(JavaTimeFormatter(Call));
  return Bind(SimpleFormatter(Call));
}

/// A formatter whose pattern may change from row to row.
template <typename Formatter> class RowFormatter {
public:
  explicit RowFormatter(Formatter Usual) : Current(std::move(Usual)) {}

  /// Null when Spelling is no pattern.
  const Formatter *get(StringRef Spelling) {
    if (!Latest || *Latest != Spelling) {
      Latest = Spelling.str();
      IsValid = Current.use(Spelling);
    }
    return IsValid ? &Current : nullptr;
  }

private:
  Formatter Current;
  std::optional<std::string> Latest;
  bool IsValid = false;
};

/// Gives By the second argument, if that is a constant, and says whether it is a pattern.
template <typename Formatter> bool usesConstantPattern(const CallSite &Call, Formatter &By) {
  std::optional<std::string> Spelling = constantText(Call, 1);
  return Spelling && By.use(*Spelling);
}

[[noreturn]] void refusePattern(StringRef Spelling) {
  fail(ErrorMsg::FUNCTION_FAILED, "'{}' is no date pattern", Spelling);
}

BoundScalar bindDateFormat(CallSite &Call) {
  checkArity(Call, 2, 2);
  wantStrictText(Call, 1);
  requireConstant(Call, 1);
  BoundScalar Write = withFormatter(Call, [&](auto By) {
    bool IsValid = By.use(constantText(Call, 1).value_or(""));
    return lift(Type::string(), [=, Text = std::string()](Int128 Time) mutable {
      Text.clear();
      return IsValid && By.writeTimestamp(Text, Time) ? std::optional<StringRef>(Text)
                                                      : std::nullopt;
    });
  });
  return readingDates(Call, {0}, Type::timestamp(), Write);
}

template <typename Formatter>
StringRef spellUnixTime(const Formatter &By, int64_t Seconds, std::string &Text) {
  Text.clear();
  if (!By.writeSeconds(Text, Seconds))
    fail(ErrorMsg::FUNCTION_FAILED, "the Unix time {} does not fit its pattern", Seconds);
  return Text;
}

BoundScalar bindFromUnixTime(CallSite &Call) {
  matchSignature(Call, {Type::int64(), Type::string()}, 1);
  return withFormatter(Call, [&](auto Usual) {
    if (auto By = Usual; Call.Args.size() == 1 || usesConstantPattern(Call, By))
      return lift(Type::string(), [By, Text = std::string()](int64_t Seconds) mutable {
        return spellUnixTime(By, Seconds, Text);
      });
    return lift(Type::string(), [Formatters = RowFormatter(Usual), Text = std::string()](
                                    int64_t Seconds, StringRef Spelling) mutable {
      const auto *By = Formatters.get(Spelling);
      if (!By)
        refusePattern(Spelling);
      return spellUnixTime(*By, Seconds, Text);
    });
  });
}

BoundScalar bindTextToUnixTime(CallSite &Call) {
  return withFormatter(Call, [&]<typename Formatter>(Formatter Usual) {
    if (auto By = Usual; Call.Args.size() == 1 || usesConstantPattern(Call, By))
      return lift(Type::int64(), [By](StringRef Text) { return By.readSeconds(Text); });
    return lift(Type::int64(),
                [Formatters = RowFormatter(Usual)](StringRef Text, StringRef Spelling) mutable {
                  const Formatter *By = Formatters.get(Spelling);
                  if (!By && Formatter::FailsToReadByBadPattern)
                    refusePattern(Spelling);
                  return By ? By->readSeconds(Text) : std::nullopt;
                });
  });
}

BoundScalar bindToUnixTimestamp(CallSite &Call) {
  checkArity(Call, 1, 2);
  if (Call.Args.size() == 2)
    wantStrictText(Call, 1, ErrorMsg::INVALID_ARGUMENT);
  if (Call.Args[0].Ty->isText())
    return bindTextToUnixTime(Call);
  auto SecondsOf = [Floors = Call.rules().has(Feature::UnixTimeRoundsDown)](Int128 Instant) {
    return Floors ? divideNanos(Instant, NanosPerSecond) : quirks::unixSeconds(Instant);
  };
  if (Call.Args[0].Ty->is(TypeKind::TimestampTZ))
    return lift(Type::int64(), SecondsOf);
  auto Convert = [=, Clock = UnixClock(Call)](Int128 Time) {
    return SecondsOf(Clock.instantOf(Time));
  };
  return readingDates(Call, {0}, Type::timestamp(), lift(Type::int64(), Convert),
                      ErrorMsg::INVALID_ARGUMENT);
}

BoundScalar bindUnixTimestamp(CallSite &Call) {
  if (Call.Args.empty())
    return constantKernel(Vector::constant(Type::int64(), quirks::unixSeconds(Call.Context->Now)));
  return bindToUnixTimestamp(Call);
}

BoundScalar bindToEpochMilli(CallSite &Call) {
  checkArity(Call, 1, 1);
  BoundScalar Millis =
      lift(Type::int64(), [](Int128 Time) { return divideNanos(Time, NanosPerMilli); });
  return Call.Args[0].Ty->isTimestamp() ? Millis
                                        : readingDates(Call, {0}, Type::timestamp(), Millis);
}

BoundScalar bindCastFormat(CallSite &Call) {
  checkArity(Call, 3, 3);
  const Type *From = Call.Args[0].Ty, *To = Type::parse(constantText(Call, 2).value_or(""));
  if (!To || !(To->isText() ? From->isDateTime() : To->isDateTime() && From->isText()))
    fail(ErrorMsg::INVALID_ARGUMENT, Call.Range,
         "a cast with a FORMAT goes from text to a date or a timestamp, or back");
  wantStrictText(Call, 1);
  requireConstant(Call, 1);
  Conventions Rules = Call.rules();
  SqlDatePattern Pattern(constantText(Call, 1).value_or(""), To->isDateTime(), Rules.calendar(),
                         Call.Args[1].Range);
  if (To->isText()) {
    convertArgument(Call, 0, Type::timestamp());
    return lift(
        To, [=](Int128 Time) { return fitText(Pattern.format(Rules.localTime(Time)), To).str(); });
  }
  int64_t Today = Rules.timestampToDate(Rules.instantToTimestamp(Call.Context->Now));
  return lift(To, [=](StringRef Text) -> std::optional<Int128> {
    std::optional<WallTime> Time = Pattern.parse(Text, Today);
    if (!Time)
      return std::nullopt;
    if (To->is(TypeKind::Date))
      return Time->Days;
    Int128 Timestamp = Rules.localTimestamp(*Time);
    return To->is(TypeKind::Timestamp) ? Timestamp : Rules.timestampToInstant(Timestamp);
  });
}

constexpr Function TimePatternFunctions[] = {
    scalar("date_format", "date_format(time, pattern)",
           "The time written by a pattern of the class that hive.datetime.formatter names.",
           "generic.GenericUDFDateFormat", bindDateFormat),
    scalar("cast_format", "cast_format(a, pattern, type_name)",
           "What CAST(a AS type FORMAT pattern) computes, with a pattern of SQL:2016.",
           "generic.GenericUDFCastFormat", bindCastFormat),
    scalar("from_unixtime", "from_unixtime(seconds[, pattern])",
           "A Unix time as local text, by default 'yyyy-MM-dd HH:mm:ss'.", "UDFFromUnixTime",
           bindFromUnixTime),
    scalar(
        "to_unix_timestamp", "to_unix_timestamp(time[, pattern])",
        "The Unix time of a date, a timestamp, or text. NULL when text does not fit the pattern.",
        "generic.GenericUDFToUnixTimeStamp", bindToUnixTimestamp),
    scalar("unix_timestamp", "unix_timestamp([time[, pattern]])",
           "As to_unix_timestamp. Without a time, that of the statement's start.",
           "generic.GenericUDFUnixTimeStamp", bindUnixTimestamp),
    scalar("to_epoch_milli", "to_epoch_milli(time)", "The milliseconds since 1970 UTC.",
           "generic.GenericUDFEpochMilli", bindToEpochMilli),
};

} // namespace

ArrayRef<Function> timePatternFunctions() { return TimePatternFunctions; }

} // namespace hivec
