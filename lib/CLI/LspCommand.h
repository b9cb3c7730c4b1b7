// `hivec lsp`.
#pragma once

#include "CLI/Invocation.h"

namespace hivec {

/// Each repository is read as `hivec --check` with the same flags would read it, from its folder.
ExitStatus runLanguageServer(const CommandLine &Line);

} // namespace hivec
