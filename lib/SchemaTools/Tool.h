// The hivesql program, which prints, copies and compares schemas.
#pragma once

namespace hivec {

/// Gives the exit status.
int runHivesql(int Argc, char **Argv);

} // namespace hivec
