// The hivec program.
#pragma once

namespace hivec {

/// Gives the exit status.
int runHivec(int Argc, char **Argv);

} // namespace hivec
