// What can be done to a table's snapshots, branches and tags. Each fails with GENERIC_ERROR when it
// names what the table lacks, or asks for what Iceberg forbids.
#pragma once

#include "Iceberg/Manifests/Manifest.h"

#include <variant>

namespace hivec::iceberg {

struct AtTime {
  int64_t Millis;
};
/// An id, the name of a branch or a tag, or the one that was current at a time.
using SnapshotName = std::variant<int64_t, std::string, AtTime>;

const Snapshot &getSnapshot(const Metadata &Table, const SnapshotName &Name);

struct CreateRef {
  std::string Name;
  SnapshotRef Limits;             ///< And whether it is a tag.
  std::optional<SnapshotName> Of; ///< Nothing: the current snapshot.
};

struct DropRef {
  std::string Name;
  bool IsTag = false, IfExists = false;
};

/// To an ancestor of the current snapshot; by a time, to the last that was made before it.
struct Rollback {
  SnapshotName To;
};

struct SetCurrent {
  SnapshotName To;
};

struct FastForward {
  std::string Branch, To;
};

/// Adds again, on the main branch, the files that a snapshot added.
struct CherryPick {
  int64_t SnapshotId;
};

/// The snapshots that are named expire, and so do those that are too old by the table's properties
/// or by these limits. The heads of branches and tags stay.
struct Expiry {
  std::vector<int64_t> Ids;
  std::optional<std::pair<int64_t, int64_t>> MadeBetween; ///< Both included.
  std::optional<int64_t> OlderThan, RetainLast;
};

void apply(Metadata &Table, Store &Files, const CreateRef &Action);
void apply(Metadata &Table, Store &Files, const DropRef &Action);
void apply(Metadata &Table, Store &Files, const Rollback &Action);
void apply(Metadata &Table, Store &Files, const SetCurrent &Action);
void apply(Metadata &Table, Store &Files, const FastForward &Action);
void apply(Metadata &Table, Store &Files, const CherryPick &Action);
/// Removes no file.
void apply(Metadata &Table, Store &Files, const Expiry &Action);

struct Action {
  std::variant<CreateRef, DropRef, Rollback, SetCurrent, FastForward, CherryPick, Expiry> Held;
};

} // namespace hivec::iceberg
