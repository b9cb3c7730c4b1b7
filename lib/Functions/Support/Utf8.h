// Steps through UTF-8 text by characters. A byte that is no valid UTF-8 counts as one character.
#pragma once

#include "Basic/LLVM.h"

#include <string>

namespace hivec {

inline bool isContinuationByte(char C) { return (C & 0xC0) == 0x80; }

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

/// Removes the first character of Text, which must have one. Invalid bytes give U+FFFD.
char32_t takeCodePoint(StringRef &Text);
std::u32string toCodePoints(StringRef Text);
void appendCodePoint(std::string &Out, char32_t CodePoint);

// As Java's Character class.
bool isLetter(char32_t CodePoint);
bool isDigit(char32_t CodePoint);
bool isUpperCase(char32_t CodePoint);
bool isLowerCase(char32_t CodePoint);
bool isWhitespace(char32_t CodePoint);
char32_t toTitleCase(char32_t CodePoint);

/// As Java's String.toUpperCase and toLowerCase. They replace what Out held.
void toUpperCase(StringRef Text, std::string &Out);
void toLowerCase(StringRef Text, std::string &Out);

/// Java's String.replace: an empty Old matches around every character.
void replaceAll(StringRef Text, StringRef Old, StringRef New, std::string &Out);

} // namespace hivec
