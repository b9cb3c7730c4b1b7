// Looks into nested types.
#pragma once

#include "Basic/Type.h"

#include <llvm/ADT/STLExtras.h>

namespace hivec {

/// Whether the type is of that kind, or has a part that is.
inline bool holdsKind(const Type *Ty, TypeKind Kind) {
  return Ty->is(Kind) ||
         llvm::any_of(Ty->fields(), [&](const Field &Part) { return holdsKind(Part.Ty, Kind); });
}

} // namespace hivec
