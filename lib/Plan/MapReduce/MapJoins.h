// What the passes that turn a shuffle join into a map join share.
#pragma once

#include "Plan/Stages.h"

namespace hivec {

/// The shuffle join that is the stage's reducer, or null.
JoinOp *shuffleJoinOf(const Stage &Current);

/// Makes the stage's shuffle join run in its mappers.
void convertJoin(StageGraph &Stages, Stage &Current, JoinOp::Method How, unsigned Big);

/// Runs a stage without a reducer inside the mappers of its only child. Says whether it could.
bool mergeIntoChild(StageGraph &Stages, Stage &Current);

/// The size of the tables that these scans read. Nothing when one reads another stage's rows.
std::optional<double> bytesRead(OperatorGraph &Graph, ArrayRef<TableScanOp *> Scans);

/// The scans that feed the hash tables of the stage's map joins.
std::vector<TableScanOp *> hashedScans(const Stage &Current);

} // namespace hivec
