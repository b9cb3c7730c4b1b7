// Rewrites what Java's regular expressions spell differently from PCRE2's.

#include "Functions/Support/Regex.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringSwitch.h>

namespace hivec {
namespace {

/// What \p{Name} holds, as the inside of a character class.
std::string propertyClass(StringRef Name) {
  for (StringRef Posix : {"Lower", "Upper", "ASCII", "Alpha", "Digit", "Alnum", "Punct", "Graph",
                          "Print", "Blank", "Cntrl", "XDigit", "Space"})
    if (Name == Posix)
      return fmt::format("[:{}:]", Name.lower());
  StringRef Known = llvm::StringSwitch<StringRef>(Name)
                        .Case("javaLowerCase", "\\p{Ll}")
                        .Case("javaUpperCase", "\\p{Lu}")
                        .Case("javaWhitespace", "\\p{Xsp}")
                        .Case("javaDigit", "\\p{Nd}")
                        .Case("IsDigit", "\\p{Nd}")
                        .Case("javaLetter", "\\p{L}")
                        .Case("IsLetter", "\\p{L}")
                        .Case("javaLetterOrDigit", "\\p{L}\\p{Nd}")
                        .Case("IsPunctuation", "\\p{P}")
                        .Case("IsControl", "\\p{Cc}")
                        .Case("InBasicLatin", "\\x{0}-\\x{7F}")
                        .Case("InCombiningDiacriticalMarks", "\\x{300}-\\x{36F}")
                        .Case("InCJKUnifiedIdeographs", "\\x{4E00}-\\x{9FFF}")
                        .Default("");
  if (!Known.empty())
    return Known.str();
  // Other blocks are taken for the script of their name.
  if (!Name.consume_front("Is") && !Name.consume_front("In"))
    Name.consume_front("gc=");
  return fmt::format("\\p{{{}}}", Name);
}

class Translator {
public:
  explicit Translator(StringRef Pattern) : Rest(Pattern) {}

  std::string run() {
    while (!Rest.empty()) {
      if (Rest.starts_with("\\"))
        escape();
      else if (Rest.starts_with("["))
        openClass();
      else if (ClassDepth)
        classMember();
      else if (Rest.starts_with("(?"))
        flags();
      else
        copy(1);
    }
    return UnicodeClasses ? "(*UCP)" + Out : Out;
  }

private:
  void copy(size_t Length) {
    Out += Rest.take_front(Length);
    Rest = Rest.substr(Length);
  }

  bool takeCodeUnit(StringRef &From, unsigned &Unit) {
    if (!From.starts_with("\\u") || From.size() < 6 || From.substr(2, 4).getAsInteger(16, Unit))
      return false;
    From = From.drop_front(6);
    return true;
  }

  static bool startsSet(StringRef Text) {
    return Text.starts_with("[") ||
           (Text.size() > 1 && Text[0] == '\\' && StringRef("dDsSwWhHvVpP").contains(Text[1]));
  }

  void escape() {
    AfterSet = startsSet(Rest);
    unsigned Unit = 0, Low = 0;
    if (Rest.starts_with("\\Q")) {
      size_t End = Rest.find("\\E");
      copy(End == StringRef::npos ? End : End + 2);
    } else if (!ClassDepth && Rest.starts_with_insensitive("\\b")) {
      // Unlike \w, Java's \b knows the letters of all scripts.
      Out += fmt::format("(?(?<={0})(?{1}{0})|(?{2}{0}))", R"([\p{L}\p{Nd}_])",
                         Rest[1] == 'b' ? '!' : '=', Rest[1] == 'b' ? '=' : '!');
      Rest = Rest.drop_front(2);
    } else if (takeCodeUnit(Rest, Unit)) {
      StringRef After = Rest;
      if (Unit >> 10 == 0xD800 >> 10 && takeCodeUnit(After, Low) && Low >> 10 == 0xDC00 >> 10) {
        Unit = 0x10000 + ((Unit & 0x3FF) << 10) + (Low & 0x3FF);
        Rest = After;
      }
      Out += fmt::format("\\x{{{:X}}}", Unit);
    } else if (Rest.starts_with("\\0") && Rest.size() > 2 && llvm::isDigit(Rest[2])) {
      StringRef Digits = Rest.substr(2, Rest[2] <= '3' ? 3 : 2).take_while([](char C) {
        return C >= '0' && C <= '7';
      });
      Out += fmt::format("\\o{{{}}}", Digits);
      Rest = Rest.drop_front(2 + Digits.size());
    } else if (Rest.starts_with_insensitive("\\p{") && Rest.contains('}')) {
      auto [Name, After] = Rest.drop_front(3).split('}');
      Out += fmt::format("[{}{}]", Rest[1] == 'P' ? "^" : "", propertyClass(Name));
      Rest = After;
    } else {
      copy(2);
    }
  }

  void openClass() {
    ++ClassDepth;
    AfterSet = false;
    copy(Rest.starts_with("[^") ? 2 : 1);
    if (Rest.consume_front("]"))
      Out += "\\]";
    else if (Rest.consume_front("-"))
      Out += "\\-";
  }

  /// Of PCRE2's operators within a class Java has only &&, and it has no [:names:].
  void classMember() {
    char C = Rest[0];
    if (C == '-' && !AfterSet && !startsSet(Rest.drop_front()) && Rest.starts_with("--")) {
      Out += "-\\-"; // A range that ends at the hyphen.
      Rest = Rest.drop_front(2);
      return;
    }
    if (StringRef("|~:.=").contains(C) || (C == '-' && (AfterSet || startsSet(Rest.drop_front()))))
      Out += '\\';
    ClassDepth -= C == ']';
    AfterSet = C == ']';
    copy(1);
  }

  /// (?u) and (?d) change nothing here, and (?U) asks for Unicode's classes.
  void flags() {
    copy(2);
    StringRef Letters = Rest.take_while([](char C) { return StringRef("idmsuxU-").contains(C); });
    UnicodeClasses |= Letters.split('-').first.contains('U');
    for (char C : Letters)
      if (!StringRef("duU").contains(C))
        Out += C;
    Rest = Rest.drop_front(Letters.size());
  }

  StringRef Rest;
  std::string Out;
  unsigned ClassDepth = 0;
  bool AfterSet = false; ///< After \d or a nested class, from which no range can start.
  bool UnicodeClasses = false;
};

} // namespace

std::string translateJavaRegex(StringRef Pattern) { return Translator(Pattern).run(); }

} // namespace hivec
