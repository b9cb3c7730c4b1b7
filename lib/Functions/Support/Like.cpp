#include "Functions/Support/Like.h"

#include "Java/Utf8.h"

#include <llvm/ADT/STLExtras.h>

namespace hivec {

constexpr size_t NoMatch = StringRef::npos;

static size_t countLineBreaks(StringRef Text) {
  size_t Count = llvm::count_if(Text, [](char C) { return C == '\n' || C == '\r'; });
  if (!isAscii(Text))
    Count += Text.count("\u0085") + Text.count("\u2028") + Text.count("\u2029");
  return Count;
}

/// On short values, memchr for the first byte beats any search that needs setting up.
static size_t findText(StringRef Text, StringRef Wanted, size_t Offset) {
  return std::string_view(Text).find(Wanted, Offset);
}

LikePattern::LikePattern(StringRef Pattern, Conventions Rules) {
  std::string Buffer;
  Pattern = wellFormed(Pattern, Buffer);
  if (!Rules.has(Feature::LikeCrossesLines))
    LineBreaks = countLineBreaks(Pattern);
  SeesMalformedText = Pattern.contains('_') || Pattern.contains(ReplacementText);
  Segments.emplace_back(1);
  for (size_t I = 0; I < Pattern.size(); ++I) {
    if (Pattern.substr(I).starts_with("\\%") || Pattern.substr(I).starts_with("\\_"))
      Segments.back().back() += Pattern[++I];
    else if (Pattern[I] == '%')
      Segments.emplace_back(1);
    else if (Pattern[I] == '_')
      Segments.back().emplace_back();
    else
      Segments.back().back() += Pattern[I];
  }
  if (llvm::any_of(Segments, [](const Segment &Runs) { return Runs.size() > 1; }))
    return;
  bool OpenStart = Segments.front()[0].empty(), OpenEnd = Segments.back()[0].empty();
  if (Segments.size() == 1)
    Form = Shape::Whole;
  else if (Segments.size() == 2 && (OpenStart || OpenEnd))
    Form = OpenEnd ? Shape::Prefix : Shape::Suffix;
  else if (Segments.size() == 3 && OpenStart && OpenEnd)
    Form = Shape::Infix;
  Plain = Segments[Form == Shape::Suffix || Form == Shape::Infix][0];
}

size_t LikePattern::matchAt(const Segment &Runs, StringRef Text, size_t Offset) {
  for (const std::string &Run : Runs) {
    if (&Run != Runs.begin()) {
      if (Offset == Text.size())
        return NoMatch;
      Offset += skipCharacters(Text.drop_front(Offset), 1);
    }
    if (!Text.drop_front(Offset).starts_with(Run))
      return NoMatch;
    Offset += Run.size();
  }
  return Offset;
}

size_t LikePattern::findAfter(const Segment &Runs, StringRef Text, size_t Offset) {
  for (; (Offset = findText(Text, Runs[0], Offset)) != NoMatch; ++Offset) {
    if (Runs.size() == 1)
      return Offset + Runs[0].size();
    if (Offset < Text.size() && isContinuationByte(Text[Offset]))
      continue;
    if (size_t End = matchAt(Runs, Text, Offset); End != NoMatch)
      return End;
  }
  return NoMatch;
}

bool LikePattern::matchesEnd(const Segment &Runs, StringRef Text, size_t Offset) {
  StringRef Rest = Text.drop_front(Offset);
  for (const std::string &Run : llvm::reverse(Runs)) {
    if (!Rest.consume_back(Run))
      return false;
    if (&Run == Runs.begin())
      break;
    while (!Rest.empty() && isContinuationByte(Rest.back()))
      Rest = Rest.drop_back();
    if (Rest.empty())
      return false;
    Rest = Rest.drop_back();
  }
  return true;
}

/// The earliest match of each segment leaves the most room for the rest, so none is tried twice.
bool LikePattern::matchesSegments(StringRef Text) const {
  size_t Offset = matchAt(Segments.front(), Text, 0);
  if (Segments.size() == 1)
    return Offset == Text.size();
  for (size_t I = 1; I + 1 < Segments.size() && Offset != NoMatch; ++I)
    Offset = findAfter(Segments[I], Text, Offset);
  return Offset != NoMatch && matchesEnd(Segments.back(), Text, Offset);
}

/// Hive compares bytes for the simple shapes. Of any other it makes a regular expression, which
/// gets Java's reading of the text, and in which before 4.0 no wildcard takes a line break.
bool LikePattern::matchesGeneral(StringRef Text) const {
  if (SeesMalformedText && !isWellFormed(Text)) {
    std::string Buffer;
    return matchesGeneral(wellFormed(Text, Buffer));
  }
  return matchesSegments(Text) && (!LineBreaks || countLineBreaks(Text) == *LineBreaks);
}

bool LikePattern::matches(StringRef Text) const {
  switch (Form) {
  case Shape::Whole:
    return Text == Plain;
  case Shape::Prefix:
    return Text.starts_with(Plain);
  case Shape::Suffix:
    return Text.ends_with(Plain);
  case Shape::Infix:
    return findText(Text, Plain, 0) != NoMatch;
  default:
    return matchesGeneral(Text);
  }
}

} // namespace hivec
