// Writes values in Hive's text forms.
#include "Basic/Quoting.h"
#include "Vector/Text.h"

#include <cmath>

namespace hivec {

static void printPadded(std::string &Out, uint64_t Value, size_t Width) {
  fmt::format_int Digits(Value);
  if (Digits.size() < Width)
    Out.append(Width - Digits.size(), '0');
  Out.append(Digits.data(), Digits.size());
}

void printInteger(std::string &Out, int64_t Value) {
  fmt::format_int Digits(Value);
  Out.append(Digits.data(), Digits.size());
}

void printDecimal(std::string &Out, Decimal Value) {
  if (Value.Unscaled < 0)
    Out += '-';
  UInt128 Magnitude = Value.Unscaled < 0 ? -UInt128(Value.Unscaled) : UInt128(Value.Unscaled);
  size_t Width = Value.Scale + 1;
  if (Magnitude >> 64) {
    constexpr size_t LowDigits = 19;
    printPadded(Out, uint64_t(Magnitude / PowersOfTen[LowDigits]),
                Width - std::min(Width, LowDigits));
    printPadded(Out, uint64_t(Magnitude % PowersOfTen[LowDigits]), LowDigits);
  } else {
    printPadded(Out, uint64_t(Magnitude), Width);
  }
  if (Value.Scale > 0)
    Out.insert(Out.size() - Value.Scale, 1, '.');
}

void printDate(std::string &Out, int64_t Days, Conventions Rules) {
  CivilDate Date = Rules.civil(Days);
  int64_t Year = Date.Year;
  if (Year < 1 || Year > 9999) [[unlikely]] {
    if (Year < 1 && !Rules.has(Feature::SignedYears))
      Year = 1 - Year; // The year of the era, without saying which era.
    if (Year < 0 || (Year > 9999 && Rules.has(Feature::JavaTimeText)))
      Out += Year < 0 ? '-' : '+';
  }
  if (Year = std::abs(Year); Year > 9999)
    printPadded(Out, Year / 10000, 0);
  auto Digit = [](int64_t Value) { return char('0' + uint32_t(Value) % 10); };
  const auto Last = uint32_t(Year % 10000);
  const char Text[] = {Digit(Last / 1000),
                       Digit(Last / 100),
                       Digit(Last / 10),
                       Digit(Last),
                       '-',
                       Digit(Date.Month / 10),
                       Digit(Date.Month),
                       '-',
                       Digit(Date.Day / 10),
                       Digit(Date.Day)};
  Out.append(Text, sizeof Text);
}

static void printClock(std::string &Out, WallTime Time) {
  Out += ' ';
  printPadded(Out, Time.hour(), 2);
  Out += ':';
  printPadded(Out, Time.minute(), 2);
  Out += ':';
  printPadded(Out, Time.second(), 2);
}

void printWallTime(std::string &Out, WallTime Time, Conventions Rules) {
  printDate(Out, Time.Days, Rules);
  printClock(Out, Time);
  if (Time.nanos() == 0)
    return;
  Out += '.';
  printPadded(Out, Time.nanos(), 9);
  Out.erase(Out.find_last_not_of('0') + 1);
}

void printTimestamp(std::string &Out, Int128 Timestamp, Conventions Rules) {
  printWallTime(Out, Rules.localTime(Timestamp), Rules);
}

static void printTimestampTZ(std::string &Out, Int128 Timestamp, Conventions Rules) {
  WallTime Time = Rules.localTime(Rules.instantToTimestamp(Timestamp));
  printWallTime(Out, Time, Rules);
  Out += Time.nanos() == 0 ? ".0 " : " ";
  Out += Rules.sessionZone().idAt(divideNanos(Timestamp, NanosPerSecond));
}

void printIntervalYearMonth(std::string &Out, int64_t Months) {
  fmt::format_to(std::back_inserter(Out), "{}{}-{}", Months < 0 ? "-" : "", std::abs(Months) / 12,
                 std::abs(Months) % 12);
}

void printIntervalDayTime(std::string &Out, Int128 Nanos) {
  if (Nanos < 0)
    Out += '-';
  WallTime Time = WallTime::split(Nanos < 0 ? -Nanos : Nanos);
  printInteger(Out, Time.Days);
  printClock(Out, Time);
  Out += '.';
  printPadded(Out, Time.nanos(), 9);
}

void printCell(std::string &Out, const Vector &Values, size_t Row, Conventions Rules) {
  const Type *Ty = Values.type();
  switch (Values.isNull(Row) ? TypeKind::Void : Ty->kind()) {
  case TypeKind::Void:
  case TypeKind::Unknown:
    Out += "NULL";
    return;
  case TypeKind::Boolean:
    Out += Values.get<bool>(Row) ? "true" : "false";
    return;
  case TypeKind::TinyInt:
  case TypeKind::SmallInt:
  case TypeKind::Int:
  case TypeKind::BigInt:
    return printInteger(Out, Values.get<int64_t>(Row));
  case TypeKind::Float:
    return printFloat(Out, float(Values.get<double>(Row)));
  case TypeKind::Double:
    return printDouble(Out, Values.get<double>(Row));
  case TypeKind::Decimal:
    return printDecimal(Out, {Values.getDecimal(Row), Ty->scale()});
  case TypeKind::String:
  case TypeKind::Varchar:
  case TypeKind::Binary:
    Out += Values.get<StringRef>(Row);
    return;
  case TypeKind::Char: {
    StringRef Text = Values.get<StringRef>(Row);
    Out += Text;
    Out.append(Ty->length() - std::min<size_t>(countCharacters(Text), Ty->length()), ' ');
    return;
  }
  case TypeKind::Date:
    return printDate(Out, Values.get<int64_t>(Row), Rules);
  case TypeKind::Timestamp:
    return printTimestamp(Out, Values.get<Int128>(Row), Rules);
  case TypeKind::TimestampTZ:
    return printTimestampTZ(Out, Values.get<Int128>(Row), Rules);
  case TypeKind::IntervalYearMonth:
    return printIntervalYearMonth(Out, Values.get<int64_t>(Row));
  case TypeKind::IntervalDayTime:
    return printIntervalDayTime(Out, Values.get<Int128>(Row));
  case TypeKind::Array:
  case TypeKind::Map:
  case TypeKind::Struct:
  case TypeKind::Union:
    return printJson(Out, Values, Row, Rules);
  }
}

static void printList(std::string &Out, const Vector &Values, Span Items, Conventions Rules,
                      bool KeepsCase) {
  bool IsMap = Values.type()->is(TypeKind::Map);
  Out += IsMap ? '{' : '[';
  for (uint32_t Item = Items.Offset; Item < Items.end(); ++Item) {
    if (Item != Items.Offset)
      Out += ',';
    printJson(Out, Values.child(0), Item, Rules, KeepsCase);
    if (IsMap) {
      Out += ':';
      printJson(Out, Values.child(1), Item, Rules, KeepsCase);
    }
  }
  Out += IsMap ? '}' : ']';
}

static void printStruct(std::string &Out, const Vector &Values, size_t Row, Conventions Rules,
                        bool KeepsCase) {
  Out += '{';
  for (size_t I = 0; I < Values.numChildren(); ++I) {
    if (I != 0)
      Out += ',';
    const std::string &Name = Values.type()->fields()[I].Name;
    appendJsonString(Out, KeepsCase ? Name : StringRef(Name).lower(), HexDigits::Lower);
    Out += ':';
    printJson(Out, Values.child(I), Row, Rules, KeepsCase);
  }
  Out += '}';
}

void printJson(std::string &Out, const Vector &Values, size_t Row, Conventions Rules,
               bool KeepsCase) {
  const Type *Ty = Values.type();
  if (Values.isNull(Row) || Ty->is(TypeKind::Void)) {
    Out += "null";
  } else if (Ty->physical() == Physical::List) {
    printList(Out, Values, Values.get<Span>(Row), Rules, KeepsCase);
  } else if (Ty->is(TypeKind::Struct)) {
    printStruct(Out, Values, Row, Rules, KeepsCase);
  } else if (Ty->is(TypeKind::Union)) {
    int64_t Tag = Values.get<int64_t>(Row);
    fmt::format_to(std::back_inserter(Out), "{{{}:", Tag);
    printJson(Out, Values.child(Tag), Row, Rules, KeepsCase);
    Out += '}';
  } else if (Ty->is(TypeKind::Decimal)) {
    printDecimal(Out, Decimal{Values.getDecimal(Row), Ty->scale()}.trimmed());
  } else if (Ty->isText() || Ty->isDateTime()) {
    appendJsonString(Out, cellToString(Values, Row, Rules), HexDigits::Lower);
  } else {
    printCell(Out, Values, Row, Rules);
  }
}

std::string partitionText(const Vector &Values, size_t Row, Conventions Rules) {
  std::string Text;
  if (Values.isNull(Row))
    return Text;
  if (Values.type()->is(TypeKind::Decimal))
    printDecimal(Text, Decimal{Values.getDecimal(Row), Values.type()->scale()}.trimmed());
  else
    printCell(Text, Values, Row, Rules);
  return Text;
}

std::string cellToString(const Vector &Values, size_t Row, Conventions Rules) {
  std::string Text;
  printCell(Text, Values, Row, Rules);
  return Text;
}

} // namespace hivec
