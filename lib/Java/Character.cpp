#include "Java/Character.h"

#include "Java/Regex/CodePointSet.h"
#include "Java/Utf8.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

#include <array>
#include <bitset>

namespace hivec {
namespace {

constexpr Cases CaseTable[] = {
#define HIVEC_CASE(...) {__VA_ARGS__},
#include "Java/Unicode.def"
};

struct LongUpperCase {
  char32_t CodePoint;
  char32_t Parts[4]; ///< Ends with 0.
};

constexpr LongUpperCase LongUpperCases[] = {
#define HIVEC_LONG_UPPER_CASE(CodePoint, ...) {CodePoint, {__VA_ARGS__}},
#include "Java/Unicode.def"
};

/// Finds a character up to U+FFFF without a search.
class Category {
public:
  explicit Category(StringRef Name) : Members(namedSet(SetKind::Category, Name)) {
    for (auto [First, Last] : Members.ranges())
      for (char32_t CodePoint = First; CodePoint <= Last && CodePoint < Basic.size(); ++CodePoint)
        Basic.set(CodePoint);
  }

  bool contains(char32_t CodePoint) const {
    return CodePoint < Basic.size() ? Basic[CodePoint] : Members.contains(CodePoint);
  }

private:
  CodePointSet Members;
  std::bitset<0x10000> Basic;
};

/// For each 32 code points, the first entry of CaseTable that is not before them.
constexpr unsigned PageBits = 5;
constexpr auto CasePages = [] {
  std::array<uint16_t, (std::end(CaseTable)[-1].CodePoint >> PageBits) + 2> Pages{};
  uint16_t Entry = 0;
  for (size_t Page = 0; Page < Pages.size(); ++Page) {
    while (Entry < std::size(CaseTable) && CaseTable[Entry].CodePoint >> PageBits < Page)
      ++Entry;
    Pages[Page] = Entry;
  }
  return Pages;
}();

/// Maps the ASCII text that most values are in one loop, and says whether it was that.
bool mapAscii(StringRef Text, std::string &Out, char First) {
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

/// Whether the word has a letter with case on one side of a place. A word is made of letters and
/// digits with their marks, and one joining sign may stand between two letters.
template <typename Iterator> bool wordHasCasedLetter(Iterator Next, Iterator End) {
  static const Category Cased("LC"), Marks("M"), Formats("Cf"), Dashes("Pd"), Connectors("Pc");
  for (bool AfterLetter = true; Next != End; ++Next) {
    if (Cased.contains(*Next))
      return true;
    if (Marks.contains(*Next) || Formats.contains(*Next))
      continue;
    bool Joins = (Dashes.contains(*Next) || Connectors.contains(*Next) ||
                  std::u32string_view(U"\"'.\u2027").find(*Next) != std::u32string_view::npos) &&
                 AfterLetter && std::next(Next) != End && isLetter(*std::next(Next));
    bool IsJapanese = *Next >= 0x3005 && *Next <= 0x9FA5;
    AfterLetter = isLetter(*Next) && !IsJapanese;
    if (!AfterLetter && !Joins && !isDigit(*Next))
      return false;
  }
  return false;
}

} // namespace

bool isLetter(char32_t CodePoint) {
  static const Category Letters("L");
  return Letters.contains(CodePoint);
}

bool isDigit(char32_t CodePoint) {
  static const Category Digits("Nd");
  return Digits.contains(CodePoint);
}

bool isWhitespace(char32_t CodePoint) {
  static const Category Spaces("javaWhitespace");
  return Spaces.contains(CodePoint);
}

bool isUpperCase(char32_t CodePoint) {
  static const Category Capitals("Lu");
  return Capitals.contains(CodePoint);
}

bool isLowerCase(char32_t CodePoint) {
  static const Category SmallLetters("Ll");
  return SmallLetters.contains(CodePoint);
}

ArrayRef<Cases> allCases() { return CaseTable; }

Cases casesOf(char32_t CodePoint) {
  if (size_t Page = CodePoint >> PageBits; Page + 1 < CasePages.size()) {
    const Cases *End = CaseTable + CasePages[Page + 1];
    const Cases *Found = std::ranges::lower_bound(CaseTable + CasePages[Page], End, CodePoint, {},
                                                  &Cases::CodePoint);
    if (Found != End && Found->CodePoint == CodePoint)
      return *Found;
  }
  return {CodePoint, CodePoint, CodePoint, CodePoint};
}

void toUpperCase(StringRef Text, std::string &Out) {
  if (mapAscii(Text, Out, 'a'))
    return;
  while (!Text.empty()) {
    char32_t CodePoint = takeCodePoint(Text);
    const LongUpperCase *Long =
        CodePoint < LongUpperCases[0].CodePoint
            ? LongUpperCases
            : std::ranges::lower_bound(LongUpperCases, CodePoint, {}, &LongUpperCase::CodePoint);
    if (Long == std::end(LongUpperCases) || Long->CodePoint != CodePoint)
      appendCodePoint(Out, casesOf(CodePoint).Upper);
    else
      for (char32_t Part : std::u32string_view(Long->Parts))
        appendCodePoint(Out, Part);
  }
}

void toLowerCase(StringRef Text, std::string &Out) {
  if (mapAscii(Text, Out, 'A'))
    return;
  std::u32string All; // Needed only to look around a sigma.
  size_t Index = 0;
  for (StringRef Rest = Text; !Rest.empty(); ++Index) {
    char32_t CodePoint = takeCodePoint(Rest);
    if (CodePoint == U'Σ' && All.empty())
      All = toCodePoints(Text);
    if (CodePoint == U'İ')
      Out += "i\u0307";
    else if (CodePoint == U'Σ' && wordHasCasedLetter(All.rend() - Index, All.rend()) &&
             !wordHasCasedLetter(All.begin() + Index + 1, All.end()))
      Out += "ς";
    else
      appendCodePoint(Out, casesOf(CodePoint).Lower);
  }
}

} // namespace hivec
