// The kinds and cases of characters, as JDK 8's Character and String classes give them.
#pragma once

#include "Basic/LLVM.h"

#include <string>

namespace hivec {

bool isLetter(char32_t CodePoint);
bool isDigit(char32_t CodePoint);
bool isWhitespace(char32_t CodePoint);
/// Whether its general category is Lu, or Ll.
bool isUpperCase(char32_t CodePoint);
bool isLowerCase(char32_t CodePoint);

struct Cases {
  char32_t CodePoint, Upper, Lower, Title;
};

Cases casesOf(char32_t CodePoint);
/// Those of every character that has another case.
ArrayRef<Cases> allCases();
/// What characters have in common that differ only in case.
inline char32_t foldCase(char32_t CodePoint) { return casesOf(casesOf(CodePoint).Upper).Lower; }

/// In these a character may become several. They replace what Out held.
void toUpperCase(StringRef Text, std::string &Out);
void toLowerCase(StringRef Text, std::string &Out);

} // namespace hivec
