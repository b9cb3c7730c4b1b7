// The call that a cursor is in.
#pragma once

#include "Basic/Source.h"

#include <optional>

namespace hivec {
class Session;
} // namespace hivec

namespace hivec::assist {

struct CallHelp {
  std::string Signature, Documentation;
  std::vector<SourceRange> Parameters; ///< In Signature.
  size_t Current = 0;                  ///< The parameter that the cursor is at.
};

/// Before is a statement up to the cursor. Gives the innermost call of a function that is known.
std::optional<CallHelp> helpWithCall(Session &TheSession, StringRef Before);

} // namespace hivec::assist
