// The forms of EXPLAIN that list what a statement reads and writes.
#pragma once

#include <string>

namespace hivec {

struct ExplainOptions;
struct Plan;

/// EXPLAIN DEPENDENCY: the tables and partitions that are read, as one line of JSON.
std::string explainDependencies(const Plan &ThePlan);
/// EXPLAIN AUTHORIZATION: the inputs, the outputs, the user, the operation and what the user lacks.
std::string explainAuthorization(const Plan &ThePlan, const ExplainOptions &Options);

} // namespace hivec
