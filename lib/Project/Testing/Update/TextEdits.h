// Changes to a text, given by offsets in the text as it was.
#pragma once

#include "Basic/LLVM.h"

#include <llvm/ADT/STLExtras.h>

#include <algorithm>
#include <string>
#include <vector>

namespace hivec {

/// The ranges must not overlap. Insertions at one offset keep their order.
class TextEdits {
public:
  void replace(size_t Begin, size_t End, std::string Text) {
    Edits.push_back({Begin, End, std::move(Text)});
  }
  void insert(size_t At, std::string Text) { replace(At, At, std::move(Text)); }
  void erase(size_t Begin, size_t End) { replace(Begin, End, ""); }
  void append(const TextEdits &Other) { llvm::append_range(Edits, Other.Edits); }
  bool empty() const { return Edits.empty(); }

  /// An offset may be one past the end of a text whose last line lacks LineEnd, as if it had one.
  std::string apply(StringRef Text, StringRef LineEnd) const {
    bool EndsOpen = !Text.empty() && !Text.ends_with("\n") && !Text.ends_with("\r");
    std::vector<Edit> InOrder = Edits;
    std::ranges::stable_sort(InOrder, {},
                             [](const Edit &Each) { return std::pair(Each.Begin, Each.End); });
    std::string Result;
    size_t Next = 0;
    auto CopyTo = [&](size_t End) {
      Result += Text.slice(Next, End);
      if (EndsOpen && Next <= Text.size() && End > Text.size())
        Result += LineEnd;
    };
    for (const Edit &Each : InOrder) {
      CopyTo(Each.Begin);
      Result += Each.Text;
      Next = std::max(Next, Each.End);
    }
    CopyTo(StringRef::npos);
    if (EndsOpen && Result.ends_with(LineEnd))
      Result.resize(Result.size() - LineEnd.size());
    return Result;
  }

private:
  struct Edit {
    size_t Begin, End;
    std::string Text;
  };
  std::vector<Edit> Edits;
};

} // namespace hivec
