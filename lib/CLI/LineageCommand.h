// --emit=lineage and its other forms, and `hivec impact`.
#pragma once

#include "CLI/CommandLine.h"
#include "Project/Check/Checker.h"

namespace hivec {

/// Prints the answer, and the errors of what did not compile. Gives the first of those.
Outcome runLineageCommand(const CommandLine &Line, const SessionOptions &Options,
                          const CheckInputs &Inputs);

} // namespace hivec
