// Hive's plans test each key of a join for NULL, as near to its scan as they can. Below an
// aggregation, that test makes a subquery that is used twice differ from itself.
#pragma once

#include "Plan/Operator.h"

namespace hivec::exec {

/// Whether Term, of Op's condition, only drops rows with a NULL that an aggregation then groups by
/// and a join then drops. Later gives the reader of a hand-off's writer, if that is known.
bool isNeedlessNullTest(const FilterOp &Op, const Expr *Term,
                        function_ref<const Operator *(const Operator &Writer)> Later);

} // namespace hivec::exec
