// Looks built-ins up, in one sorted index over the families' tables.
#include "Functions/Family.h"

#include <llvm/ADT/STLExtras.h>

namespace hivec {

ArrayRef<Family> allFamilies() {
  static constexpr Family Families[] = {
#define HIVEC_FAMILY(Table, Title) {Title, Table},
#include "Functions/Families.def"
  };
  return Families;
}

ArrayRef<const Function *> allFunctions() {
  static const std::vector<const Function *> Index = [] {
    std::vector<const Function *> All;
    for (const Family &F : allFamilies())
      for (const Function &Entry : F.Table())
        All.push_back(&Entry);
    llvm::sort(
        All, [](const Function *Left, const Function *Right) { return Left->Name < Right->Name; });
    return All;
  }();
  return Index;
}

const Function *findFunction(StringRef Name) {
  ArrayRef<const Function *> All = allFunctions();
  const auto *It = llvm::partition_point(All, [&](const Function *F) { return F->Name < Name; });
  return It != All.end() && (*It)->Name == Name ? *It : nullptr;
}

const Function *findFunction(StringRef Name, const Dialect &Version) {
  const Function *Found = findFunction(Name);
  return Found && Found->isKnownTo(Version) ? Found : nullptr;
}

const Function *findFunctionByClass(StringRef JavaClass) {
  if (!JavaClass.consume_front(BuiltinPackage) || JavaClass.empty())
    return nullptr;
  // In table order, where a function comes before its aliases.
  for (const Family &F : allFamilies())
    for (const Function &Entry : F.Table())
      if (Entry.JavaClass == JavaClass)
        return &Entry;
  return nullptr;
}

} // namespace hivec
