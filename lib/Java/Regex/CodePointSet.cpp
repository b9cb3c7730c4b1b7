#include "Java/Regex/CodePointSet.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

namespace hivec {
namespace {

struct NamedSet {
  SetKind Kind;
  StringRef Names, Ranges;
};

constexpr NamedSet NamedSets[] = {
#define HIVEC_SET(Kind, Names, Ranges) {SetKind::Kind, Names, Ranges},
#include "Java/Unicode.def"
};

} // namespace

CodePointSet CodePointSet::parse(StringRef Text) {
  CodePointSet Set;
  for (uint32_t First = 0; !Text.consumeInteger(16, First); Text = Text.ltrim(' ')) {
    uint32_t Last = First;
    if (Text.consume_front("-"))
      Text.consumeInteger(16, Last);
    Set.Ranges.push_back({First, Last});
  }
  return Set;
}

bool CodePointSet::contains(char32_t CodePoint) const {
  const Range *Found =
      llvm::partition_point(Ranges, [=](Range Each) { return Each.Last < CodePoint; });
  return Found != Ranges.end() && Found->First <= CodePoint;
}

CodePointSet CodePointSet::operator|(const CodePointSet &Other) const {
  SmallVector<Range, 16> All;
  std::ranges::merge(Ranges, Other.Ranges, std::back_inserter(All), {}, &Range::First,
                     &Range::First);
  CodePointSet Union;
  for (Range Next : All) {
    if (Union.empty() || Union.Ranges.back().Last + 1 < Next.First)
      Union.Ranges.push_back(Next);
    else
      Union.Ranges.back().Last = std::max(Union.Ranges.back().Last, Next.Last);
  }
  return Union;
}

CodePointSet CodePointSet::operator~() const {
  CodePointSet Gaps;
  char32_t First = 0;
  for (Range Next : Ranges) {
    if (First < Next.First)
      Gaps.Ranges.push_back({First, Next.First - 1});
    First = Next.Last + 1;
  }
  if (First <= MaxCodePoint)
    Gaps.Ranges.push_back({First, MaxCodePoint});
  return Gaps;
}

std::optional<CodePointSet> findNamedSet(SetKind Kind, StringRef Name) {
  std::string Wanted = Kind == SetKind::Category ? Name.str() : Name.upper();
  for (const NamedSet &Set : NamedSets)
    if (Set.Kind == Kind && llvm::is_contained(llvm::split(Set.Names, '|'), Wanted))
      return CodePointSet::parse(Set.Ranges);
  return std::nullopt;
}

CodePointSet namedSet(SetKind Kind, StringRef Name) { return findNamedSet(Kind, Name).value(); }

} // namespace hivec
