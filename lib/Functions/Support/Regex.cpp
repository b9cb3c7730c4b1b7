#include "Functions/Support/Regex.h"

#include "Basic/Error.h"
#include "Functions/Support/Utf8.h"

#include <llvm/ADT/StringExtras.h>

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

namespace hivec {

/// Ends a pattern that backtracks without end, after a second or so.
constexpr uint32_t MatchLimit = 100'000'000;

struct Regex::State {
  std::string Pattern;
  /// What Pattern spells when it has no operators, as most of split()'s delimiters.
  std::optional<std::string> Literal;
  pcre2_code *Code = nullptr;
  pcre2_match_data *Match = nullptr;
  pcre2_match_context *Limits = nullptr;
  StringRef Text;
  StringRef Found;

  ~State() {
    pcre2_match_context_free(Limits);
    pcre2_match_data_free(Match);
    pcre2_code_free(Code);
  }
};

static std::string describeError(int Code) {
  PCRE2_UCHAR Message[256];
  return {Message, Message + std::max(0, pcre2_get_error_message(Code, Message, sizeof Message))};
}

static std::optional<std::string> asLiteral(StringRef Pattern) {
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

Regex::Regex(StringRef Pattern) : Impl(std::make_unique<State>()) {
  Impl->Pattern = Pattern;
  Impl->Literal = asLiteral(Pattern);
  if (Impl->Literal)
    return;
  std::string Translated = translateJavaRegex(Pattern);
  pcre2_compile_context *Options = pcre2_compile_context_create(nullptr);
  pcre2_set_newline(Options, PCRE2_NEWLINE_ANYCRLF);
  pcre2_set_compile_extra_options(Options, PCRE2_EXTRA_ALLOW_SURROGATE_ESCAPES);
  int Failure = 0;
  PCRE2_SIZE Offset = 0;
  Impl->Code = pcre2_compile(StringRef(Translated).bytes_begin(), Translated.size(),
                             PCRE2_UTF | PCRE2_MATCH_INVALID_UTF | PCRE2_ALT_EXTENDED_CLASS |
                                 PCRE2_NEVER_BACKSLASH_C,
                             &Failure, &Offset, Options);
  pcre2_compile_context_free(Options);
  if (!Impl->Code)
    fail(ErrorMsg::FUNCTION_FAILED, "'{}' is no regular expression: {}", Pattern,
         describeError(Failure));
  pcre2_jit_compile(Impl->Code, PCRE2_JIT_COMPLETE);
  Impl->Match = pcre2_match_data_create_from_pattern(Impl->Code, nullptr);
  Impl->Limits = pcre2_match_context_create(nullptr);
  pcre2_set_match_limit(Impl->Limits, MatchLimit);
}

Regex::Regex(Regex &&) noexcept = default;
Regex::~Regex() = default;

bool Regex::find(StringRef Text, size_t Start) {
  Impl->Text = Text = Text.data() ? Text : "";
  if (Impl->Literal) {
    size_t At = std::string_view(Text).find(*Impl->Literal, Start);
    Impl->Found = Text.substr(At, Impl->Literal->size());
    return At != StringRef::npos;
  }
  auto Match = [&](uint32_t Options) {
    return pcre2_match(Impl->Code, Text.bytes_begin(), Text.size(), Start, Options, Impl->Match,
                       Impl->Limits);
  };
  int Result = Match(0);
  // Compiled code has a small stack, while the interpreter uses the heap.
  if (Result == PCRE2_ERROR_JIT_STACKLIMIT)
    Result = Match(PCRE2_NO_JIT);
  if (Result == PCRE2_ERROR_NOMATCH)
    return false;
  if (Result < 0)
    fail(ErrorMsg::FUNCTION_FAILED, "matching the regular expression '{}' was given up: {}",
         Impl->Pattern, describeError(Result));
  const PCRE2_SIZE *Offsets = pcre2_get_ovector_pointer(Impl->Match);
  Impl->Found = Text.slice(Offsets[0], Offsets[1]);
  return true;
}

void Regex::findAll(StringRef Text, function_ref<bool()> Found) {
  for (size_t Start = 0; find(Text, Start) && Found();) {
    Start = Impl->Found.end() - Impl->Text.begin();
    if (!Impl->Found.empty())
      continue;
    if (Start == Text.size())
      return;
    Start += skipCharacters(Text.drop_front(Start), 1);
  }
}

StringRef Regex::matched() const { return Impl->Found; }

unsigned Regex::groupCount() const {
  return Impl->Literal ? 0 : pcre2_get_ovector_count(Impl->Match) - 1;
}

std::optional<StringRef> Regex::group(unsigned Index) const {
  if (Index > groupCount())
    fail(ErrorMsg::FUNCTION_FAILED, "the regular expression '{}' has no group {}", Impl->Pattern,
         int(Index));
  if (Index == 0)
    return Impl->Found;
  const PCRE2_SIZE *Offsets = pcre2_get_ovector_pointer(Impl->Match) + 2 * size_t(Index);
  if (Offsets[0] == PCRE2_UNSET)
    return std::nullopt;
  return Impl->Text.slice(Offsets[0], Offsets[1]);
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
    if (Rest.starts_with("{") && Rest.contains('}') && Impl->Code) {
      auto [Name, After] = Rest.drop_front().split('}');
      Index = pcre2_substring_number_from_name(Impl->Code, StringRef(Name.str()).bytes_begin());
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
    Out += group(Index).value_or("");
  }
}

void Regex::replace(StringRef Text, StringRef Replacement, std::string &Out, size_t Most) {
  Out.clear();
  size_t Done = 0;
  findAll(Text, [&] {
    Out += Text.slice(Done, Impl->Found.begin() - Impl->Text.begin());
    expand(Replacement, Out);
    Done = Impl->Found.end() - Impl->Text.begin();
    return --Most > 0;
  });
  Out += Text.drop_front(Done);
}

void Regex::split(StringRef Text, int Limit, SmallVectorImpl<StringRef> &Parts) {
  Parts.clear();
  size_t Done = 0;
  findAll(Text, [&] {
    if (Limit > 0 && Parts.size() + 1 >= size_t(Limit))
      return false;
    size_t End = Impl->Found.end() - Impl->Text.begin();
    if (End > 0) // An empty match at the start makes no empty part.
      Parts.push_back(Text.slice(Done, End - Impl->Found.size()));
    Done = End;
    return true;
  });
  Parts.push_back(Text.drop_front(Done));
  while (Limit == 0 && !Text.empty() && !Parts.empty() && Parts.back().empty())
    Parts.pop_back();
}

} // namespace hivec
