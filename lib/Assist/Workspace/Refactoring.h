// Edits that an editor can offer: renaming, spelling out a *, and a diagnostic's fix.
#pragma once

#include "Assist/Workspace/Workspace.h"

namespace hivec::assist {

struct TextEdit {
  SourcePlace At;
  std::string Text;
};

/// The name at the cursor. Fails with the reason when it is no CTE and no alias.
SourcePlace renamableAt(Workspace &Files, const Cursor &At);
/// Also fails when any name of the statement would then mean something else.
std::vector<TextEdit> rename(Workspace &Files, const Cursor &At, StringRef NewName);

/// Nothing when the cursor is on no *, or not all of its columns are known.
std::optional<TextEdit> expandStar(Workspace &Files, const Cursor &At);

std::optional<TextEdit> editOf(Workspace &Files, const FixIt &Fix);

} // namespace hivec::assist
