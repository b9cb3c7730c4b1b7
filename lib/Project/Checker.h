// --check and --emit=lineage: compiles a repository's scripts with no data and no change on disk.
#pragma once

#include "Driver/Session.h"
#include "Emit/Lineage.h"

namespace hivec {

struct CheckInputs {
  std::vector<Script> Scripts;
  std::vector<Script> Schema; ///< More scripts to learn tables from.
  std::vector<Script> Init;
  bool TraceLineage = false;
};

struct CheckReport {
  std::vector<Diagnostic> Diagnostics;
  std::optional<Outcome> FirstFailure;
  std::vector<ScriptLineage> Flows;
};

/// Each script is checked on its own, against the home and what all the scripts define.
CheckReport checkScripts(SessionOptions Options, const CheckInputs &Inputs);

} // namespace hivec
