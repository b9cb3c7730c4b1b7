// The hivec-server program.
#pragma once

namespace hivec {

/// Serves until SIGINT or SIGTERM, and gives the exit status.
int runServer(int Argc, char **Argv);

} // namespace hivec
