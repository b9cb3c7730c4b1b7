// Answers the web page's requests.
#pragma once

#include "Server/Service.h"

namespace hivec {

/// Body is {"sql": script, "database": name, "plan": bool}. With "plan", nothing runs, and each
/// statement gives its EXPLAIN FORMATTED. The answer is {"results": [...], "diagnostics": [...]}.
std::string runWebRequest(Service &Server, StringRef User, StringRef Body);

} // namespace hivec
