#include "Java/Utf8.h"

#include <simdjson.h>

namespace hivec {

bool detail::validateUtf8(StringRef Text) {
  return simdjson::validate_utf8(Text.data(), Text.size());
}

StringRef detail::repairUtf8(StringRef Text, std::string &Buffer) {
  Buffer.clear();
  while (!Text.empty())
    appendCodePoint(Buffer, takeCodePoint(Text));
  return Buffer;
}

/// A malformed sequence is as long as it could still have become a character. Java finds that three
/// bytes spell a surrogate only after the third.
char32_t takeCodePoint(StringRef &Text) {
  auto Lead = uint8_t(Text[0]);
  if (Lead < 0xC2 || Lead > 0xF4) {
    Text = Text.drop_front();
    return Lead < 0x80 ? Lead : ReplacementCharacter;
  }
  size_t Length = Lead < 0xE0 ? 2 : Lead < 0xF0 ? 3 : 4, Taken = 1;
  uint8_t Least = Lead == 0xE0 ? 0xA0 : Lead == 0xF0 ? 0x90 : 0x80;
  uint8_t Most = Lead == 0xF4 ? 0x8F : 0xBF;
  char32_t CodePoint = Lead & (0x7F >> Length);
  for (; Taken < Length && Taken < Text.size(); ++Taken, Least = 0x80, Most = 0xBF) {
    auto Next = uint8_t(Text[Taken]);
    if (Next < Least || Next > Most)
      break;
    CodePoint = CodePoint << 6 | (Next & 0x3F);
  }
  Text = Text.drop_front(Taken);
  bool IsSurrogate = isHighSurrogate(CodePoint) || isLowSurrogate(CodePoint);
  return Taken < Length || IsSurrogate ? ReplacementCharacter : CodePoint;
}

std::u32string toCodePoints(StringRef Text) {
  std::u32string CodePoints;
  while (!Text.empty())
    CodePoints += takeCodePoint(Text);
  return CodePoints;
}

std::u16string toUnits(StringRef Text) {
  std::u16string Units;
  while (!Text.empty()) {
    if (char32_t CodePoint = takeCodePoint(Text); CodePoint <= 0xFFFF)
      Units += char16_t(CodePoint);
    else
      Units += {highSurrogate(CodePoint), lowSurrogate(CodePoint)};
  }
  return Units;
}

void appendCodePoint(std::string &Out, char32_t CodePoint) {
  if (CodePoint < 0x80 || isHighSurrogate(CodePoint) || isLowSurrogate(CodePoint)) {
    Out += CodePoint < 0x80 ? char(CodePoint) : '?';
    return;
  }
  int Following = CodePoint < 0x800 ? 1 : CodePoint < 0x10000 ? 2 : 3;
  Out += char(0xFF80 >> Following | CodePoint >> 6 * Following);
  while (Following--)
    Out += char(0x80 | (CodePoint >> 6 * Following & 0x3F));
}

void appendUnits(std::string &Out, std::u16string_view Units) {
  for (size_t I = 0; I < Units.size(); ++I) {
    char32_t CodePoint = Units[I];
    if (isHighSurrogate(CodePoint) && I + 1 < Units.size() && isLowSurrogate(Units[I + 1]))
      CodePoint = joinSurrogates(CodePoint, Units[++I]);
    appendCodePoint(Out, CodePoint);
  }
}

uint32_t hashOfString(StringRef Text) {
  uint32_t Hash = 0;
  while (!Text.empty()) {
    char32_t CodePoint = takeCodePoint(Text);
    Hash = CodePoint <= 0xFFFF
               ? Hash * 31 + CodePoint
               : (Hash * 31 + highSurrogate(CodePoint)) * 31 + lowSurrogate(CodePoint);
  }
  return Hash;
}

std::string mendJson(StringRef Json) {
  constexpr size_t EscapeSize = 6;
  auto EscapedUnit = [](StringRef Text) {
    uint16_t Unit = 0;
    bool IsEscape = Text.size() >= EscapeSize && Text.starts_with("\\u") &&
                    !Text.slice(2, EscapeSize).getAsInteger(16, Unit);
    return IsEscape ? Unit : 0;
  };
  std::string Buffer, Out;
  for (StringRef Rest = wellFormed(Json, Buffer); !Rest.empty();) {
    char32_t Unit = EscapedUnit(Rest);
    bool IsPair = isHighSurrogate(Unit) && isLowSurrogate(EscapedUnit(Rest.substr(EscapeSize)));
    bool IsHalf = !IsPair && (isHighSurrogate(Unit) || isLowSurrogate(Unit));
    size_t Size = IsPair            ? 2 * EscapeSize
                  : IsHalf          ? EscapeSize
                  : Rest[0] == '\\' ? 2
                                    : Rest.find('\\');
    Out += IsHalf ? "?" : Rest.substr(0, Size);
    Rest = Rest.substr(Size);
  }
  return Out;
}

size_t countUnits(StringRef Text) {
  size_t Count = 0;
  for (char C : Text)
    Count += !isContinuationByte(C) + startsPair(C);
  return Count;
}

size_t skipUnits(StringRef Text, size_t Count) {
  size_t Offset = 0;
  for (; Count && Offset < Text.size(); --Count) {
    auto First = uint8_t(Text[Offset]);
    Offset += First < 0x80 ? 1 : (First & 0xF0) == 0xE0 ? 3 : 2;
  }
  return std::min(Offset, Text.size());
}

StringRef sliceUnits(StringRef Text, size_t First, size_t Count, std::string &Buffer) {
  Text = Text.drop_front(skipUnits(Text, First));
  Text = Text.take_front(skipUnits(Text, Count));
  bool Cuts = Text.size() >= 2 && (isContinuationByte(Text[0]) || startsPair(Text.end()[-2]));
  return Cuts ? replaceHalves(Text, Buffer) : Text;
}

StringRef replaceHalves(StringRef Text, std::string &Buffer) {
  if (isWellFormed(Text))
    return Text;
  Buffer.clear();
  while (!Text.empty()) {
    bool IsPair = startsPair(Text[0]) && Text.size() >= 4 && isContinuationByte(Text[2]);
    bool IsHalf = !IsPair && (startsPair(Text[0]) || isContinuationByte(Text[0]));
    size_t Size = skipUnits(Text, IsPair ? 2 : 1);
    Buffer += IsHalf ? "?" : Text.take_front(Size);
    Text = Text.drop_front(Size);
  }
  return Buffer;
}

void replaceAll(StringRef Text, StringRef Old, StringRef New, std::string &Out) {
  Out.clear();
  if (Old.empty() && !New.empty()) {
    Out = New;
    for (char16_t Unit : toUnits(Text)) {
      appendCodePoint(Out, Unit);
      Out += New;
    }
    return;
  }
  for (size_t At = 0; !Old.empty() && (At = Text.find(Old)) != StringRef::npos;) {
    Out += Text.take_front(At);
    Out += New;
    Text = Text.drop_front(At + Old.size());
  }
  Out += Text;
}

} // namespace hivec
