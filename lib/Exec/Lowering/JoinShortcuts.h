// Looks in a join's condition for a way to find matches without testing every pair.
#pragma once

#include "Exec/Runtime/Candidates.h"

namespace hivec::exec {

/// Terms all hold for the pairs that the join must give. Sides has the columns of each side.
std::optional<JoinShortcut> findShortcut(ArrayRef<const Expr *> Terms,
                                         const std::array<Layout, 2> &Sides);

} // namespace hivec::exec
