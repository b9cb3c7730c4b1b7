// The translator is a recursive descent over Java's syntax that writes PCRE2's as it goes. Groups,
// alternatives and quantifiers mean the same in both, and are copied. Whatever matches one
// character (a literal, a class, \w, the dot) is first worked out as a set of code points under the
// flags in force, and is then written as a class of ranges. Anchors and \b become look-arounds over
// such sets. So no flag of the source reaches PCRE2, except that of case on a back reference.
//
// The result is right only for texts in the given Alphabet: for ASCII, every class is cut down to
// it. Groups keep their numbers, because all that the translator adds goes after them, in a DEFINE
// block.
#include "Java/Regex/RegexDialect.h"

#include "Java/Regex/RegexScanner.h"
#include "Java/Utf8.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

namespace hivec {
namespace {

/// PCRE2's own limit on nested groups is a little above this.
constexpr unsigned MaxDepth = 240;
/// PCRE2 needs a bound on a look-behind, so a repeat in one ends here. It copies a repeated group.
constexpr unsigned MaxRepeatBehind = 60'000, MaxGroupRepeatBehind = 255;

bool isAsciiDigit(char32_t C) { return C >= '0' && C <= '9'; }
bool isAsciiLetter(char32_t C) { return C < 0x80 && llvm::isAlpha(char(C)); }

class Translator {
public:
  Translator(StringRef Pattern, RegexOptions Options, Alphabet Texts, Spelling Style)
      : Source(Pattern), MatchesWhole(Options.MatchesWhole), IsAscii(Texts == Alphabet::Ascii),
        IsCompact(Style == Spelling::Compact) {
    Source.Flags.DotTakesAll = Options.DotTakesAll;
    Source.Flags.IgnoresCase = Options.IgnoresCase;
    MayStartInsidePairs =
        !IsAscii && !MatchesWhole && !Pattern.contains("\\P") && llvm::none_of(Pattern, startsPair);
  }

  TranslatedRegex run() {
    std::string Body = alternatives(/*OpensLookBehind=*/false);
    if (Source.peek() != RegexScanner::End)
      Source.refuse("a ) closes nothing");
    Result.Text = fmt::format("{}{}(?:{}){}", AvoidsJit ? "(*NO_JIT)" : "",
                              MatchesWhole ? "\\A" : "", Body, MatchesWhole ? "\\z" : "");
    // Java lets a reference name a group that does not exist, and then finds no match.
    std::string Unreached;
    for (unsigned Group = Result.Groups; Group < LastReferenced; ++Group)
      Unreached += "()";
    for (const auto &[Index, Text] : llvm::enumerate(Subroutines))
      Unreached += fmt::format("(?<s{}>{})", Index, Text);
    if (!Unreached.empty())
      Result.Text += "(?(DEFINE)" + Unreached + ")";
    return std::move(Result);
  }

private:
  std::string alternatives(bool OpensLookBehind) {
    std::string Out;
    for (bool AtStart = true; Source.peek() != RegexScanner::End && Source.peek() != ')';) {
      if (Source.consume('|')) {
        Out += '|';
        AtStart = true;
      } else if (std::optional<std::string> Atom = atom()) {
        Out += *Atom + quantifier(StringRef(*Atom).ends_with(")"), OpensLookBehind && AtStart);
        AtStart = false;
      }
    }
    return Out;
  }

  /// Something that a quantifier can follow; nothing for a group that only sets flags.
  std::optional<std::string> atom() {
    switch (char32_t First = Source.peek()) {
    case '(':
      return group();
    case '^':
      Source.take();
      return Source.Flags.Multiline ? shared(lineStart()) : "(?:\\A)";
    case '$':
      Source.take();
      return shared(lineEnd(Source.Flags.Multiline));
    case '{':
      return "(?:)";
    case '?':
    case '*':
    case '+':
      Source.refuse(fmt::format("a {} has nothing to repeat", char(First)));
    case '\\':
      if (char32_t Letter = Source.peekRaw(1);
          Letter < 0x80 && StringRef("123456789ABGRZbkz").contains(char(Letter)))
        return escape();
    }
    CodePointSet Set = Source.takeSet();
    Result.StartsInsidePairs |= MayStartInsidePairs &&
                                !(Set & CodePointSet(0xDC00, 0xDFFF)).empty() &&
                                !(~Set & CodePointSet(0x10000, MaxCodePoint)).empty();
    return spell(Set);
  }

  unsigned count() {
    uint64_t Value = 0;
    while (isAsciiDigit(Source.peek()))
      if ((Value = Value * 10 + (Source.take() - '0')) > INT32_MAX)
        Source.refuse("a count is too large");
    return unsigned(Value);
  }

  /// A repeated character at the far end of a look-behind matches whenever its fewest do.
  std::string quantifier(bool OfGroup, bool AtFarEnd) {
    unsigned Least = 0;
    std::optional<unsigned> Most;
    if (Source.consume('?')) {
      Most = 1;
    } else if (Source.consume('+')) {
      Least = 1;
    } else if (Source.consume('{')) {
      if (!isAsciiDigit(Source.peekRaw()))
        Source.refuse("a { starts no count; a brace is written \\{");
      Least = count();
      if (!Source.consume(','))
        Most = Least;
      else if (Source.peek() != '}')
        Most = count();
      if (!Source.consume('}') || Most.value_or(Least) < Least)
        Source.refuse("a count is not of the form {least,most}");
    } else if (!Source.consume('*')) {
      return "";
    }
    StringRef Manner = Source.consume('?') ? "?" : Source.consume('+') ? "+" : "";
    if (AtFarEnd && !OfGroup && Manner != "+")
      Most = Least;
    else if (LooksBehind && Most.value_or(UINT_MAX) > MaxRepeatBehind)
      Most = std::max(Least, OfGroup ? MaxGroupRepeatBehind : MaxRepeatBehind);
    return fmt::format("{{{},{}}}{}", Least, Most ? std::to_string(*Most) : "", Manner);
  }

  std::optional<std::string> group() {
    Source.take();
    RegexFlags OuterFlags = Source.Flags;
    std::optional<std::string> Opening = groupOpening();
    if (!Opening)
      return std::nullopt;
    if (++Depth > MaxDepth)
      Source.refuse("its groups nest too deeply");
    bool IsBehind = Opening == "(?<=" || Opening == "(?<!";
    bool IsAhead = Opening == "(?=" || Opening == "(?!";
    bool WasBehind = std::exchange(LooksBehind, IsBehind || (LooksBehind && !IsAhead));
    std::string Body = alternatives(IsBehind);
    if (!Source.consume(')'))
      Source.refuse("a ( is not closed");
    auto HasAny = [&](std::initializer_list<StringRef> Parts) {
      return llvm::any_of(Parts, [&](StringRef Part) { return StringRef(Body).contains(Part); });
    };
    AvoidsJit |= IsBehind && HasAny({",", "|"}) && HasAny({"(?=", "(?!", "\\b", "\\B", "\\z"});
    LooksBehind = WasBehind;
    --Depth;
    Source.Flags = OuterFlags;
    return *Opening + Body + ")";
  }

  std::optional<std::string> groupOpening() {
    if (!Source.consume('?')) {
      ++Result.Groups;
      return "(";
    }
    for (char Kind : {':', '=', '!', '>'})
      if (Source.consume(Kind))
        return std::string("(?") + Kind;
    if (!Source.consume('<')) {
      setFlags();
      if (Source.consume(')'))
        return std::nullopt;
      if (!Source.consume(':'))
        Source.refuse("(? is followed by no flag or kind of group that Java knows");
      return "(?:";
    }
    for (char Kind : {'=', '!'})
      if (Source.consume(Kind))
        return std::string("(?<") + Kind;
    if (std::string Name = groupName(); !Result.NamedGroups.insert({Name, ++Result.Groups}).second)
      Source.refuse(fmt::format("two groups are named '{}'", Name));
    return "(";
  }

  std::string groupName() {
    std::string Name;
    while (isAsciiLetter(Source.peek()) || (!Name.empty() && isAsciiDigit(Source.peek())))
      Name += char(Source.take());
    if (Name.empty() || !Source.consume('>'))
      Source.refuse("a group's name is a letter, and then letters and digits");
    return Name;
  }

  void setFlags() {
    RegexFlags &Flags = Source.Flags;
    for (bool On = true;;) {
      if (On && Source.consume('-'))
        On = false;
      else if (Source.consume('i'))
        Flags.IgnoresCase = On;
      else if (Source.consume('m'))
        Flags.Multiline = On;
      else if (Source.consume('s'))
        Flags.DotTakesAll = On;
      else if (Source.consume('x'))
        Flags.AllowsComments = On;
      else if (Source.consume('d'))
        Flags.UnixLines = On;
      else if (Source.consume('u'))
        Flags.UnicodeCase = On;
      else if (Source.consume('U'))
        Flags.UnicodeCase = Flags.UnicodeClasses = On;
      // CANON_EQ acts before a pattern is read, so from inside it 'c' does nothing.
      else if (!Source.consume('c'))
        return;
    }
  }

  /// One of those that stand for no single character.
  std::string escape() {
    Source.takeRaw();
    switch (char32_t Letter = Source.takeRaw()) {
    case 'A':
      return "(?:\\A)";
    case 'z':
      return "(?:\\z)";
    case 'Z':
      return shared(lineEnd(/*OfAnyLine=*/false));
    case 'G':
      Result.UsesLastMatch = true;
      return "(?:\\G)";
    case 'R':
      return "(?>\\r\\n|" + spell(CodePointSet::parse("A-D 85 2028-2029")) + ")";
    case 'b':
      return IsAscii ? "(?:\\b)" : shared(wordBoundary(true));
    case 'B':
      return IsAscii ? "(?:\\B)" : shared(wordBoundary(false));
    case 'k': {
      unsigned Group = Source.consume('<') ? Result.NamedGroups.lookup(groupName()) : 0;
      if (!Group)
        Source.refuse("\\k names no group before it");
      return reference(Group);
    }
    default:
      unsigned Group = Letter - '0';
      while (isAsciiDigit(Source.peek()) && Group * 10 + (Source.peek() - '0') <= Result.Groups)
        Group = Group * 10 + (Source.take() - '0');
      return reference(Group);
    }
  }

  std::string reference(unsigned Group) {
    LastReferenced = std::max(LastReferenced, Group);
    if (!Source.Flags.IgnoresCase)
      return fmt::format("(?:\\g{{{}}})", Group);
    return fmt::format("(?i:\\g{{{}}})", Group);
  }

  // CR LF is one line end, and no line starts at the end of the text.

  std::string lineStart() {
    return fmt::format("(?:(?<!{})(?!\\z){})", spell(~Source.lineEnds()), notInsideLineEnd());
  }

  std::string lineEnd(bool OfAnyLine) {
    std::string Ends = spell(Source.lineEnds());
    if (!OfAnyLine)
      Ends = fmt::format("(?:{}{})\\z", Source.Flags.UnixLines ? "" : "\\r\\n|", Ends);
    return fmt::format("(?=\\z|{}{})", notInsideLineEnd(), Ends);
  }

  StringRef notInsideLineEnd() const { return Source.Flags.UnixLines ? "" : "(?!\\n(?<=\\r\\n))"; }

  /// Between ASCII characters PCRE2's own test is right, and much faster.
  std::string wordBoundary(bool Wanted) {
    return fmt::format("(?(?=(?<![^\\x00-\\x7F])(?![^\\x00-\\x7F]))\\{}|(?{}{}))",
                       Wanted ? 'b' : 'B', Wanted ? '=' : '!', boundaryInAnyScript());
  }

  /// Unlike \w, Java's \b knows the letters of all scripts, and the marks that follow them.
  std::string boundaryInAnyScript() {
    std::string &Call = WordBoundaries[Source.Flags.UnicodeClasses];
    if (!Call.empty())
      return Call;
    if (Source.Flags.UnicodeClasses)
      return Call = subroutine(
                 fmt::format("(?(?<={0})(?!{0})|(?={0}))", spellInline(Source.wordCharacters())));
    CodePointSet Bases = namedSet(SetKind::Category, "LD"),
                 Marks = namedSet(SetKind::Category, "Mn");
    CodePointSet Word = Bases | CodePointSet('_', '_');
    return Call = subroutine(fmt::format(
               "(?(?=(?<={0})|(?<={1})(?<={0}{1}{{1,255}}))(?!{2})|(?(?<=_)(?!{3})|(?={3})))",
               spellInline(Bases), spellInline(Marks), spellInline(Word | Marks),
               spellInline(Word)));
  }

  std::string subroutine(const std::string &Body) {
    size_t Index = llvm::find(Subroutines, Body) - Subroutines.begin();
    if (Index == Subroutines.size())
      Subroutines.push_back(Body);
    return fmt::format("(?&s{})", Index);
  }

  std::string shared(const std::string &Body) { return IsCompact ? subroutine(Body) : Body; }

  std::string spell(const CodePointSet &Set) {
    bool IsOne = Set.ranges().size() == 1 && Set.ranges()[0].First == Set.ranges()[0].Last;
    return IsOne ? spellInline(Set) : shared(spellInline(Set));
  }

  /// Takes the shorter of a class and its negation, since PCRE2 is fastest with [^,] and the dot.
  std::string spellInline(const CodePointSet &Set) {
    CodePointSet Possible(0, IsAscii ? 0x7F : MaxCodePoint);
    CodePointSet Members = Set & Possible, Others = ~Set & Possible;
    if (Others.empty())
      return ".";
    if (Members.empty())
      return IsAscii ? "\\x80" : "[^\\x{0}-\\x{10FFFF}]";
    bool Negates = Others.ranges().size() < Members.ranges().size();
    // PCRE2 10.47 can lose a range that runs past U+00FF, and only one of the two has such a range.
    if (!IsAscii && Members.contains(0xFF) == Members.contains(0x100) &&
        std::min(Members.ranges().size(), Others.ranges().size()) > 4)
      Negates = Members.contains(0xFF);
    std::string Out = Negates ? "[^" : "[";
    for (auto [First, Last] : (Negates ? Others : Members).ranges()) {
      Out += fmt::format("\\x{{{:X}}}", uint32_t(First));
      if (First != Last)
        Out += fmt::format("-\\x{{{:X}}}", uint32_t(Last));
    }
    return Out + "]";
  }

  RegexScanner Source;
  const bool MatchesWhole, IsAscii, IsCompact;
  /// Java steps by whole characters when the pattern has a pair, or a negated property.
  bool MayStartInsidePairs;
  TranslatedRegex Result;
  unsigned Depth = 0, LastReferenced = 0;
  bool LooksBehind = false;
  /// In a look-behind of varying length, the machine code of PCRE2 10.47 takes the text to end
  /// there.
  bool AvoidsJit = false;
  std::vector<std::string> Subroutines;
  std::string WordBoundaries[2]; ///< Without and with (?U).
};

} // namespace

TranslatedRegex translateJavaRegex(StringRef Pattern, RegexOptions Options, Alphabet Texts,
                                   Spelling Style) {
  return Translator(Pattern, Options, Texts, Style).run();
}

} // namespace hivec
