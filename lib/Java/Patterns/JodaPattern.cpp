#include "Java/Patterns/JodaPattern.h"

#include "Basic/Error.h"

#include <llvm/ADT/StringExtras.h>

namespace hivec {
namespace {

bool isJodaNumber(const JodaPattern::Element &Part) {
  return StringRef("yYdDHkKhmsS").contains(Part.Letter) || (Part.Letter == 'M' && Part.Width < 3);
}

class JodaReader {
public:
  JodaReader(StringRef Text, Conventions Rules)
      : Rest(Text), Zone(&Rules.zone()), By(Rules.calendar()) {}

  bool read(ArrayRef<JodaPattern::Element> Pattern, Int128 &Timestamp) {
    for (size_t I = 0; I < Pattern.size(); ++I)
      if (!readElement(Pattern[I], I + 1 < Pattern.size() && isJodaNumber(Pattern[I + 1])))
        return false;
    if (!Rest.empty() || Day > daysInMonth(Year, Month, By))
      return false;
    int64_t Seconds = (Hour + (Afternoon && Hour < 12 ? 12 : 0)) * 3600 + Minute * 60 + Second;
    WallTime Wall{daysFromCivil(Year, Month, Day, By) + DayOfYear - 1,
                  Seconds * NanosPerSecond + Millis * NanosPerMilli};
    Timestamp = Zone->toInstant(Wall.join());
    return true;
  }

private:
  StringRef takeDigits(size_t Limit) {
    StringRef Digits = Rest.take_front(Limit).take_while(llvm::isDigit);
    Rest = Rest.drop_front(Digits.size());
    return Digits;
  }

  bool readNumber(size_t Limit, int Least, int Most, int &Value) {
    return !takeDigits(Limit).getAsInteger(10, Value) && Value >= Least && Value <= Most;
  }

  /// Takes a name or its first three letters, and gives its index from 1.
  bool readName(std::initializer_list<StringRef> Names, int &Index) {
    Index = 1;
    for (StringRef Name : Names) {
      if (Rest.consume_front_insensitive(Name) || Rest.consume_front_insensitive(Name.substr(0, 3)))
        return true;
      ++Index;
    }
    return false;
  }

  bool readZone(bool IsOffset) {
    StringRef Name = Rest.take_while([&](char C) {
      return IsOffset ? StringRef("+-:0123456789").contains(C)
                      : llvm::isAlpha(C) || C == '/' || C == '_';
    });
    Rest = Rest.drop_front(Name.size());
    if (Name.empty())
      Zone = IsOffset && Rest.consume_front("Z") ? &TimeZone::utc() : nullptr;
    else
      Zone = TimeZone::find((IsOffset ? "GMT" : "") + Name.str());
    return Zone != nullptr;
  }

  bool readElement(const JodaPattern::Element &Part, bool NumberFollows) {
    size_t Two = std::max(Part.Width, 2u);
    int Index = 0;
    switch (Part.Letter) {
    case 'y':
    case 'Y':
      if (!readNumber(NumberFollows ? Part.Width : 6, 0, 999'999, Year))
        return false;
      // Joda's window of two-digit years moves with the clock; a fixed one keeps reads repeatable.
      if (Part.Width == 2 && Year < 100)
        Year += Year < 50 ? 2000 : 1900;
      return true;
    case 'M':
      return isJodaNumber(Part)
                 ? readNumber(2, 1, 12, Month)
                 : readName({"January", "February", "March", "April", "May", "June", "July",
                             "August", "September", "October", "November", "December"},
                            Month);
    case 'd':
      return readNumber(Two, 1, 31, Day);
    case 'D':
      return readNumber(3, 1, 366, DayOfYear);
    case 'E':
      return readName(
          {"Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"}, Index);
    case 'a':
      Afternoon = Rest.consume_front_insensitive("PM");
      return Afternoon || Rest.consume_front_insensitive("AM");
    case 'H':
    case 'K':
      return readNumber(Two, 0, Part.Letter == 'H' ? 23 : 11, Hour);
    case 'k':
    case 'h': {
      int Last = Part.Letter == 'k' ? 24 : 12;
      bool Valid = readNumber(Two, 1, Last, Hour);
      Hour %= Last;
      return Valid;
    }
    case 'm':
      return readNumber(Two, 0, 59, Minute);
    case 's':
      return readNumber(Two, 0, 59, Second);
    case 'S': {
      StringRef Digits = takeDigits(Part.Width); // Joda keeps milliseconds only.
      return !Digits.empty() &&
             !StringRef(Digits.str() + "00").take_front(3).getAsInteger(10, Millis);
    }
    case 'Z':
    case 'z':
      return readZone(Part.Letter == 'Z' && Part.Width < 3);
    default:
      return Rest.consume_front_insensitive(StringRef(&Part.Literal, 1));
    }
  }

  StringRef Rest;
  int Year = 1970, Month = 1, Day = 1, DayOfYear = 1, Hour = 0, Minute = 0, Second = 0, Millis = 0;
  bool Afternoon = false;
  const TimeZone *Zone;
  Calendar By;
};

} // namespace

JodaPattern::JodaPattern(StringRef Pattern, StringRef Origin) {
  bool Quoted = false;
  for (StringRef Rest = Pattern; !Rest.empty();) {
    char C = Rest[0];
    unsigned Width = 1;
    if (Rest.starts_with("''")) {
      Elements.push_back({0, C, Width = 2});
    } else if (C == '\'') {
      Quoted = !Quoted;
    } else if (Quoted || !llvm::isAlpha(C)) {
      Elements.push_back({0, C, 1});
    } else if (StringRef("yYMdDEaHkKhmsSZz").contains(C)) {
      Elements.push_back({C, 0, Width = Rest.size() - Rest.ltrim(C).size()});
    } else {
      fail(ErrorMsg::INVALID_SETTING, "{}: cannot use the letter '{}' in '{}'", Origin, C, Pattern);
    }
    Rest = Rest.drop_front(Width);
  }
}

bool JodaPattern::parse(StringRef Text, Conventions Rules, Int128 &Timestamp) const {
  return JodaReader(Text, Rules).read(Elements, Timestamp);
}

} // namespace hivec
