// Joins of every kind, by hashing either side or by merging with it.
#pragma once

#include "Exec/Nodes/Node.h"
#include "Exec/Runtime/Candidates.h"
#include "Exec/Runtime/Evaluator.h"
#include "Sema/Clauses.h"

#include <array>

namespace hivec::exec {

struct JoinSpec {
  enum Side : uint8_t { Left, Right };

  JoinKind Kind = JoinKind::Inner;
  std::array<std::vector<unsigned>, 2> Keys; ///< Each side's key columns.
  std::vector<bool> NullSafe;
  /// The rest of the condition, over the left side's columns and then the right side's.
  std::optional<Program> Condition;
  Side Build = Right;
  bool Merges = false; ///< Both sides should come in key order, so no hash table is made.
  /// A small result comes in key order, as from a shuffle; else in the order of the other side.
  bool InKeyOrder = false;
  /// Whether the build side's keys are worth pushing into the other side.
  bool FiltersProbe = false;
  /// Of a map join with a backup: when the build side takes more than this, it is joined as by a
  /// shuffle, and TookBackup is set.
  size_t MostBuildBytes = 0;
  bool *TookBackup = nullptr;
  std::optional<JoinShortcut> Shortcut;

  size_t numKeys() const { return NullSafe.size(); }
};

/// Gives the left side's columns and then, unless it is a semi or anti join, the right side's.
NodePtr makeHashJoin(Run &TheRun, Node &Left, Node &Right, JoinSpec Spec);

} // namespace hivec::exec
