#include "Project/Upgrade/LaterCompilation.h"

#include "Basic/Lexical.h"
#include "Driver/Hook.h"

#include <llvm/ADT/StringExtras.h>

namespace hivec {

/// A check enforces hive.strict.checks.type.safety only when it is set.
static Settings withTypeSafety(Settings Conf) {
  constexpr auto Check = setting::StrictChecksTypeSafety;
  if (!Conf.isSet(Check) && !Conf.isSet(setting::MapredMode) && Conf.get(Check))
    Conf.set(Check, "true");
  return Conf;
}

LaterCompilation::LaterCompilation(const HookContext &Context, const VersionPair &Versions)
    : Context(Context), Versions(Versions),
      HowFar(Context.Statement ? Trial::Compile : Trial::Parse), Conf(Versions.New) {
  compile(withTypeSafety(Versions.New));
  // A statement that the old version's check would refuse too runs on a cluster that turns it off.
  if (!Latest->errors().empty() && !takes(withTypeSafety(Versions.Old)))
    compile(Versions.New);
  Refusals = Latest->errors();
  if (Refusals.empty())
    return;
  addRemedy();
  addReservedWords();
  compile(Versions.oldWithNewEffects());
}

void LaterCompilation::compile(Settings Under) {
  Conf = std::move(Under);
  Latest.emplace(Context.TheSession, Context.Text, Conf, HowFar);
}

bool LaterCompilation::takes(Settings Under) const {
  return Trial(Context.TheSession, Context.Text, std::move(Under), HowFar).isTaken();
}

void LaterCompilation::addRemedy() {
  for (const Difference &Each : Versions.differences())
    if (!Each.OfFeature && takes(Versions.undo(Each, Conf))) {
      for (Diagnostic &Refusal : Refusals)
        Refusal.Notes.push_back(fmt::format("Hive {} takes it after {}", Versions.newVersion(),
                                            Versions.howToRestore(Each)));
      return;
    }
}

/// The offset in Text of the word that Refusal points at, if Version reserves it.
static std::optional<size_t> findReservedWord(const SourceText &Text, const Diagnostic &Refusal,
                                              const Dialect &Version) {
  for (StringRef Rest = Text.Text; !(Rest = Rest.drop_until(isWordCharacter)).empty();) {
    StringRef Word = Rest.take_while(isWordCharacter);
    auto Begin = uint32_t(Text.Text.size() - Rest.size());
    if (Version.reserves(Word) &&
        Text.written({Begin, Begin + uint32_t(Word.size())}).Range.Begin == Refusal.Range.Begin)
      return Begin;
    Rest = Rest.drop_front(Word.size());
  }
  return std::nullopt;
}

/// The parser stops at the first name that has become reserved. To reach the next, that one is
/// misspelt, which moves nothing.
void LaterCompilation::addReservedWords() {
  SourceText Text = Context.Text;
  while (auto Offset = findReservedWord(Text, Refusals.back(), Conf.dialect())) {
    Text.Text[*Offset] = 'z';
    Trial Next(Context.TheSession, Text, Conf, Trial::Parse);
    if (Next.errors().empty() || !findReservedWord(Text, Next.errors()[0], Conf.dialect()))
      break;
    Refusals.push_back(Next.errors()[0]);
  }
  std::ranges::stable_sort(Refusals, {}, [](const Diagnostic &Each) { return Each.Range.Begin; });
}

} // namespace hivec
