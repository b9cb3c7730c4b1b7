// The usual form of EXPLAIN: the stages, what each waits for, and what each does.
#pragma once

#include "Explain/Explain.h"
#include "Explain/Node.h"

namespace hivec {

void addStagePlans(ExplainNode &Root, const Plan &ThePlan, const ExplainOptions &Options);

} // namespace hivec
