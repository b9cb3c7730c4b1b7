// EXPLAIN LOGICAL: the operators without their stages.
#pragma once

#include "Explain/Explain.h"
#include "Explain/Node.h"

namespace hivec {

void addLogicalPlan(ExplainNode &Root, const Plan &ThePlan, const ExplainOptions &Options);

} // namespace hivec
