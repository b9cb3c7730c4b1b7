// Functions of the letters, words and sentences of text.
#include "Functions/Binding.h"
#include "Functions/Family.h"
#include "Functions/Kernel.h"
#include "Functions/Support/JavaText.h"
#include "Java/Character.h"
#include "Java/Regex.h"
#include "Java/Utf8.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringSet.h>
#include <llvm/ADT/edit_distance.h>
#include <llvm/Support/MemoryBuffer.h>

namespace hivec {
namespace {

BoundScalar bindInitcap(CallSite &Call) {
  checkArity(Call, 1, 1);
  wantStrictText(Call, 0);
  return lift(Type::string(), [Lower = std::string()](StringRef Text) mutable {
    toLowerCase(Text, Lower);
    std::string Out;
    bool AtStart = true;
    for (StringRef Rest = Lower; !Rest.empty();) {
      char32_t C = takeCodePoint(Rest);
      appendCodePoint(Out, AtStart && C <= 0xFFFF ? casesOf(C).Title : C);
      AtStart = isWhitespace(C);
    }
    return Out;
  });
}

std::optional<std::string> soundex(StringRef Text) {
  constexpr StringRef Sounds =
      "0123012-02245501262301-202"; // Vowels part equal sounds; H and W don't.
  std::string Letters, Code;
  toUpperCase(Text, Letters);
  char Last = 0;
  for (StringRef Rest = Letters; !Rest.empty() && Code.size() < 4;) {
    char32_t C = takeCodePoint(Rest);
    if (C > 0xFFFF || !isLetter(C)) // Hive looks at the halves of a pair, which are no letters.
      continue;
    if (C > 'Z')
      return std::nullopt;
    char Sound = Sounds[C - 'A'];
    if (Code.empty())
      Code += char(C);
    else if (Sound > '0' && Sound != Last)
      Code += Sound;
    Last = Sound == '-' ? Last : Sound;
  }
  Code.resize(Code.empty() ? 0 : 4, '0');
  return Code;
}

BoundScalar bindSoundex(CallSite &Call) {
  checkArity(Call, 1, 1);
  wantStrictText(Call, 0);
  return lift(Type::string(), [](StringRef Text) { return soundex(Text); });
}

BoundScalar bindLevenshtein(CallSite &Call) {
  checkArity(Call, 2, 2);
  wantStrictText(Call, 0);
  wantStrictText(Call, 1);
  return lift(Type::int32(), [](StringRef Left, StringRef Right) {
    std::u16string From = toUnits(Left), To = toUnits(Right);
    return int(llvm::ComputeEditDistance(ArrayRef(From.data(), From.size()),
                                         ArrayRef(To.data(), To.size())));
  });
}

BoundScalar bindTranslate(CallSite &Call) {
  checkArity(Call, 3, 3);
  for (size_t I : {0, 1, 2})
    wantStrictText(Call, I);
  return lift(Type::string(),
              [Froms = Prepared<std::u32string>(), Tos = Prepared<std::u32string>()](
                  StringRef Text, StringRef FromText, StringRef ToText) mutable {
                const std::u32string &From = Froms.get(FromText, toCodePoints);
                const std::u32string &To = Tos.get(ToText, toCodePoints);
                std::string Out;
                while (!Text.empty()) {
                  char32_t C = takeCodePoint(Text);
                  if (size_t At = From.find(C); At == From.npos || At < To.size())
                    appendCodePoint(Out, At == From.npos ? C : To[At]);
                }
                return Out;
              });
}

BoundScalar bindQuote(CallSite &Call) {
  checkArity(Call, 1, 1);
  wantText(Call, 0);
  return onJavaText(lift(Type::string(), [Escaped = std::string()](StringRef Text) mutable {
    replaceAll(Text, "'", "\\'", Escaped);
    return "'" + Escaped + "'";
  }));
}

/// Where Java ends a sentence: after ! and ?, and after a full stop that no small letter or digit
/// follows.
constexpr StringRef SentencePattern = R"((?sx) (?=.) .*? (?:
    \x{2029} | [\x{964}\x{965}] | \z
  | [!?\x{3002}\x{FF01}\x{FF1F}] [!?.\x{3002}\x{FF01}\x{FF1F}\p{Pe}\p{Pf}"']*+ [\s\p{Zs}]*+
  | [.\x{FF0E}] [.\x{FF0E}\p{Pe}\p{Pf}"']* (?:
        [\s\p{Zs}]++ (?= [\p{Lu}\p{Lt}\p{Lm}\p{Lo}] )
      | [\s\p{Zs}]{2,}+ (?= \p{L} )
      | [\s\p{Zs}]*+ (?= [^\p{L}\p{N}\p{Zs}\p{Pe}\p{Pf}\s!?.,]+ \p{L} )
    )))";

/// Java's words are runs of letters and of digits, with single marks inside each run. A sign before
/// a number joins it, and a run of one Japanese script is a word.
std::string wordPattern() {
  constexpr std::array<StringRef, 3> Japanese = {R"(\x{3005}\x{4E00}-\x{9FA5}\x{F900}-\x{FA2D})",
                                                 R"(\x{30A1}-\x{30FE})", R"(\x{3041}-\x{309E})"};
  std::string Letters = fmt::format(R"((?:(?![{}])[\p{{L}}\p{{Mc}}][\p{{Mn}}\p{{Me}}\p{{Cf}}]*)++)",
                                    llvm::join(Japanese, ""));
  std::string Word = fmt::format(R"({0}(?:[\p{{Pd}}\p{{Pc}}\x{{2027}}"'.]{0})*+)", Letters);
  return fmt::format(R"((?:{0}|[\p{{Sc}}#.](?={1})|(?={1}))(?:{1}{0})*+(?:{1}[%&\xA2]?)?|[{2}]+)",
                     Word, R"(\p{N}++(?:["',.]\p{N}++)*+)", llvm::join(Japanese, "]+|["));
}

BoundScalar bindSentences(CallSite &Call) {
  checkArity(Call, 1, 3);
  for (size_t I = 0; I < Call.Args.size(); ++I)
    wantText(Call, I);
  auto Split = [SentenceRule = Prepared<Regex>(), WordRule = Prepared<Regex>(),
                WordPattern = wordPattern()](ArrayRef<VectorPtr> Args, size_t Row,
                                             Vector &Out) mutable {
    if (Args[0]->isNull(Row))
      return Out.appendNull();
    auto Compile = [](StringRef Pattern) { return Regex(Pattern); };
    Regex &Sentence = SentenceRule.get(SentencePattern, Compile);
    Regex &Word = WordRule.get(WordPattern, Compile);
    Sentence.findAll(Args[0]->get<StringRef>(Row), [&] {
      Word.findAll(Sentence.matched(), [&] {
        StringRef Rest = Word.matched();
        if (char32_t First = takeCodePoint(Rest);
            First <= 0xFFFF && (isLetter(First) || isDigit(First)))
          Out.child(0).child(0).append<StringRef>(Word.matched());
        return true;
      });
      Out.child(0).closeList();
      return true;
    });
    Out.closeList();
  };
  return liftRows(Type::array(Type::array(Type::string())), OnNull::Call, Split);
}

llvm::StringSet<> readLines(StringRef Path) {
  auto File = llvm::MemoryBuffer::getFile(Path);
  if (!File)
    fail(ErrorMsg::FUNCTION_FAILED, "'in_file' cannot read {}: {}", Path,
         File.getError().message());
  llvm::StringSet<> Lines;
  std::string Buffer;
  for (StringRef Rest = wellFormed((*File)->getBuffer(), Buffer); !Rest.empty();) {
    StringRef Line = Rest.substr(0, Rest.find_first_of("\r\n"));
    Lines.insert(Line);
    Rest = Rest.drop_front(Line.size());
    Rest = Rest.substr(Rest.starts_with("\r\n") ? 2 : 1);
  }
  return Lines;
}

BoundScalar bindInFile(CallSite &Call) {
  checkArity(Call, 2, 2);
  wantStrictText(Call, 0);
  wantStrictText(Call, 1);
  requireConstant(Call, 1);
  return onJavaText(lift(Type::boolean(), [Lines = Prepared<llvm::StringSet<>>()](
                                              StringRef Text, StringRef Path) mutable {
    return Lines.get(Path, readLines).contains(Text);
  }));
}

constexpr Function WordFunctions[] = {
    scalar("initcap", "initcap(text)",
           "The text in lower case, with a capital at its start and after each space.",
           "generic.GenericUDFInitCap", bindInitcap),
    scalar("translate", "translate(text, from, to)",
           "The text with each character of from replaced by its fellow in to, or dropped.",
           "generic.GenericUDFTranslate", bindTranslate),
    scalar("quote", "quote(text)", "The text in single quotes, with those in it escaped.",
           "generic.GenericUDFQuote", bindQuote),
    scalar("soundex", "soundex(text)",
           "The American Soundex code. NULL for a letter outside A to Z.",
           "generic.GenericUDFSoundex", bindSoundex),
    scalar("levenshtein", "levenshtein(a, b)",
           "The fewest characters to add, drop or replace to turn a into b.",
           "generic.GenericUDFLevenshtein", bindLevenshtein),
    scalar("sentences", "sentences(text[, language[, country]])",
           "An array of the sentences, each an array of its words. All languages share the rules.",
           "generic.GenericUDFSentences", bindSentences, 0),
    scalar("in_file", "in_file(text, path)", "Whether text is a whole line of a local file.",
           "generic.GenericUDFInFile", bindInFile),
};

} // namespace

ArrayRef<Function> wordFunctions() { return WordFunctions; }

} // namespace hivec
