// The commands that are not SQL: SET, RESET, !, DFS, ADD, LIST and DELETE.
#pragma once

#include "Basic/Source.h"

namespace hivec {

class Session;
struct Command;

/// C points into Statement. Throws Error.
void runCommand(Session &TheSession, const SourceText &Statement, const Command &C);

/// As SET Name=Value, with its checks.
void assignSetting(Session &TheSession, StringRef Name, StringRef Value);

} // namespace hivec
