// Checks what the passes, EXPLAIN and Exec take for granted about a plan. It runs after every pass,
// in every build, so that a pass that breaks a plan is named in an internal error and gives no
// wrong rows.
#pragma once

#include "Plan/Plan.h"

namespace hivec {

/// Operators are all those of a statement, or of a stage. Fails when one is linked wrongly, reads a
/// column that its inputs lack, or has parts that do not fit together.
void verifyOperators(const QueryContext &Ctx, ArrayRef<Operator *> Operators, StringRef AfterPass);

/// Stages are all those of a statement, in running order. Verifies their operators too, and fails
/// when a stage is linked wrongly or would run before the rows that it reads are written.
void verifyStages(const QueryContext &Ctx, ArrayRef<Stage *> Stages, StringRef AfterPass);

} // namespace hivec
