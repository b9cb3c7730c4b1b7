#include "Functions/Support/Utf8.h"

#include <llvm/ADT/StringExtras.h>

#include <utf8proc.h>

namespace hivec {

char32_t takeCodePoint(StringRef &Text) {
  utf8proc_int32_t CodePoint = 0;
  auto Length = utf8proc_iterate(Text.bytes_begin(), utf8proc_ssize_t(Text.size()), &CodePoint);
  Text = Text.drop_front(Length > 0 ? Length : 1);
  return Length > 0 ? char32_t(CodePoint) : U'\uFFFD';
}

std::u32string toCodePoints(StringRef Text) {
  std::u32string CodePoints;
  while (!Text.empty())
    CodePoints += takeCodePoint(Text);
  return CodePoints;
}

void appendCodePoint(std::string &Out, char32_t CodePoint) {
  utf8proc_uint8_t Bytes[4];
  Out.append(Bytes, Bytes + utf8proc_encode_char(utf8proc_int32_t(CodePoint), Bytes));
}

static utf8proc_category_t categoryOf(char32_t CodePoint) {
  return utf8proc_category(utf8proc_int32_t(CodePoint));
}

bool isLetter(char32_t CodePoint) {
  utf8proc_category_t Category = categoryOf(CodePoint);
  return Category >= UTF8PROC_CATEGORY_LU && Category <= UTF8PROC_CATEGORY_LO;
}

bool isDigit(char32_t CodePoint) { return categoryOf(CodePoint) == UTF8PROC_CATEGORY_ND; }
bool isUpperCase(char32_t CodePoint) { return categoryOf(CodePoint) == UTF8PROC_CATEGORY_LU; }
bool isLowerCase(char32_t CodePoint) { return categoryOf(CodePoint) == UTF8PROC_CATEGORY_LL; }

bool isWhitespace(char32_t CodePoint) {
  if (CodePoint < 0x80)
    return llvm::isSpace(char(CodePoint)) || (CodePoint >= 0x1C && CodePoint <= 0x1F);
  utf8proc_category_t Category = categoryOf(CodePoint);
  bool NoBreak = CodePoint == 0xA0 || CodePoint == 0x2007 || CodePoint == 0x202F;
  return !NoBreak && Category >= UTF8PROC_CATEGORY_ZS && Category <= UTF8PROC_CATEGORY_ZP;
}

char32_t toTitleCase(char32_t CodePoint) {
  return CodePoint == U'ß' ? CodePoint : char32_t(utf8proc_totitle(utf8proc_int32_t(CodePoint)));
}

/// Maps the ASCII text that most values are in one loop, and says whether it was that.
static bool mapAscii(StringRef Text, std::string &Out, char First) {
  Out.resize(Text.size());
  char *Next = Out.data(), Seen = 0;
  for (char C : Text) {
    Seen = char(Seen | C);
    *Next++ = char(uint8_t(C - First) < 26 ? C ^ 0x20 : C);
  }
  if (!(Seen & 0x80))
    return true;
  Out.clear();
  return false;
}

void toUpperCase(StringRef Text, std::string &Out) {
  if (mapAscii(Text, Out, 'a'))
    return;
  while (!Text.empty()) {
    char32_t CodePoint = takeCodePoint(Text);
    if (CodePoint == U'ß')
      Out += "SS";
    else
      appendCodePoint(Out, utf8proc_toupper(utf8proc_int32_t(CodePoint)));
  }
}

void toLowerCase(StringRef Text, std::string &Out) {
  if (mapAscii(Text, Out, 'A'))
    return;
  for (char32_t Previous = 0; !Text.empty();) {
    char32_t CodePoint = takeCodePoint(Text);
    StringRef Rest = Text;
    if (CodePoint == U'Σ' && isLetter(Previous) && (Rest.empty() || !isLetter(takeCodePoint(Rest))))
      Out += "ς";
    else
      appendCodePoint(Out, utf8proc_tolower(utf8proc_int32_t(CodePoint)));
    Previous = CodePoint;
  }
}

void replaceAll(StringRef Text, StringRef Old, StringRef New, std::string &Out) {
  Out.clear();
  for (size_t At = 0; (At = Text.find(Old)) != StringRef::npos;) {
    Out += Text.take_front(At);
    Out += New;
    Text = Text.drop_front(At + Old.size());
    if (!Old.empty())
      continue;
    if (Text.empty())
      return;
    StringRef Character = firstCharacters(Text, 1);
    Out += Character;
    Text = Text.drop_front(Character.size());
  }
  Out += Text;
}

} // namespace hivec
