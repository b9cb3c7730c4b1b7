#include "Storage/FieldIds.h"

#include "Storage/Evolution.h"

#include <llvm/ADT/STLExtras.h>

namespace hivec {

std::optional<size_t> findById(ArrayRef<FileField> Fields, const FieldId &Wanted) {
  for (auto [Index, Candidate] : llvm::enumerate(Fields)) {
    auto IsItsName = [&](StringRef Name) { return Name.equals_insensitive(Candidate.Name); };
    if (Candidate.Id ? Candidate.Id == Wanted.Id : llvm::any_of(Wanted.Names, IsItsName))
      return Index;
  }
  return std::nullopt;
}

const Type *withStoredNames(const Type *Wanted, const FieldId &Ids, const FileField &Stored) {
  if (Wanted->isPrimitive())
    return Wanted;
  std::vector<Field> Parts = Wanted->fields().vec();
  const bool IsStruct = Wanted->is(TypeKind::Struct);
  for (auto [Index, Part] : llvm::enumerate(Parts)) {
    std::optional<size_t> Found = IsStruct ? findById(Stored.Parts, Ids.Parts[Index])
                                  : Index < Stored.Parts.size() ? std::optional(Index)
                                                                : std::nullopt;
    Part.Name = Found ? Stored.Parts[*Found].Name : fmt::format("\x01{}", Index);
    if (Found)
      Part.Ty = withStoredNames(Part.Ty, Ids.Parts[Index], Stored.Parts[*Found]);
  }
  return IsStruct                    ? Type::structOf(Parts)
         : Wanted->is(TypeKind::Map) ? Type::map(Parts[0].Ty, Parts[1].Ty)
                                     : Type::array(Parts[0].Ty);
}

VectorPtr withOwnNames(const VectorPtr &Values, const Type *Wanted) {
  return evolve(Values, Wanted, FieldMatch::ByPosition, Conventions());
}

} // namespace hivec
