// Prints docs/functions.md from the registry.
#include "Functions/Family.h"

#include <llvm/ADT/STLExtras.h>

using namespace hivec;

constexpr StringRef Preface = R"(# Functions

Every built-in function and operator. `SHOW FUNCTIONS` and `DESCRIBE FUNCTION` read the same
registry, and [types.md](types.md) has the rules for conversions and result types.

Unless its line says otherwise, a scalar function is NULL when an argument is NULL, and an aggregate
skips NULLs. Any aggregate can also be used with `OVER`.

This page is generated: `build/bin/function-docs > docs/functions.md`.
)";

static std::string escaped(StringRef Text, StringRef Special) {
  std::string Result;
  for (char C : Text) {
    if (Special.contains(C))
      Result += '\\';
    Result += C;
  }
  return Result;
}

static bool isHidden(const Function &F) { return F.Flags & Hidden; }

int main() {
  fmt::print("{}", Preface);
  for (const Family &Group : allFamilies()) {
    if (llvm::all_of(Group.Table(), isHidden))
      continue;
    fmt::print("\n## {}\n\n| call | result |\n| --- | --- |\n", Group.Title);
    for (const Function &F : Group.Table())
      if (!isHidden(F))
        fmt::print("| `{}` | {} |\n", escaped(F.Signature, "|"), escaped(F.Summary, "|\\*<`"));
  }
}
