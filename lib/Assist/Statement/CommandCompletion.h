// Completion of what is not SQL: variables, and the names and values of settings.
#pragma once

#include "Assist/Statement/Completion.h"

namespace hivec::assist {

/// Before is the statement up to the cursor. Nothing when that is in SQL, and not in a ${variable}.
std::optional<Completions> completeOutsideSql(Session &TheSession, StringRef Before);

} // namespace hivec::assist
