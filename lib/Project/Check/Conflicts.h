// Compares the definitions that one table has in a repository.
#pragma once

#include "Project/Check/Schema.h"

namespace hivec {

struct Conflict {
  SourcePlace At;
  std::string Message, Note;
};

/// One for each CREATE that differs from another file's, in its columns, partition keys or storage.
std::vector<Conflict> findConflicts(const LearnedSchema &Schema);

/// The versions that differ from Current, which may be null, and from each other.
std::vector<TablePtr> otherShapes(ArrayRef<TableVersion> Versions, const Table *Current);

} // namespace hivec
