// Which files a table's snapshots use.
#pragma once

#include "Iceberg/Manifests/Manifest.h"

#include <set>

namespace hivec::iceberg {

/// Each once, though snapshots share them.
std::vector<ManifestFile> distinctManifests(Store &Files, const Metadata &Table,
                                            ArrayRef<Snapshot> Snapshots);

/// The locations of the manifest lists, manifests, data files, delete files and statistics of all
/// its snapshots.
std::set<std::string> reachableFiles(Store &Files, const Metadata &Table);

} // namespace hivec::iceberg
