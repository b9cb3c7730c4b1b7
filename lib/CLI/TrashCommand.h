// hivec trash: lists, restores and empties the trash.
#pragma once

#include "CLI/CommandLine.h"

namespace hivec {

/// Fails with an Error that says what is wrong.
void runTrashCommand(const CommandLine &Line, const SessionOptions &Options);

} // namespace hivec
