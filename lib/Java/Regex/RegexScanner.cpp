#include "Java/Regex/RegexScanner.h"

#include "Basic/Error.h"
#include "Java/Character.h"
#include "Java/Utf8.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringSwitch.h>

namespace hivec {

static unsigned digitValue(char32_t C) { return C < 0x80 ? llvm::hexDigitValue(char(C)) : ~0u; }

/// Writes each character between \Q and \E as an escape of its own.
static std::u32string expandQuotes(StringRef Pattern) {
  std::u32string Text;
  for (bool Quoted = false; !Pattern.empty();) {
    if (Pattern.consume_front(Quoted ? "\\E" : "\\Q")) {
      Quoted = !Quoted;
    } else if (Quoted) {
      Text += toCodePoints(fmt::format("\\x{{{:X}}}", uint32_t(takeCodePoint(Pattern))));
    } else {
      Text += takeCodePoint(Pattern);
      if (Text.back() == '\\' && !Pattern.empty())
        Text += takeCodePoint(Pattern);
    }
  }
  return Text;
}

RegexScanner::RegexScanner(StringRef Pattern) : Pattern(Pattern), Text(expandQuotes(Pattern)) {}

void RegexScanner::refuse(StringRef Why) const {
  fail(ErrorMsg::FUNCTION_FAILED, "'{}' is no regular expression: {}", Pattern, Why);
}

char32_t RegexScanner::peekRaw(size_t Ahead) const {
  return Next + Ahead < Text.size() ? Text[Next + Ahead] : End;
}

char32_t RegexScanner::takeRaw() { return Next < Text.size() ? Text[Next++] : End; }

char32_t RegexScanner::peek() {
  while (Flags.AllowsComments) {
    if (peekRaw() == '#')
      for (CodePointSet Ends = lineEnds(); peekRaw() != End && !Ends.contains(peekRaw());)
        ++Next;
    else if (peekRaw() < 0x80 && llvm::isSpace(char(peekRaw())))
      ++Next;
    else
      break;
  }
  return peekRaw();
}

char32_t RegexScanner::take() {
  peek();
  return takeRaw();
}

bool RegexScanner::consume(char32_t Wanted) {
  bool Found = peek() == Wanted;
  Next += Found;
  return Found;
}

CodePointSet RegexScanner::lineEnds() const {
  return CodePointSet::parse(Flags.UnixLines ? "A" : "A D 85 2028-2029");
}

CodePointSet RegexScanner::wordCharacters() const {
  return Flags.UnicodeClasses ? namedSet(SetKind::Property, "Word")
                              : CodePointSet::parse("30-39 41-5A 5F 61-7A");
}

CodePointSet RegexScanner::takeSet() {
  if (consume('.'))
    return Flags.DotTakesAll ? ~CodePointSet() : ~lineEnds();
  if (consume('['))
    return takeClass();
  if (std::optional<CodePointSet> Set = takeEscapedSet())
    return *Set;
  return withCases(takeCharacter());
}

CodePointSet RegexScanner::takeClass() {
  bool Negated = peekRaw() == '^' && consume('^');
  CodePointSet Members = takeClassMembers(Negated);
  take();
  return Members;
}

/// Stops before the closing bracket. In JDK 8, ^ negates only the members that stand directly in
/// the class: not a class inside it, nor what follows &&.
CodePointSet RegexScanner::takeClassMembers(bool Negated) {
  constexpr unsigned MaxClassDepth = 1000;
  if (++ClassDepth > MaxClassDepth)
    refuse("its classes nest too deeply");
  std::optional<CodePointSet> Members;
  while (peek() != ']' || !Members) {
    if (peek() == End)
      refuse("a [ is not closed");
    if (consume('[')) {
      Members = Members.value_or(CodePointSet()) | takeClass();
    } else if (peek() == '&' && peekRaw(1) == '&') {
      Next += 2;
      std::optional<CodePointSet> Other = takeIntersected();
      if (!Members && !Other)
        refuse("&& has nothing on either side");
      if (Other)
        Members = Members ? *Members & *Other : *Other;
    } else if (Negated) {
      Members = Members.value_or(~CodePointSet()) & ~takeClassMember();
    } else {
      Members = Members.value_or(CodePointSet()) | takeClassMember();
    }
  }
  --ClassDepth;
  return *Members;
}

std::optional<CodePointSet> RegexScanner::takeIntersected() {
  std::optional<CodePointSet> Members;
  while (peek() != ']' && peek() != '&')
    Members = consume('[') ? Members.value_or(CodePointSet()) | takeClass()
                           : takeClassMembers(/*Negated=*/false);
  return Members;
}

CodePointSet RegexScanner::takeClassMember() {
  bool IsVerticalTab = peek() == '\\' && peekRaw(1) == 'v' && peekRaw(2) == '-';
  if (std::optional<CodePointSet> Set = IsVerticalTab ? std::nullopt : takeEscapedSet())
    return *Set;
  char32_t First = takeCharacter();
  if (peek() != '-' || peekRaw(1) == '[' || peekRaw(1) == ']')
    return withCases(First);
  take();
  char32_t Last = takeCharacter();
  if (Last == End)
    refuse("a [ is not closed");
  if (Last < First)
    refuse("a range in a class runs backwards");
  return withCases(First, Last);
}

std::optional<CodePointSet> RegexScanner::takeEscapedSet() {
  char32_t Letter = peek() == '\\' ? peekRaw(1) : End;
  if (Letter >= 0x80 || !StringRef("dDsSwWhHvVpP").contains(char(Letter)))
    return std::nullopt;
  Next += 2;
  CodePointSet Set;
  switch (llvm::toLower(char(Letter))) {
  case 'd':
    Set = Flags.UnicodeClasses ? namedSet(SetKind::Property, "Digit") : CodePointSet('0', '9');
    break;
  case 's':
    Set = Flags.UnicodeClasses ? namedSet(SetKind::Property, "White_Space")
                               : CodePointSet::parse("9-D 20");
    break;
  case 'w':
    Set = wordCharacters();
    break;
  case 'h':
    Set = CodePointSet::parse("9 20 A0 1680 180E 2000-200A 202F 205F 3000");
    break;
  case 'v':
    Set = CodePointSet::parse("A-D 85 2028-2029");
    break;
  default:
    Set = takeProperty();
  }
  return llvm::isUpper(char(Letter)) ? ~Set : Set;
}

CodePointSet RegexScanner::takeProperty() {
  std::string Name;
  bool HasBraces = consume('{');
  do {
    if (peekRaw() == End)
      refuse("the name after \\p is not complete");
    appendCodePoint(Name, takeRaw());
  } while (HasBraces && !consume('}'));
  std::optional<CodePointSet> Set = findProperty(Name);
  if (!Set)
    refuse(fmt::format("no class, block or script of characters is named '{}'", Name));
  return *Set;
}

std::optional<CodePointSet> RegexScanner::findProperty(StringRef Name) const {
  if (Name.contains('=')) {
    auto [Key, Value] = Name.split('=');
    auto Kind = llvm::StringSwitch<std::optional<SetKind>>(Key)
                    .CasesLower({"sc", "script"}, SetKind::Script)
                    .CasesLower({"blk", "block"}, SetKind::Block)
                    .CasesLower({"gc", "general_category"}, SetKind::Category)
                    .Default(std::nullopt);
    return Kind ? findNamedSet(*Kind, Value) : std::nullopt;
  }
  if (Name.consume_front("In"))
    return findNamedSet(SetKind::Block, Name);
  if (Name.consume_front("Is")) {
    for (SetKind Kind : {SetKind::Property, SetKind::Category, SetKind::Script})
      if (std::optional<CodePointSet> Set = findNamedSet(Kind, Name))
        return Set;
    return std::nullopt;
  }
  StringRef ForPosixName = llvm::StringSwitch<StringRef>(Name)
                               .CaseLower("alpha", "Alphabetic")
                               .CaseLower("lower", "Lowercase")
                               .CaseLower("upper", "Uppercase")
                               .CaseLower("space", "White_Space")
                               .CaseLower("punct", "Punctuation")
                               .CaseLower("xdigit", "Hex_Digit")
                               .CaseLower("cntrl", "Control")
                               .CasesLower({"alnum", "digit", "blank", "graph", "print"}, Name)
                               .Default("");
  if (Flags.UnicodeClasses && !ForPosixName.empty())
    return findNamedSet(SetKind::Property, ForPosixName);
  return findNamedSet(SetKind::Category, Name);
}

char32_t RegexScanner::takeCharacter() {
  if (char32_t Plain = take(); Plain != '\\')
    return Plain;
  char32_t Letter = takeRaw();
  switch (Letter) {
  case '0':
    return takeNumber(8, 1, peek() <= '3' ? 3 : 2);
  case 'u':
    return takeUnitEscape();
  case 'x': {
    if (!consume('{'))
      return takeNumber(16, 2, 2);
    char32_t CodePoint = takeNumber(16, 1, SIZE_MAX);
    if (!consume('}'))
      refuse("\\x{ is not closed");
    return CodePoint;
  }
  case 'c':
    if (peek() == End)
      refuse("it ends with \\c");
    return take() ^ 0x40;
  case End:
    refuse("it ends with a backslash");
  }
  if (Letter >= 0x80 || !llvm::isAlnum(char(Letter)))
    return Letter;
  static constexpr std::pair<char32_t, char32_t> Controls[] = {
      {'a', '\a'}, {'e', '\x1B'}, {'f', '\f'}, {'n', '\n'}, {'r', '\r'}, {'t', '\t'}, {'v', '\v'}};
  for (auto [Name, Control] : Controls)
    if (Name == Letter)
      return Control;
  refuse(fmt::format("\\{} has no meaning here", char(Letter)));
}

char32_t RegexScanner::takeNumber(unsigned Radix, size_t Least, size_t Most) {
  char32_t Value = 0;
  size_t Digits = 0;
  for (; Digits < Most && digitValue(peek()) < Radix; ++Digits)
    if ((Value = Value * Radix + digitValue(take())) > MaxCodePoint)
      refuse("a code point is above 10FFFF");
  if (Digits < Least)
    refuse("an escape has too few digits");
  return Value;
}

char32_t RegexScanner::takeUnitEscape() {
  char32_t Unit = takeNumber(16, 4, 4);
  size_t After = Next;
  if (isHighSurrogate(Unit) && consume('\\') && consume('u'))
    if (char32_t Low = takeNumber(16, 4, 4); isLowSurrogate(Low))
      return joinSurrogates(Unit, Low);
  Next = After;
  return Unit;
}

CodePointSet RegexScanner::withCases(char32_t Character) const {
  if (!Flags.IgnoresCase || !Flags.UnicodeCase)
    return withCases(Character, Character);
  char32_t Folded = foldCase(Character);
  if (Folded == casesOf(Character).Upper)
    return {Character, Character};
  return withCases(Folded, Folded);
}

CodePointSet RegexScanner::withCases(char32_t First, char32_t Last) const {
  CodePointSet Set(First, Last);
  if (!Flags.IgnoresCase)
    return Set;
  auto InRange = [&](char32_t C) { return C >= First && C <= Last; };
  for (const Cases &Other : allCases()) {
    if (Other.CodePoint >= 0x80 && !Flags.UnicodeCase)
      break;
    if (!InRange(Other.CodePoint) && (InRange(Other.Upper) || InRange(foldCase(Other.CodePoint))))
      Set = Set | CodePointSet(Other.CodePoint, Other.CodePoint);
  }
  return Set;
}

} // namespace hivec
