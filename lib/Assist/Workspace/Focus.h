// Runs a job up to the statement at a cursor, so that the session is as that statement meets it.
#pragma once

#include "Assist/Workspace/Workspace.h"

namespace hivec::assist {

struct Focus {
  Session &TheSession;
  const SourceText &Statement; ///< As the splitter gives it.
  uint32_t Offset;             ///< The cursor's, in Statement.File.
  StringRef Previous;          ///< The statement before it.

  /// Whether the cursor is in a range of Text, which is made from Statement, or at one of its ends.
  bool touches(const SourceText &Text, SourceRange Range) const {
    return Text.toFile(Range).touches(Offset);
  }
  /// The narrowest of those that it touches, with any other names at that place.
  std::vector<const Mention *> mentionsIn(const Inspection &Found) const;
};

using FocusVisitor = function_ref<void(const Focus &)>;

// These call Visit at most once, in the first of the file's jobs that has a statement there.

void visitStatement(Workspace &Files, const Cursor &At, FocusVisitor Visit);
/// The statement has CursorWord at the cursor, and so exists wherever one could be typed. Its
/// places are not those of the file.
void visitMarkedStatement(Workspace &Files, const Cursor &At, FocusVisitor Visit);

Completions completeAt(Workspace &Files, const Cursor &At);
/// As EXPLAIN prints it. Fails with the reason when there is none.
std::string planAt(Workspace &Files, const Cursor &At);

} // namespace hivec::assist
