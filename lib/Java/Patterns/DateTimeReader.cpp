// Reads the fields of a text by a DateTimePattern. TimeFields.cpp makes a time of them.
#include "Java/Patterns/PatternElement.h"
#include "Java/Zones/ZoneNames.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

namespace hivec {
namespace {

class ElementReader {
  using Form = PatternElement::Form;
  using Signs = PatternElement::Signs;

public:
  ElementReader(StringRef Text, bool IgnoresCase) : Rest(Text), IgnoresCase(IgnoresCase) {}

  bool read(ArrayRef<PatternElement> Elements) {
    return llvm::all_of(Elements, [this](const PatternElement &Element) {
      return Element.PaddedWidth ? readPadded(Element) : readUnpadded(Element);
    });
  }

  StringRef Rest;
  TimeFields Fields;

private:
  bool consume(StringRef Text) {
    return IgnoresCase ? Rest.consume_front_insensitive(Text) : Rest.consume_front(Text);
  }

  bool readPadded(const PatternElement &Element) {
    if (Rest.size() < Element.PaddedWidth)
      return false;
    StringRef After = Rest.drop_front(Element.PaddedWidth);
    Rest = Rest.take_front(Element.PaddedWidth).ltrim(' ');
    return readUnpadded(Element) && std::exchange(Rest, After).empty();
  }

  bool readUnpadded(const PatternElement &Element) {
    int64_t Value = 0;
    switch (Element.Kind) {
    case Form::Literal:
      return consume(Element.Text);
    case Form::Number:
      return readNumber(Element, Value) && Fields.put(Element.Field, Value);
    case Form::TwoDigitYear:
      return readDigits(2, Value) && Fields.put(Element.Field, 2000 + Value);
    case Form::Fraction:
      if (!readDigits(Element.Most, Value))
        return false;
      for (unsigned Digits = Element.Most; Digits < 9; ++Digits)
        Value *= 10;
      return Fields.put(Element.Field, Value);
    case Form::Name:
      return readName(Element);
    case Form::Offset:
      return (consume(Element.Text) ||
              readOffset(2, Element.Least, Element.Most, Element.HasColons, Value)) &&
             Fields.put(TimeField::Offset, Value);
    case Form::GmtOffset:
      return readGmtOffset(Element.Style);
    case Form::ZoneId:
    case Form::ZoneName:
      Fields.Zone = readZone(Element);
      return Fields.Zone != nullptr;
    case Form::Optional:
      if (ElementReader Attempt = *this; Attempt.read(Element.Inner))
        *this = Attempt;
      return true;
    }
    return false;
  }

  size_t digitsAhead() const { return Rest.take_while(llvm::isDigit).size(); }

  bool readDigits(size_t Count, int64_t &Value) {
    if (digitsAhead() < Count || Rest.take_front(Count).getAsInteger(10, Value))
      return false;
    Rest = Rest.drop_front(Count);
    return true;
  }

  bool readNumber(const PatternElement &Element, int64_t &Value) {
    bool Negative = Element.Sign != Signs::None && Rest.consume_front("-");
    bool Plus = !Negative && Element.Sign == Signs::PlusWhenWide && Rest.consume_front("+");
    size_t Ahead = std::min<size_t>(digitsAhead(), Element.Most + Element.Reserved);
    size_t Count = std::max<size_t>(Ahead, Element.Least + Element.Reserved) - Element.Reserved;
    if (!readDigits(Count, Value))
      return false;
    if (Negative)
      return (Value = -Value) != 0;
    return Element.Sign != Signs::PlusWhenWide || Plus == (Count > Element.Least);
  }

  /// Of the values that share a narrow name, Java takes the last.
  bool readName(const PatternElement &Element) {
    auto [First, Last] = rangeOfField(Element.Field);
    for (int64_t Value = Last; Value >= First; --Value)
      if (consume(nameOfValue(Element.Field, Value, Element.Style)))
        return Fields.put(Element.Field, Value);
    return false;
  }

  /// The first Least of the hours, minutes and seconds must be there.
  bool readOffset(size_t HourDigits, unsigned Least, unsigned Most, bool HasColons,
                  int64_t &Seconds) {
    bool Negative = Rest.consume_front("-");
    if (!Negative && !Rest.consume_front("+"))
      return false;
    int64_t Parts[3] = {};
    for (unsigned I = 0; I < Most; ++I) {
      StringRef Before = Rest;
      size_t Digits = I == 0 ? std::clamp<size_t>(digitsAhead(), HourDigits, 2) : 2;
      int64_t Part = 0;
      if ((I > 0 && HasColons && !Rest.consume_front(":")) || !readDigits(Digits, Part) ||
          Part > 59) {
        Rest = Before;
        if (I < Least)
          return false;
        break;
      }
      Parts[I] = Part;
    }
    Seconds = (Parts[0] * 3600 + Parts[1] * 60 + Parts[2]) * (Negative ? -1 : 1);
    return true;
  }

  bool isAtSign() const { return Rest.starts_with('+') || Rest.starts_with('-'); }

  bool readGmtOffset(NameStyle Style) {
    unsigned Wide = Style == NameStyle::Full ? 2 : 1;
    int64_t Seconds = 0;
    return consume("GMT") && (!isAtSign() || readOffset(Wide, Wide, 3, true, Seconds)) &&
           Fields.put(TimeField::Offset, Seconds);
  }

  /// Prefix alone names a zone, unless it is empty.
  const TimeZone *readOffsetZone(StringRef Prefix) {
    StringRef Before = Rest;
    if (int64_t Seconds = 0; !readOffset(2, 2, 3, /*HasColons=*/true, Seconds))
      Rest = Before;
    return TimeZone::ofId((Prefix + Before.drop_back(Rest.size())).str());
  }

  /// A name such as PDT stands for a whole zone, in winter too.
  const TimeZone *readZone(const PatternElement &Element) {
    if (isAtSign())
      return readOffsetZone("");
    for (StringRef Prefix : {"UTC", "UT", "GMT"})
      if (consume(Prefix))
        return readOffsetZone(Prefix);
    StringRef Word =
        Rest.take_while([](char C) { return llvm::isAlnum(C) || StringRef("/_+-").contains(C); });
    if (Element.Kind == Form::ZoneName && !Word.contains('/'))
      if (std::optional<ZoneNameMatch> Named = matchZoneName(Rest, nullptr);
          Named && Named->Name.contains(' ') == (Element.Style == NameStyle::Full) &&
          Named->Name.size() >= StringRef(Word).take_while(llvm::isAlpha).size() &&
          consume(Named->Name))
        return TimeZone::find(Named->Zone->Id);
    const JavaZone *Longest = nullptr;
    for (const JavaZone &Zone : javaZones())
      if ((IgnoresCase ? Word.starts_with_insensitive(Zone.Id) : Word.starts_with(Zone.Id)) &&
          (!Longest || StringRef(Zone.Id).size() > StringRef(Longest->Id).size()))
        Longest = &Zone;
    StringRef Id = Longest ? Longest->Id : "Z";
    return consume(Id) ? TimeZone::ofId(Id) : nullptr;
  }

  bool IgnoresCase;
};

} // namespace

std::optional<DateTimePattern::Parsed> DateTimePattern::parse(StringRef Text, Resolver Style,
                                                              LetterCase Case) const {
  // To a strict resolver, a year without its era is no date.
  if (std::optional<WallTime> Time =
          Fixed && Style != Resolver::Strict ? Fixed->parse(Text) : std::nullopt)
    return Parsed{*Time, true, Fixed->hasTime(), nullptr, std::nullopt};
  ElementReader Reader(Text, Case == LetterCase::Ignored);
  if (!Reader.read(*Elements) || !Reader.Rest.empty())
    return std::nullopt;
  return resolveFields(Reader.Fields, Style);
}

Int128 DateTimePattern::Parsed::instant(const TimeZone &Otherwise) const {
  return Offset ? Time.join() - *Offset * NanosPerSecond
                : (Zone ? *Zone : Otherwise).fromMeanWall(Time.join());
}

} // namespace hivec
