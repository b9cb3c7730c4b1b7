// LIKE, and the functions that take a regular expression.

#include "Basic/Settings.h"
#include "Functions/Binding.h"
#include "Functions/Family.h"
#include "Functions/Parts.h"
#include "Functions/Support/Like.h"
#include "Functions/Support/Re2Syntax.h"
#include "Java/Quirks.h"
#include "Java/Regex.h"
#include "Java/Utf8.h"

#include <llvm/ADT/MapVector.h>

namespace hivec {
namespace {

Regex compile(StringRef Pattern) { return Regex(Pattern); }
Regex compileRe2(StringRef Pattern) { return Regex(re2AsJava(Pattern)); }

auto likeCompiler(const CallSite &Call) {
  return [Rules = Call.rules()](StringRef Pattern) { return LikePattern(Pattern, Rules); };
}

/// Refuses a constant pattern that is invalid, before any row is read.
void checkRegex(const CallSite &Call, size_t Index, Regex (*Compile)(StringRef) = compile) {
  try {
    if (std::optional<std::string> Pattern = constantText(Call, Index))
      Compile(*Pattern);
  } catch (const Error &Failure) {
    throw Error(ErrorMsg::INVALID_ARGUMENT, Call.Args[Index].Range, Failure.Message);
  }
}

BoundScalar bindLike(CallSite &Call) {
  matchSignature(Call, {Type::string(), Type::string()});
  if (std::optional<std::string> Pattern = constantText(Call, 1))
    return lift(Type::boolean(), [Like = LikePattern(*Pattern, Call.rules())](StringRef Text) {
      return Like.matches(Text);
    });
  return lift(Type::boolean(), [Like = Prepared<LikePattern>(), Compile = likeCompiler(Call)](
                                   StringRef Text, StringRef Pattern) mutable {
    return Like.get(Pattern, Compile).matches(Text);
  });
}

/// LIKE ANY ends at the first match, and LIKE ALL at the first miss; both at a NULL pattern.
template <bool Decisive> BoundScalar bindQuantifiedLike(CallSite &Call) {
  checkArity(Call, 2, AnyNumber);
  for (size_t I = 0; I < Call.Args.size(); ++I)
    wantStrictText(Call, I);
  if (Call.rules().has(Feature::NullPatternSpoilsLike) &&
      llvm::any_of(Call.Args,
                   [](const CallSite::Argument &Arg) { return Arg.Ty->is(TypeKind::Void); }))
    return constantKernel(Vector::constantNull(Type::boolean()));
  auto Test = [Likes = std::vector<Prepared<LikePattern>>(Call.Args.size()),
               Compile = likeCompiler(Call)](ArrayRef<VectorPtr> Args, size_t Row,
                                             Vector &Out) mutable {
    for (size_t I = 1; I < Args.size(); ++I) {
      if (Args[0]->isNull(Row) || Args[I]->isNull(Row))
        return Out.appendNull();
      const LikePattern &Like = Likes[I].get(Args[I]->get<StringRef>(Row), Compile);
      if (Like.matches(Args[0]->get<StringRef>(Row)) == Decisive)
        return Out.append<bool>(Decisive);
    }
    Out.append<bool>(!Decisive);
  };
  return liftRows(Type::boolean(), OnNull::Call, Test);
}

BoundScalar bindRlike(CallSite &Call) {
  checkArity(Call, 2, 2);
  wantStrictText(Call, 0);
  wantStrictText(Call, 1);
  bool IsRe2 = Call.settings() && Call.settings()->get(setting::UseGoogleregexEngine);
  auto *Compile = IsRe2 ? compileRe2 : compile;
  checkRegex(Call, 1, Compile);
  return lift(Type::boolean(),
              [Compile, Compiled = Prepared<Regex>()](StringRef Text, StringRef Pattern) mutable {
                // In Hive, the empty pattern matches nothing.
                return !Pattern.empty() && Compiled.get(Pattern, Compile).occursIn(Text);
              });
}

std::optional<StringRef> extract(Regex &Pattern, StringRef Text, int64_t Group) {
  return Pattern.find(Text) ? Pattern.group(unsigned(Group)) : "";
}

struct OpenedMatch {
  using Part = unsigned;
  std::string Pattern;
  Prepared<Regex> Compiled;
  Regex *Found = nullptr;

  bool open(StringRef Text) {
    Found = &Compiled.once(Pattern, compile);
    if (!Found->find(Text))
      Found = nullptr;
    return true;
  }
  std::optional<StringRef> take(unsigned Group) const { return Found ? Found->group(Group) : ""; }
};

BoundScalar bindExtract(CallSite &Call) {
  matchSignature(Call, {Type::string(), Type::string(), Type::int32()}, 1);
  checkRegex(Call, 1);
  std::optional<std::string> Constant = constantText(Call, 1);
  std::optional<int64_t> Number = Call.Args.size() == 2 ? 1 : constantInteger(Call, 2);
  if (Constant && Number && uint64_t(*Number) <= compile(*Constant).groupCount())
    return partKernel("match " + *Constant, OpenedMatch{*Constant}, *Number);
  if (Call.Args.size() == 2)
    return lift(Type::string(),
                [Compiled = Prepared<Regex>()](StringRef Text, StringRef Pattern) mutable {
                  return extract(Compiled.get(Pattern, compile), Text, 1);
                });
  return lift(Type::string(), [Compiled = Prepared<Regex>()](StringRef Text, StringRef Pattern,
                                                             int64_t Group) mutable {
    return extract(Compiled.get(Pattern, compile), Text, Group);
  });
}

BoundScalar bindRegexpReplace(CallSite &Call) {
  matchSignature(Call, {Type::string(), Type::string(), Type::string()});
  checkRegex(Call, 1);
  return lift(Type::string(), [Compiled = Prepared<Regex>(), Buffer = std::string()](
                                  StringRef Text, StringRef Pattern, StringRef With) mutable {
    Compiled.get(Pattern, compile).replace(Text, With, Buffer);
    return StringRef(Buffer);
  });
}

BoundScalar bindSplit(CallSite &Call) {
  checkArity(Call, 2, 2);
  wantText(Call, 0);
  wantText(Call, 1);
  checkRegex(Call, 1);
  const Type *Result = Type::array(Type::string());
  return batchKernel(
      Result, [Result, Compiled = Prepared<Regex>(),
               Parts = SmallVector<StringRef>()](ArrayRef<VectorPtr> Args, size_t Rows) mutable {
        VectorPtr Out = Vector::create(Result);
        Vector &Items = Out->child(0);
        Items.shareStrings(*Args[0]);
        Out->reserve(Rows);
        for (size_t Row = 0, Count = allConstant(Args) ? 1 : Rows; Row < Count; ++Row) {
          if (Args[0]->isNull(Row) || Args[1]->isNull(Row)) {
            Out->appendNull();
            continue;
          }
          StringRef Text = Args[0]->get<StringRef>(Row), Pattern = Args[1]->get<StringRef>(Row);
          Compiled.get(Pattern, compile).split(Text, -1, Parts);
          for (StringRef Part : Parts)
            Items.appendShared(keepPiece(Items, Part, Text));
          Out->closeList();
        }
        return finishResult(std::move(Out), Rows, Args);
      });
}

BoundScalar bindTextToMap(CallSite &Call) {
  checkArity(Call, 1, 3);
  for (size_t I = 0; I < Call.Args.size(); ++I)
    wantStrictText(Call, I, ErrorMsg::INVALID_ARGUMENT);
  bool InHashOrder =
      Call.rules().has(Feature::CopiedMapsInHashOrder) &&
      llvm::all_of(Call.Args, [](const CallSite::Argument &Arg) { return bool(Arg.Constant); });
  auto Convert = [InHashOrder, BetweenPairs = Prepared<Regex>(), WithinPair = Prepared<Regex>()](
                     ArrayRef<VectorPtr> Args, size_t Row, Vector &Out) mutable {
    auto Delimiter = [&](size_t Index, StringRef Default) {
      return Index < Args.size() && !Args[Index]->isNull(Row) ? Args[Index]->get<StringRef>(Row)
                                                              : Default;
    };
    SmallVector<StringRef, 16> Pairs, Halves;
    if (!Args[0]->isNull(Row))
      BetweenPairs.get(Delimiter(1, ","), compile).split(Args[0]->get<StringRef>(Row), 0, Pairs);
    llvm::SmallMapVector<StringRef, std::optional<StringRef>, 16> Entries;
    for (StringRef Pair : Pairs) {
      WithinPair.get(Delimiter(2, ":"), compile).split(Pair, 2, Halves);
      for (StringRef &Half : Halves)
        if (Half.begin() < Pair.begin() || Half.end() > Pair.end()) // The next split would free it.
          Half = Out.child(0).copyString(Half);
      Entries[Halves[0]] = Halves.size() == 2 ? std::optional(Halves[1]) : std::nullopt;
    }
    auto Ordered = Entries.takeVector();
    if (InHashOrder)
      quirks::sortAsHashMap(Ordered, [](const auto &Entry) { return hashOfBytes(Entry.first); });
    for (const auto &[Key, Value] : Ordered) {
      Out.child(0).append<StringRef>(Key);
      Value ? Out.child(1).append<StringRef>(*Value) : Out.child(1).appendNull();
    }
    Out.closeList();
  };
  return liftRows(Type::map(Type::string(), Type::string()), OnNull::Call, Convert);
}

constexpr Function PatternFunctions[] = {
    scalar("like", "text LIKE pattern",
           "Whether all of text matches a pattern in which % is any text and _ is one character.",
           "UDFLike", bindLike),
    scalar("likeall", "text LIKE ALL (pattern, ...)", "Whether text is LIKE every pattern.",
           "generic.GenericUDFLikeAll", bindQuantifiedLike<false>, 0),
    scalar("likeany", "text LIKE ANY (pattern, ...)", "Whether text is LIKE one of the patterns.",
           "generic.GenericUDFLikeAny", bindQuantifiedLike<true>, 0),
    scalar("regexp", "text REGEXP regex", "The same as RLIKE.", "generic.GenericUDFRegExp",
           bindRlike),
    scalar("regexp_extract", "regexp_extract(text, regex[, group])",
           "A group of the first match, by default group 1; '' when nothing matches.",
           "UDFRegExpExtract", bindExtract),
    scalar("regexp_replace", "regexp_replace(text, regex, replacement)",
           "The text with each match replaced. $1 in the replacement is the first group.",
           "UDFRegExpReplace", bindRegexpReplace),
    scalar("rlike", "text RLIKE regex", "Whether some part of text matches a regular expression.",
           "generic.GenericUDFRegExp", bindRlike),
    scalar("split", "split(text, regex)", "The array of the parts between the matches.",
           "generic.GenericUDFSplit", bindSplit),
    scalar(
        "str_to_map", "str_to_map(text[, between_pairs[, within_pair]])",
        "The map that text lists. The delimiters are regular expressions, by default ',' and ':'.",
        "generic.GenericUDFStringToMap", bindTextToMap, 0),
};

} // namespace

ArrayRef<Function> patternFunctions() { return PatternFunctions; }

} // namespace hivec
