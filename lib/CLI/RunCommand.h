// Runs, explains or translates scripts or a job in one session, or takes statements as they come.
#pragma once

#include "CLI/Invocation.h"
#include "Project/Check/Checker.h"

namespace hivec {

struct RunInputs {
  std::vector<Script> Init, Scripts;
  std::optional<CheckInputs> OfJob; ///< With --job: it is the one of Jobs, and has the Scripts.
};

RunInputs readRunInputs(const Invocation &Call);
ExitStatus runScripts(const Invocation &Call, const RunInputs &Inputs);

} // namespace hivec
