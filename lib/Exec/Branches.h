// Decides a plan's conditional stages before anything runs, so that the stages can be fused.
#pragma once

#include "Plan/Plan.h"

namespace hivec::exec {

/// The stages that run, parents first. A conditional join is a map join when the estimates say that
/// its small inputs are within hive.mapjoin.smalltable.filesize.
std::vector<const Stage *> chooseStages(const Plan &ThePlan, const Settings &Conf);

/// The sets of two or more of these stages that can run side by side, each after those before it.
std::vector<std::vector<const Stage *>> independentStages(ArrayRef<const Stage *> Stages);

} // namespace hivec::exec
