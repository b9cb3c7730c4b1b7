// Runs a plan's stages inside a transaction, which the caller then commits.
#pragma once

#include "DDL/TaskContext.h"

namespace hivec {

/// Gives the number of rows that it wrote to tables. Throws Error. Statistics are gathered only
/// when asked for.
uint64_t runStages(TaskContext &Task, const Plan &ThePlan, RunStatistics *Statistics = nullptr);

} // namespace hivec
