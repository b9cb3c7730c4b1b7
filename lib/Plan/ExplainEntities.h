// The forms of EXPLAIN that list what a statement reads and writes.
#pragma once

#include <string>

namespace hivec {

struct Plan;

/// EXPLAIN DEPENDENCY: the tables and partitions that are read, as one line of JSON.
std::string explainDependencies(const Plan &P);
/// EXPLAIN AUTHORIZATION: the inputs, the outputs, the user and the operation.
std::string explainAuthorization(const Plan &P, bool Formatted);

} // namespace hivec
