// What the text under a cursor is.
#pragma once

#include "Assist/Statement/Descriptions.h"
#include "Assist/Workspace/Workspace.h"

namespace hivec::assist {

struct Hover {
  SourcePlace About;
  Description Text;
};

std::optional<Hover> hoverAt(Workspace &Files, const Cursor &At);

} // namespace hivec::assist
