#include "Java/Regex.h"

#include "Basic/Error.h"
#include "Java/Regex/RegexDialect.h"
#include "Java/Utf8.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/ScopeExit.h>
#include <llvm/ADT/StringExtras.h>

#include <forward_list>

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

namespace hivec {
namespace {

/// Ends a pattern that backtracks without end, after a second or so.
constexpr uint32_t MatchLimit = 100'000'000;

std::string describeError(int Code) {
  PCRE2_UCHAR Message[256];
  return {Message, Message + std::max(0, pcre2_get_error_message(Code, Message, sizeof Message))};
}

/// What Pattern spells when it has no operators, as most of split()'s delimiters.
std::optional<std::string> asLiteral(StringRef Pattern) {
  std::string Literal;
  for (size_t I = 0; I < Pattern.size(); ++I) {
    if (Pattern[I] == '\\' && I + 1 < Pattern.size() && llvm::isPunct(Pattern[I + 1]))
      ++I;
    else if (StringRef("\\.^$|?*+()[{").contains(Pattern[I]))
      return std::nullopt;
    Literal += Pattern[I];
  }
  return Literal;
}

/// A pattern as machine code, for the texts of one alphabet.
class Program {
public:
  Program(StringRef Pattern, RegexOptions Options, Alphabet Texts) : Pattern(Pattern) {
    pcre2_compile_context *Context = pcre2_compile_context_create(nullptr);
    llvm::scope_exit Free([&] { pcre2_compile_context_free(Context); });
    pcre2_set_newline(Context, PCRE2_NEWLINE_LF);
    pcre2_set_max_varlookbehind(Context, UINT16_MAX);
    pcre2_set_compile_extra_options(Context, PCRE2_EXTRA_ALLOW_SURROGATE_ESCAPES);
    int Failure = 0;
    for (Spelling Style : {Spelling::Fast, Spelling::Compact}) {
      Translated = translateJavaRegex(Pattern, Options, Texts, Style);
      PCRE2_SIZE Offset = 0;
      Code = pcre2_compile(StringRef(Translated.Text).bytes_begin(), Translated.Text.size(),
                           PCRE2_DOTALL | (Texts == Alphabet::Unicode ? PCRE2_UTF : 0), &Failure,
                           &Offset, Context);
      if (Code || Failure != PCRE2_ERROR_PATTERN_TOO_LARGE)
        break;
    }
    if (!Code)
      fail(ErrorMsg::FUNCTION_FAILED, "the regular expression '{}' cannot be compiled: {}", Pattern,
           describeError(Failure));
    pcre2_jit_compile(Code, PCRE2_JIT_COMPLETE);
    size_t MachineCodeBytes = 0;
    pcre2_pattern_info(Code, PCRE2_INFO_JITSIZE, &MachineCodeBytes);
    IsCompiled = MachineCodeBytes != 0;
    Match = pcre2_match_data_create_from_pattern(Code, nullptr);
    Limits = pcre2_match_context_create(nullptr);
    pcre2_set_match_limit(Limits, MatchLimit);
  }
  Program(const Program &) = delete;
  ~Program() {
    pcre2_match_context_free(Limits);
    pcre2_match_data_free(Match);
    pcre2_code_free(Code);
  }

  /// Gives the start and end of each group, or null.
  size_t *run(StringRef Text, size_t Start, uint32_t Options = 0) {
    auto Run = [&](uint32_t More) {
      return pcre2_match(Code, Text.bytes_begin(), Text.size(), Start,
                         Options | More | PCRE2_NO_UTF_CHECK, Match, Limits);
    };
    // The direct call spares the checks, and knows no anchoring that the pattern lacks.
    int Result = IsCompiled && Options == 0 ? pcre2_jit_match(Code, Text.bytes_begin(), Text.size(),
                                                              Start, 0, Match, Limits)
                                            : Run(0);
    // Compiled code has a small stack, while the interpreter uses the heap.
    if (Result == PCRE2_ERROR_JIT_STACKLIMIT)
      Result = Run(PCRE2_NO_JIT);
    if (Result < 0 && Result != PCRE2_ERROR_NOMATCH)
      fail(ErrorMsg::FUNCTION_FAILED, "matching the regular expression '{}' was given up: {}",
           Pattern, describeError(Result));
    return Result < 0 ? nullptr : pcre2_get_ovector_pointer(Match);
  }

  const StringRef Pattern;
  TranslatedRegex Translated;

private:
  bool IsCompiled = false;
  pcre2_code *Code = nullptr;
  pcre2_match_data *Match = nullptr;
  pcre2_match_context *Limits = nullptr;
};

} // namespace

/// One text at a time. Most texts are ASCII, for which the classes of a pattern are small and fast;
/// the program for all of Unicode is compiled at the first text that needs it.
class Regex::Matcher {
public:
  Matcher(StringRef Source, RegexOptions Options) : Options(Options) {
    std::string Buffer;
    Pattern = wellFormed(Source, Buffer);
    if (!Options.MatchesWhole && !Options.IgnoresCase)
      Literal = asLiteral(Pattern);
    if (!Literal)
      Groups = ForAscii.emplace(Pattern, Options, Alphabet::Ascii).Translated.Groups;
  }

  void reset(StringRef Given) {
    Mended.clear();
    Parted.clear();
    NextWhole.reset();
    IsAscii = isAscii(Given);
    Text = Given.empty() ? "" : IsAscii ? Given : wellFormed(Given, Repaired);
  }

  bool findFrom(size_t Start) {
    if (Literal) {
      size_t At = std::string_view(Text).find(*Literal, Start);
      LiteralBounds = {At, At + Literal->size()};
      Bounds = At == StringRef::npos ? nullptr : LiteralBounds.data();
    } else {
      Bounds = IsAscii ? ForAscii->run(Text, Start) : findInUnicode(Start);
    }
    return Bounds;
  }

  /// After an empty match Java goes on one unit later, but \G stays where it was.
  bool findNext() {
    size_t End = end();
    if (start() != End)
      return findFrom(End);
    if (End == Text.size())
      return false;
    if (!Literal && ForAscii->Translated.UsesLastMatch && !isContinuationByte(Text[End]))
      return (Bounds = (IsAscii ? *ForAscii : forUnicode()).run(Text, End, PCRE2_NOTEMPTY_ATSTART));
    return findFrom(End + skipUnits(Text.drop_front(End), 1));
  }

  size_t start() const { return Bounds[0]; }
  size_t end() const { return Bounds[1]; }

  /// May begin or end with half of a pair.
  std::optional<StringRef> rawGroup(size_t Index) const {
    if (Index > Groups)
      fail(ErrorMsg::FUNCTION_FAILED, "the regular expression '{}' has no group {}", Pattern,
           int(Index));
    if (Bounds[2 * Index] == PCRE2_UNSET)
      return std::nullopt;
    return Text.slice(Bounds[2 * Index], Bounds[2 * Index + 1]);
  }

  StringRef whole(StringRef Part) {
    if (IsAscii || Part.size() < 2 || (!isContinuationByte(Part[0]) && !startsPair(Part.end()[-2])))
      return Part;
    return replaceHalves(Part, Mended.emplace_front());
  }

  std::string Pattern;
  std::optional<std::string> Literal;
  std::optional<Program> ForAscii;
  unsigned Groups = 0;
  StringRef Text;
  bool IsAscii = true;

private:
  Program &forUnicode() {
    return ForUnicode ? *ForUnicode : ForUnicode.emplace(Pattern, Options, Alphabet::Unicode);
  }

  /// Java tries a match at every unit, and so also between the halves of a pair. That shows only
  /// after an empty match before the pair, or when the pattern names second halves.
  size_t *findInUnicode(size_t Start) {
    Program &Compiled = forUnicode();
    if (Start < Text.size() && isContinuationByte(Text[Start])) {
      if (size_t *Found = matchInsidePair(Start - 2))
        return Found;
      Start += 2;
    }
    if (!Compiled.Translated.StartsInsidePairs)
      return Compiled.run(Text, Start);
    size_t *Found = nullptr;
    bool IsCurrent = !NextWhole || *NextWhole < Start || Compiled.Translated.UsesLastMatch;
    if (IsCurrent) {
      Found = Compiled.run(Text, Start);
      NextWhole = Found ? Found[0] : Text.size();
    }
    for (size_t At = Start; At < *NextWhole; ++At) {
      if (!startsPair(Text[At]))
        continue;
      IsCurrent = false;
      if (size_t *Earlier = matchInsidePair(At))
        return Earlier;
    }
    return IsCurrent ? Found : Compiled.run(Text, Start);
  }

  /// Matches a copy of the text in which each half of the pair takes three bytes of its own. Only
  /// what lies between this pair and the last one is copied again.
  size_t *matchInsidePair(size_t Pair) {
    size_t From = std::min(Pair, PartedAt), To = std::max(Pair, PartedAt) + 4;
    if (Parted.empty())
      From = 0, To = Text.size();
    Parted.resize(Text.size() + 2);
    PartedAt = Pair;
    char *Out = llvm::copy(Text.slice(From, Pair), Parted.data() + From);
    for (char16_t Half : toUnits(Text.substr(Pair, 4)))
      for (int Byte : {0xED, 0x80 | (Half >> 6 & 0x3F), 0x80 | (Half & 0x3F)})
        *Out++ = char(Byte);
    llvm::copy(Text.slice(Pair + 4, To), Out);
    size_t *Found = forUnicode().run(Parted, Pair + 3, PCRE2_ANCHORED);
    for (size_t I = 0; Found && I < 2 * (size_t(Groups) + 1); ++I)
      if (Found[I] != PCRE2_UNSET && Found[I] > Pair)
        Found[I] -= Found[I] == Pair + 3 ? 1 : 2;
    return Found;
  }

  RegexOptions Options;
  std::optional<Program> ForUnicode;
  const size_t *Bounds = nullptr;
  std::array<size_t, 2> LiteralBounds{};
  std::string Repaired, Parted;
  size_t PartedAt = 0;
  /// Where the next match that does not start inside a pair is, or the size of the text.
  std::optional<size_t> NextWhole;
  std::forward_list<std::string> Mended;
};

Regex::Regex(StringRef Pattern, RegexOptions Options)
    : Impl(std::make_unique<Matcher>(Pattern, Options)) {}
Regex::Regex(Regex &&) noexcept = default;
Regex::~Regex() = default;

std::string Regex::quote(StringRef Text) {
  std::string Pattern;
  for (char Byte : Text) {
    if (llvm::isPunct(Byte))
      Pattern += '\\';
    Pattern += Byte;
  }
  return Pattern;
}

bool Regex::find(StringRef Text) {
  Impl->reset(Text);
  return Impl->findFrom(0);
}

bool Regex::occursIn(StringRef Text) {
  if (Impl->Literal && isAscii(*Impl->Literal))
    return std::string_view(Text).find(*Impl->Literal) != StringRef::npos;
  return find(Text);
}

void Regex::findAll(StringRef Text, function_ref<bool()> Found) {
  for (bool More = find(Text); More && Found();)
    More = Impl->findNext();
}

StringRef Regex::matched() { return Impl->whole(Impl->Text.slice(Impl->start(), Impl->end())); }

unsigned Regex::groupCount() const { return Impl->Groups; }

std::optional<StringRef> Regex::group(unsigned Index) {
  std::optional<StringRef> Raw = Impl->rawGroup(Index);
  return Raw ? std::optional(Impl->whole(*Raw)) : std::nullopt;
}

void Regex::expand(StringRef Replacement, std::string &Out) const {
  auto Refuse = [&](StringRef Why) {
    fail(ErrorMsg::FUNCTION_FAILED, "the replacement '{}' {}", Replacement, Why);
  };
  for (StringRef Rest = Replacement; !Rest.empty();) {
    if (!Rest.consume_front("$")) {
      if (Rest.consume_front("\\") && Rest.empty())
        Refuse("ends with a backslash");
      Out += Rest.front();
      Rest = Rest.drop_front();
      continue;
    }
    int Index = -1;
    if (Rest.starts_with("{") && Rest.contains('}') && Impl->ForAscii) {
      auto [Name, After] = Rest.drop_front().split('}');
      if (unsigned Named = Impl->ForAscii->Translated.NamedGroups.lookup(Name))
        Index = int(Named);
      Rest = After;
    } else {
      // As many digits as still name a group.
      for (; !Rest.empty() && llvm::isDigit(Rest[0]); Rest = Rest.drop_front()) {
        int Longer = std::max(Index, 0) * 10 + (Rest[0] - '0');
        if (Index >= 0 && unsigned(Longer) > groupCount())
          break;
        Index = Longer;
      }
    }
    if (Index < 0)
      Refuse("has a $ that names no group; a dollar sign is written \\$");
    Out += Impl->rawGroup(Index).value_or("");
  }
}

void Regex::replace(StringRef Text, StringRef Replacement, std::string &Out, size_t Most) {
  std::string Buffer;
  Replacement = wellFormed(Replacement, Buffer);
  Out.clear();
  size_t Done = 0;
  findAll(Text, [&] {
    Out += Impl->Text.slice(Done, Impl->start());
    expand(Replacement, Out);
    Done = Impl->end();
    return --Most > 0;
  });
  Out += Impl->Text.drop_front(Done);
  if (!Impl->IsAscii && replaceHalves(Out, Buffer).data() != Out.data())
    Out = Buffer;
}

void Regex::split(StringRef Text, int Limit, SmallVectorImpl<StringRef> &Parts) {
  Parts.clear();
  size_t Done = 0;
  if (Limit < 0 && Impl->Literal && Impl->Literal->size() == 1 && isAscii(Text)) {
    for (size_t At = 0; (At = Text.find(Impl->Literal->front(), Done)) != StringRef::npos;
         Done = At + 1)
      Parts.push_back(Text.slice(Done, At));
    return Parts.push_back(Text.drop_front(Done));
  }
  findAll(Text, [&] {
    if (Limit > 0 && Parts.size() + 1 >= size_t(Limit))
      return false;
    if (Impl->end() > 0) // An empty match at the start makes no empty part.
      Parts.push_back(Impl->whole(Impl->Text.slice(Done, Impl->start())));
    Done = Impl->end();
    return true;
  });
  Parts.push_back(Impl->whole(Impl->Text.drop_front(Done)));
  while (Limit == 0 && !Text.empty() && !Parts.empty() && Parts.back().empty())
    Parts.pop_back();
}

} // namespace hivec
