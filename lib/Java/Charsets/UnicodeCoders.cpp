// The character sets that spell every code point by a rule.

#include "Java/Charsets/CharsetCoder.h"
#include "Java/Regex/CodePointSet.h"
#include "Java/Utf8.h"

namespace hivec {
namespace {

constexpr char32_t ByteOrderMark = 0xFEFF;

class Utf8Coder final : public CharsetCoder {
public:
  void encode(StringRef Text, std::string &Out, ErrorHandler) override { Out += Text; }

  void decode(StringRef Bytes, std::string &Out, ErrorHandler Report) override {
    if (isWellFormed(Bytes)) {
      Out += Bytes;
      return;
    }
    while (!Bytes.empty()) {
      StringRef Before = Bytes;
      char32_t CodePoint = takeCodePoint(Bytes);
      if (CodePoint == ReplacementCharacter && !Before.starts_with(ReplacementText))
        Report(Before);
      appendCodePoint(Out, CodePoint);
    }
  }
};

/// UTF-8, except that each half of a pair takes three bytes.
class Cesu8Coder final : public CharsetCoder {
public:
  void encode(StringRef Text, std::string &Out, ErrorHandler) override {
    for (char16_t Unit : toUnits(Text)) {
      if (isHighSurrogate(Unit) || isLowSurrogate(Unit))
        Out += {'\xED', char(0x80 | (Unit >> 6 & 0x3F)), char(0x80 | (Unit & 0x3F))};
      else
        appendCodePoint(Out, Unit);
    }
  }

  void decode(StringRef Bytes, std::string &Out, ErrorHandler Report) override {
    std::u16string Units;
    while (!Bytes.empty()) {
      StringRef Before = Bytes;
      char32_t Unit = ReplacementCharacter;
      if (startsPair(Bytes[0]))
        Bytes = Bytes.drop_front();
      else
        Unit = takeCodePoint(Bytes);
      if (Before.size() - Bytes.size() == 3)
        Unit = (Before[0] & 0xF) << 12 | (Before[1] & 0x3F) << 6 | (Before[2] & 0x3F);
      else if (Unit == ReplacementCharacter)
        Report(Before);
      Units += char16_t(Unit);
    }
    appendUnits(Out, Units);
  }
};

/// UTF-16 and UTF-32. A set whose name has no byte order is big-endian, unless a mark says
/// otherwise.
class WideCoder final : public CharsetCoder {
public:
  explicit WideCoder(StringRef Name)
      : Width(Name.contains("32") ? 4 : 2), IsLittleEndian(Name.contains("LE")),
        WritesMark(Name == "UTF-16" || Name.ends_with("BOM")),
        FollowsMark(Width == 2 ? WritesMark : Name == "UTF-32") {}

  void encode(StringRef Text, std::string &Out, ErrorHandler) override {
    if (WritesMark && !Text.empty())
      put(ByteOrderMark, Out);
    while (!Text.empty()) {
      char32_t CodePoint = takeCodePoint(Text);
      bool IsPair = Width == 2 && CodePoint > 0xFFFF;
      put(IsPair ? char32_t(highSurrogate(CodePoint)) : CodePoint, Out);
      if (IsPair)
        put(lowSurrogate(CodePoint), Out);
    }
  }

  void decode(StringRef Bytes, std::string &Out, ErrorHandler Report) override {
    bool Little = IsLittleEndian;
    if (FollowsMark && get(Bytes, !Little) == ByteOrderMark)
      Little = !Little;
    if ((FollowsMark || Width == 4) && get(Bytes, Little) == ByteOrderMark)
      Bytes = Bytes.drop_front(Width);
    while (!Bytes.empty()) {
      char32_t CodePoint = get(Bytes, Little);
      size_t Size = Width;
      if (Width == 2 && isHighSurrogate(CodePoint)) {
        char32_t Low = get(Bytes.drop_front(Width), Little);
        CodePoint = isLowSurrogate(Low) ? joinSurrogates(CodePoint, Low) : Invalid;
        Size += Width;
      } else if (Width == 2 && (isLowSurrogate(CodePoint) || CodePoint == 0xFFFE)) {
        CodePoint = Invalid;
      }
      if (CodePoint > MaxCodePoint)
        Report(Bytes);
      appendCodePoint(Out, CodePoint > MaxCodePoint ? ReplacementCharacter : CodePoint);
      Bytes = Bytes.substr(Size);
    }
  }

private:
  static constexpr char32_t Invalid = MaxCodePoint + 1;

  void put(char32_t Unit, std::string &Out) const {
    for (size_t I = 0; I < Width; ++I)
      Out += char(Unit >> 8 * (IsLittleEndian ? I : Width - 1 - I));
  }

  char32_t get(StringRef Bytes, bool Little) const {
    if (Bytes.size() < Width)
      return Invalid;
    char32_t Unit = 0;
    for (size_t I = 0; I < Width; ++I)
      Unit = Unit << 8 | uint8_t(Bytes[Little ? Width - 1 - I : I]);
    return Unit;
  }

  size_t Width;
  bool IsLittleEndian, WritesMark, FollowsMark;
};

} // namespace

std::unique_ptr<CharsetCoder> makeUnicodeCoder(StringRef Name) {
  if (Name == "UTF-8")
    return std::make_unique<Utf8Coder>();
  if (Name == "CESU-8")
    return std::make_unique<Cesu8Coder>();
  return std::make_unique<WideCoder>(Name);
}

} // namespace hivec
