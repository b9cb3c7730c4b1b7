#include "Server/FilterPattern.h"

#include "Java/Utf8.h"

#include <llvm/ADT/STLExtras.h>

namespace hivec {

constexpr char32_t AnyRun = 0x110000, AnyOne = 0x110001;

static std::u32string readWithEscapes(StringRef Pattern, StringRef Run, StringRef One) {
  std::u32string Reading;
  while (!Pattern.empty()) {
    if (Pattern.consume_front(Run)) {
      Reading += AnyRun;
    } else if (Pattern.consume_front(One)) {
      Reading += AnyOne;
    } else {
      if (Pattern.size() > 1)
        Pattern.consume_front("\\");
      Reading += takeCodePoint(Pattern);
    }
  }
  return Reading;
}

static std::u32string readAsPlainText(StringRef Pattern, StringRef Run) {
  bool IsOpenBefore = Pattern.consume_front(Run), IsOpenAfter = Pattern.consume_back(Run);
  return std::u32string(IsOpenBefore, AnyRun) + toCodePoints(Pattern) +
         std::u32string(IsOpenAfter, AnyRun);
}

/// After a mismatch only the latest run needs to grow, so the time is at most quadratic.
static bool matchesReading(const std::u32string &Reading, const std::u32string &Value) {
  size_t Next = 0, AfterRun = 0, RunEnd = 0;
  for (size_t At = 0; At < Value.size();) {
    if (Next < Reading.size() && Reading[Next] == AnyRun) {
      AfterRun = ++Next;
      RunEnd = At;
    } else if (Next < Reading.size() && (Reading[Next] == AnyOne || Reading[Next] == Value[At])) {
      ++Next;
      ++At;
    } else if (AfterRun) {
      Next = AfterRun;
      At = ++RunEnd;
    } else {
      return false;
    }
  }
  return Reading.find_first_not_of(AnyRun, Next) == std::u32string::npos;
}

FilterPattern::FilterPattern(StringRef Pattern)
    : Readings{readWithEscapes(Pattern, ".*", "."), readWithEscapes(Pattern, "%", "_"),
               readAsPlainText(Pattern, ".*"), readAsPlainText(Pattern, "%")} {}

bool FilterPattern::matches(StringRef Value) const {
  std::u32string Characters = toCodePoints(Value);
  return llvm::any_of(
      Readings, [&](const std::u32string &Reading) { return matchesReading(Reading, Characters); });
}

} // namespace hivec
