// Compiles a DateTimePattern, and prints by it. DateTimeReader.cpp reads by it.
#include "Java/Patterns/DateTimePattern.h"

#include "Java/Patterns/PatternElement.h"
#include "Java/Zones/ZoneNames.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

namespace hivec {
namespace {

using Form = PatternElement::Form;
using Signs = PatternElement::Signs;
using MaybeElement = std::optional<PatternElement>;

constexpr unsigned WidestNumber = 19;

/// One letter takes any number of digits, and several just as many as they are.
MaybeElement numberElement(TimeField Field, unsigned Count, unsigned MostLetters) {
  if (Count > MostLetters)
    return std::nullopt;
  return Count == 1 ? PatternElement{Form::Number, Field, 1, WidestNumber, Signs::Minus}
                    : PatternElement{Form::Number, Field, Count, Count};
}

MaybeElement weekElement(TimeField Field, unsigned Count, unsigned MostLetters) {
  return Count > MostLetters ? MaybeElement() : PatternElement{Form::Number, Field, Count, 2};
}

MaybeElement yearElement(TimeField Field, unsigned Count) {
  if (Count == 2)
    return PatternElement{Form::TwoDigitYear, Field, 2, 2};
  if (Count > WidestNumber)
    return std::nullopt;
  return PatternElement{Form::Number, Field, Count, WidestNumber,
                        Count < 4 ? Signs::Minus : Signs::PlusWhenWide};
}

MaybeElement nameElement(Form Kind, TimeField Field, unsigned Count, unsigned MostLetters = 5) {
  if (Count > MostLetters)
    return std::nullopt;
  return PatternElement{.Kind = Kind,
                        .Field = Field,
                        .Style = Count < 4    ? NameStyle::Short
                                 : Count == 4 ? NameStyle::Full
                                              : NameStyle::Narrow};
}

/// As for that many letters X: +HH[mm], +HHmm, +HH:mm, +HHmm[ss] and +HH:mm[:ss].
MaybeElement offsetElement(unsigned Count, StringRef ForZero) {
  if (Count > 5)
    return std::nullopt;
  return PatternElement{.Kind = Form::Offset,
                        .Least = Count == 1 ? 1u : 2u,
                        .Most = Count < 4 ? 2u : 3u,
                        .Text = ForZero.str(),
                        .HasColons = Count == 3 || Count == 5};
}

MaybeElement elementOf(char Letter, unsigned Count) {
  using enum TimeField;
  switch (Letter) {
  case 'G':
    return nameElement(Form::Name, Era, Count);
  case 'u':
    return yearElement(Year, Count);
  case 'y':
    return yearElement(YearOfEra, Count);
  case 'Y':
    return yearElement(WeekYear, Count);
  case 'Q':
  case 'q':
    return Count < 3 ? numberElement(Quarter, Count, 2) : nameElement(Form::Name, Quarter, Count);
  case 'M':
  case 'L':
    return Count < 3 ? numberElement(Month, Count, 2) : nameElement(Form::Name, Month, Count);
  case 'w':
    return weekElement(WeekOfYear, Count, 2);
  case 'W':
    return weekElement(WeekOfMonth, Count, 1);
  case 'D':
    return numberElement(DayOfYear, Count, 3);
  case 'd':
    return numberElement(DayOfMonth, Count, 2);
  case 'F':
    return numberElement(AlignedWeekday, Count, 1);
  case 'e':
  case 'c':
    if (Count < 3)
      return weekElement(UsWeekday, Count, Letter == 'e' ? 2 : 1);
    [[fallthrough]];
  case 'E':
    return nameElement(Form::Name, Weekday, Count);
  case 'a':
    return nameElement(Form::Name, HalfDay, Count, 1);
  case 'H':
    return numberElement(Hour, Count, 2);
  case 'k':
    return numberElement(ClockHour, Count, 2);
  case 'K':
    return numberElement(HourOfHalfDay, Count, 2);
  case 'h':
    return numberElement(ClockHourOfHalfDay, Count, 2);
  case 'm':
    return numberElement(Minute, Count, 2);
  case 's':
    return numberElement(Second, Count, 2);
  case 'S':
    return Count > 9 ? MaybeElement() : PatternElement{Form::Fraction, Nano, Count, Count};
  case 'n':
    return numberElement(Nano, Count, WidestNumber);
  case 'A':
    return numberElement(MilliOfDay, Count, WidestNumber);
  case 'N':
    return numberElement(NanoOfDay, Count, WidestNumber);
  case 'V':
    return Count == 2 ? PatternElement{Form::ZoneId} : MaybeElement();
  case 'z':
    return nameElement(Form::ZoneName, Offset, Count, 4);
  case 'O':
    return Count == 1 || Count == 4 ? nameElement(Form::GmtOffset, Offset, Count) : std::nullopt;
  case 'Z':
    return Count < 4    ? offsetElement(2, "+0000")
           : Count == 4 ? nameElement(Form::GmtOffset, Offset, Count)
                        : offsetElement(Count, "Z");
  case 'X':
    return offsetElement(Count, "Z");
  case 'x':
    return offsetElement(Count, Count == 1 ? "+00" : Count % 2 == 0 ? "+0000" : "+00:00");
  default:
    return std::nullopt;
  }
}

unsigned consumeRun(StringRef &Pattern) {
  size_t Before = Pattern.size();
  Pattern = Pattern.ltrim(Pattern.front());
  return unsigned(Before - Pattern.size());
}

MaybeElement consumeLetters(StringRef &Pattern) {
  unsigned PaddedWidth = Pattern.starts_with('p') ? consumeRun(Pattern) : 0;
  if (Pattern.empty())
    return std::nullopt;
  char Letter = Pattern.front();
  MaybeElement Element = elementOf(Letter, consumeRun(Pattern));
  if (Element)
    Element->PaddedWidth = PaddedWidth;
  return Element;
}

/// After the opening quote. Two quotes stand for one, alone or inside others.
MaybeElement consumeQuoted(StringRef &Pattern) {
  PatternElement Element{Form::Literal};
  for (; !Pattern.empty(); Pattern = Pattern.drop_front()) {
    if (Pattern.consume_front("'") && !Pattern.starts_with('\'')) {
      if (Element.Text.empty())
        Element.Text = "'";
      return Element;
    }
    Element.Text += Pattern.front();
  }
  return std::nullopt;
}

/// In yyyyMMdd the year must leave four digits for the numbers of a fixed width that follow it.
void reserveDigits(std::vector<PatternElement> &Elements) {
  unsigned Following = 0;
  for (PatternElement &Element : llvm::reverse(Elements)) {
    bool IsNumber =
        llvm::is_contained({Form::Number, Form::TwoDigitYear, Form::Fraction}, Element.Kind) &&
        Element.PaddedWidth == 0;
    bool IsFixed = IsNumber && Element.Least == Element.Most && Element.Sign == Signs::None;
    Element.Reserved = IsNumber && !IsFixed ? Following : 0;
    Following = IsFixed ? Following + Element.Most : 0;
  }
}

/// Up to the bracket that closes an optional section, or else to the end.
bool compileSection(StringRef &Pattern, unsigned Depth, std::vector<PatternElement> &Elements) {
  constexpr unsigned DeepestSection = 100;
  while (!Pattern.empty() && !(Depth > 0 && Pattern.consume_front("]"))) {
    MaybeElement Element;
    if (llvm::isAlpha(Pattern.front())) {
      Element = consumeLetters(Pattern);
    } else if (Pattern.consume_front("'")) {
      Element = consumeQuoted(Pattern);
    } else if (Pattern.consume_front("[")) {
      Element = PatternElement{Form::Optional};
      if (Depth == DeepestSection || !compileSection(Pattern, Depth + 1, Element->Inner))
        return false;
    } else if (!StringRef("]{}#").contains(Pattern.front())) {
      Element = PatternElement{.Kind = Form::Literal, .Text = Pattern.take_front().str()};
      Pattern = Pattern.drop_front();
    }
    if (!Element)
      return false;
    Elements.push_back(std::move(*Element));
  }
  reserveDigits(Elements);
  return true;
}

class ElementPrinter {
public:
  ElementPrinter(std::string &Out, Int128 Instant, const TimeZone &Zone)
      : Out(Out), Zone(Zone), Seconds(divideNanos(Instant, NanosPerSecond)),
        Time(WallTime::split(Zone.toMeanWall(Instant))),
        Offset(int32_t((Time.join() - Instant) / NanosPerSecond)) {}

  bool print(ArrayRef<PatternElement> Elements) {
    for (const PatternElement &Element : Elements) {
      size_t Start = Out.size();
      if (!printUnpadded(Element))
        return false;
      if (Element.PaddedWidth == 0)
        continue;
      if (Out.size() - Start > Element.PaddedWidth)
        return false;
      Out.insert(Start, Element.PaddedWidth - (Out.size() - Start), ' ');
    }
    return true;
  }

private:
  bool printUnpadded(const PatternElement &Element) {
    switch (Element.Kind) {
    case Form::Literal:
      Out += Element.Text;
      break;
    case Form::Number:
      return printNumber(fieldOf(Element.Field, Time), Element);
    case Form::TwoDigitYear:
      printDigits(std::abs(fieldOf(Element.Field, Time)) % 100, 2);
      break;
    case Form::Fraction:
      printDigits(Time.nanos(), 9);
      Out.resize(Out.size() - 9 + Element.Most);
      break;
    case Form::Name:
      Out += nameOfValue(Element.Field, fieldOf(Element.Field, Time), Element.Style);
      break;
    case Form::Offset:
      if (std::abs(Offset) < (Element.Most == 3 ? 1 : 60))
        Out += Element.Text;
      else
        printOffset(2, Element.Least, Element.Most, Element.HasColons);
      break;
    case Form::GmtOffset:
      Out += "GMT";
      if (unsigned Wide = Element.Style == NameStyle::Full ? 2 : 1; Offset != 0)
        printOffset(Wide, Wide, 3, /*HasColons=*/true);
      break;
    case Form::ZoneId:
      Out += Zone.idAt(Seconds);
      break;
    case Form::ZoneName:
      printZoneName(Element.Style);
      break;
    case Form::Optional:
      return print(Element.Inner);
    }
    return true;
  }

  void printDigits(int64_t Value, size_t Width) {
    fmt::format_int Digits(Value);
    Out.append(Width - std::min(Width, Digits.size()), '0').append(Digits.data(), Digits.size());
  }

  bool printNumber(int64_t Value, const PatternElement &Element) {
    size_t Width = fmt::format_int(std::abs(Value)).size();
    if (Value < 0)
      Out += '-';
    else if (Element.Sign == Signs::PlusWhenWide && Width > Element.Least)
      Out += '+';
    printDigits(std::abs(Value), Element.Least);
    return Width <= Element.Most;
  }

  /// Past the first Least parts, those at the end that are 0 are left out.
  void printOffset(unsigned HourDigits, unsigned Least, unsigned Most, bool HasColons) {
    int32_t Size = std::abs(Offset), Parts[] = {Size / 3600, Size / 60 % 60, Size % 60};
    while (Most > Least && Parts[Most - 1] == 0)
      --Most;
    Out += Offset < 0 ? '-' : '+';
    printDigits(Parts[0], HourDigits);
    for (unsigned I = 1; I < Most; ++I) {
      Out += HasColons ? ":" : "";
      printDigits(Parts[I], 2);
    }
  }

  void printZoneName(NameStyle Style) {
    const JavaZone *Known = Zone.names();
    if (!Known) {
      Out += Zone.idAt(Seconds);
      return;
    }
    const JavaZone::Names &Names = Zone.savingAt(Seconds) ? Known->Daylight : Known->Standard;
    Out += Style == NameStyle::Full ? Names.Long : Names.Short;
  }

  std::string &Out;
  const TimeZone &Zone;
  int64_t Seconds;
  WallTime Time;
  int32_t Offset;
};

} // namespace

std::optional<DateTimePattern> DateTimePattern::compile(StringRef Pattern) {
  DateTimePattern Result;
  Result.Fixed = FixedTimePattern::compile(Pattern, "yu");
  std::vector<PatternElement> Elements;
  if (!compileSection(Pattern, 0, Elements))
    return std::nullopt;
  Result.Elements = std::make_shared<const std::vector<PatternElement>>(std::move(Elements));
  return Result;
}

bool DateTimePattern::format(std::string &Out, Int128 Instant, const TimeZone &Zone) const {
  return (Fixed && Fixed->format(Out, Instant, Zone)) ||
         ElementPrinter(Out, Instant, Zone).print(*Elements);
}

} // namespace hivec
