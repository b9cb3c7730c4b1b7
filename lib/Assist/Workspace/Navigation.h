// From a name to its definition and its uses, and the definitions that files have.
#pragma once

#include "Assist/Workspace/Workspace.h"

namespace hivec::assist {

// Each result is in the order of files and offsets, and has a place once.

std::vector<SourcePlace> definitionsAt(Workspace &Files, const Cursor &At);

enum class Reach : uint8_t { File, Repository };
/// With the definitions.
std::vector<Occurrence> referencesAt(Workspace &Files, const Cursor &At, Reach Within);

/// What a statement defines or writes, with its columns and CTEs.
struct OutlineItem {
  Occurrence Head;
  std::vector<Occurrence> Parts;
};
std::vector<OutlineItem> outlineOf(Workspace &Files, const Script &File);

/// The repository's definitions whose whole names Query matches.
std::vector<Occurrence> findDefinitions(Workspace &Files, StringRef Query);
/// Whether Name has the letters of Query in their order, in any case.
bool matchesLoosely(StringRef Query, StringRef Name);

} // namespace hivec::assist
