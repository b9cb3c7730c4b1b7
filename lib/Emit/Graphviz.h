// Draws a plan for Graphviz.
#pragma once

#include <string>

namespace hivec {

struct Plan;

/// One digraph: a box for each stage, with its operators inside.
std::string emitGraphviz(const Plan &ThePlan);

} // namespace hivec
