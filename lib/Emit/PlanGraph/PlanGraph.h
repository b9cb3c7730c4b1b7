// A plan as boxes and arrows for a person to read, in the names that the query uses.
#pragma once

#include "Basic/Json.h"
#include "Explain/Explain.h"

namespace hivec {

/// What an operator did when the plan ran, if that is known.
using ActualFinder = function_ref<std::optional<ExplainOptions::Actual>(const Operator &)>;

/// The operators of Stages, which are those that run: `boxes`, each after those that it reads, and
/// `arrows` between their indices. Both are empty for a statement that computes no rows.
llvm::json::Object emitPlanGraph(const Plan &ThePlan, ArrayRef<const Stage *> Stages,
                                 ActualFinder ActualOf);

} // namespace hivec
