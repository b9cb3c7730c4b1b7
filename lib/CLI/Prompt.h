// The interactive prompt, on libedit.
#pragma once

namespace hivec {

class Session;

/// Reads and runs statements until QUIT or the end of the input.
void runPrompt(Session &TheSession);

} // namespace hivec
