// UTF-8 text as Java sees it. Java reads each malformed sequence as U+FFFD, counts in UTF-16's
// units, of which a character beyond U+FFFF is a pair, and writes half of a pair as '?'.
#pragma once

#include "Basic/Encoding.h"

#include <cstring>
#include <string>

namespace hivec {

constexpr char32_t ReplacementCharacter = 0xFFFD;
constexpr StringRef ReplacementText = "\xEF\xBF\xBD";

/// Whether C is the first byte of a character beyond U+FFFF.
inline bool startsPair(char C) { return uint8_t(C) >= 0xF0; }

inline bool isHighSurrogate(char32_t Unit) { return Unit >> 10 == 0xD800 >> 10; }
inline bool isLowSurrogate(char32_t Unit) { return Unit >> 10 == 0xDC00 >> 10; }
inline char16_t highSurrogate(char32_t CodePoint) { return 0xD7C0 + (CodePoint >> 10); }
inline char16_t lowSurrogate(char32_t CodePoint) { return 0xDC00 + (CodePoint & 0x3FF); }
inline char32_t joinSurrogates(char32_t High, char32_t Low) {
  return 0x10000 + ((High & 0x3FF) << 10) + (Low & 0x3FF);
}

/// Most values are short, so words that overlap take the place of a loop over the last bytes.
inline bool isAscii(StringRef Text) {
  auto Load = [&]<typename Word>(Word Bits, size_t Offset) {
    std::memcpy(&Bits, Text.data() + Offset, sizeof Bits);
    return Bits;
  };
  size_t Size = Text.size();
  uint64_t Seen = 0;
  auto LoadTwo = [&](size_t Offset) {
    return Load(uint64_t(), Offset) | Load(uint64_t(), Offset + 8);
  };
  if (Size >= 16) {
    for (size_t Offset = 16; Offset + 32 < Size; Offset += 32)
      Seen |= LoadTwo(Offset) | LoadTwo(Offset + 16);
    Seen |= LoadTwo(0) | LoadTwo(Size - std::min<size_t>(Size, 32)) | LoadTwo(Size - 16);
  } else if (Size >= 8) {
    Seen = Load(uint64_t(), 0) | Load(uint64_t(), Size - 8);
  } else if (Size >= 4) {
    Seen = Load(uint32_t(), 0) | Load(uint32_t(), Size - 4);
  } else if (Size) {
    Seen = uint8_t(Text[0] | Text[Size / 2] | Text[Size - 1]);
  }
  return !(Seen & 0x8080808080808080);
}

namespace detail {
bool validateUtf8(StringRef Text);
StringRef repairUtf8(StringRef Text, std::string &Buffer);
} // namespace detail

inline bool isWellFormed(StringRef Text) { return isAscii(Text) || detail::validateUtf8(Text); }

/// Text itself, or else a copy in Buffer with U+FFFD for each malformed sequence.
inline StringRef wellFormed(StringRef Text, std::string &Buffer) {
  return isWellFormed(Text) ? Text : detail::repairUtf8(Text, Buffer);
}

/// Removes the first character of Text, which must have one. A malformed sequence gives U+FFFD.
char32_t takeCodePoint(StringRef &Text);
std::u32string toCodePoints(StringRef Text);
std::u16string toUnits(StringRef Text);
/// A surrogate is written as '?'.
void appendCodePoint(std::string &Out, char32_t CodePoint);
void appendUnits(std::string &Out, std::u16string_view Units);

/// Java's String.hashCode.
uint32_t hashOfString(StringRef Text);

/// The hash of Hadoop's Text, which starts from 1.
inline uint32_t hashOfBytes(StringRef Bytes, uint32_t Hash = 1) {
  for (char Byte : Bytes)
    Hash = 31 * Hash + int8_t(Byte);
  return Hash;
}

/// JSON that is well formed, and has '?' for each \u escape that is half of a pair.
std::string mendJson(StringRef Json);

// The rest take well-formed text. An offset two bytes into a character of four is between the
// halves of its pair.

/// Where the character after the first Count starts; the size of Text when it has fewer.
inline size_t skipCharacters(StringRef Text, size_t Count) {
  size_t Offset = 0;
  for (; Offset < Text.size(); ++Offset)
    if (!isContinuationByte(Text[Offset]) && Count-- == 0)
      break;
  return Offset;
}

inline StringRef firstCharacters(StringRef Text, size_t Count) {
  return Text.take_front(skipCharacters(Text, Count));
}

/// Java's String.length.
size_t countUnits(StringRef Text);
/// The offset after the first Count units; the size of Text when it has fewer.
size_t skipUnits(StringRef Text, size_t Count);
/// Java's String.substring, cut off at the end of Text. It may be in Buffer.
StringRef sliceUnits(StringRef Text, size_t First, size_t Count, std::string &Buffer);
/// For pieces of text that were cut between units: Text, or a copy with '?' for each lone half.
StringRef replaceHalves(StringRef Text, std::string &Buffer);

/// Java's String.replace: an empty Old matches around every unit.
void replaceAll(StringRef Text, StringRef Old, StringRef New, std::string &Out);

} // namespace hivec
