// What the functions on arrays and maps share.
#pragma once

#include "Functions/Binding.h"

#include <llvm/ADT/Sequence.h>

namespace hivec {

/// The child rows of one array or map; none when it is NULL.
inline auto itemsOf(const Vector &List, size_t Row) {
  Span Items = List.isNull(Row) ? Span{0, 0} : List.get<Span>(Row);
  return llvm::seq(Items.Offset, Items.end());
}

/// Checks that an argument is an array, and returns its type.
inline const Type *wantArray(const CallSite &Call, size_t Index,
                             ErrorMsg Code = ErrorMsg::INVALID_ARGUMENT_TYPE) {
  if (!Call.Args[Index].Ty->is(TypeKind::Array))
    badArgument(Call, Index, "an array", Code);
  return Call.Args[Index].Ty;
}

} // namespace hivec
