// Makes a new snapshot from the head of a branch.
#pragma once

#include "Iceberg/Manifests/Manifest.h"

#include <functional>

namespace hivec::iceberg {

struct SnapshotChange {
  enum Kind : uint8_t {
    Append,
    Overwrite,
    Delete,
    Replace, ///< Other files with the same rows.
  };

  Kind Operation = Append;
  std::string Branch = MainBranch.str();
  std::vector<DataFile> Added = {};
  /// Asked of each data file and delete file that the branch has. May be null.
  std::function<bool(const DataFile &)> Removes = nullptr;
  Pairs Notes = {}; ///< For the summary.
};

/// Writes the manifests, and adds the snapshot to Table as the branch's new head.
void addSnapshot(Metadata &Table, Store &Files, SnapshotChange Change);

/// Makes a change remove the files of each partition that it adds to; in a table that has no
/// partitions, all.
void replacePartitions(const Metadata &Table, SnapshotChange &Change);

/// Points a branch at a snapshot, and makes it if need be.
void moveBranch(Metadata &Table, StringRef Branch, int64_t SnapshotId);

} // namespace hivec::iceberg
