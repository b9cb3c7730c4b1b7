#include "Iceberg/Manifests/Reachable.h"

#include <llvm/ADT/StringSet.h>

namespace hivec::iceberg {

std::vector<ManifestFile> distinctManifests(Store &Files, const Metadata &Table,
                                            ArrayRef<Snapshot> Snapshots) {
  std::vector<ManifestFile> Manifests;
  llvm::StringSet<> Seen;
  for (const Snapshot &Each : Snapshots)
    for (ManifestFile &Listed : readManifestList(Files, Table, Each))
      if (Seen.insert(Listed.Location).second)
        Manifests.push_back(std::move(Listed));
  return Manifests;
}

std::set<std::string> reachableFiles(Store &Files, const Metadata &Table) {
  std::set<std::string> Locations;
  for (const Snapshot &Each : Table.Snapshots)
    if (!Each.ManifestList.empty())
      Locations.insert(Each.ManifestList);
  for (const Metadata::Statistics &Each : Table.StatisticsFiles)
    Locations.insert(Each.File);
  const std::vector<ManifestFile> Manifests = distinctManifests(Files, Table, Table.Snapshots);
  for (const ManifestFile &Listed : Manifests)
    Locations.insert(Listed.Location);
  auto AddLive = [&](const ManifestEntry &Entry) {
    if (Entry.isLive())
      Locations.insert(Entry.File.Location);
  };
  readManifests(Files, Table, Manifests, AddLive, ArrayRef<int32_t>());
  return Locations;
}

} // namespace hivec::iceberg
