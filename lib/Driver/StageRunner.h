// Runs a plan's stages inside a transaction, which the caller then commits.
#pragma once

#include "DDL/TaskContext.h"

namespace hivec {

/// Throws Error. Statistics are gathered only when asked for.
void runStages(TaskContext &Task, const Plan &ThePlan, RunStatistics *Statistics = nullptr);

} // namespace hivec
