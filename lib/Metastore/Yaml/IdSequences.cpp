#include "Metastore/Yaml/IdSequences.h"

#include "Basic/Error.h"
#include "IO/LocalFileSystem.h"
#include "IO/Path.h"
#include "Metastore/Yaml/Yaml.h"

#include <llvm/Support/MathExtras.h>

namespace hivec {
namespace {

constexpr int64_t BlockSize = 5;
constexpr IdSequences::Counts FirstValues = {DefaultDatabaseId + BlockSize, 1, 1, 1};

void mapCatalog(yaml::Mapper &Fields, IdSequences::Counts &Next) {
  int Version = MetastoreFormatVersion;
  Fields.required("format_version", Version);
  Fields.group("sequences", [&](yaml::Mapper &Sequences) {
    Sequences.required("databases", Next[IdSequences::Databases]);
    Sequences.required("tables", Next[IdSequences::Tables]);
    Sequences.required("partitions", Next[IdSequences::Partitions]);
    Sequences.required("storage_descriptors", Next[IdSequences::StorageDescriptors]);
  });
}

/// This comes before any other check, since a newer file may have any keys.
void checkVersionOf(const yaml::Node &Root, StringRef Path) {
  for (size_t I = 0; Root.Kind == yaml::Node::Map && I < Root.Items.size(); I += 2) {
    if (Root.Items[I].Text != "format_version")
      continue;
    int Version = 0;
    yaml::decode(Root.Items[I + 1], Version);
    if (Version < 1)
      yaml::failAt(Root.Items[I + 1], "the format version must be 1 or more");
    if (Version > MetastoreFormatVersion)
      fail(ErrorMsg::NEWER_FORMAT_VERSION,
           "'{}' has format version {}, and this hivec reads up to version {}: use a newer hivec",
           Path, Version, MetastoreFormatVersion);
  }
}

} // namespace

void IdSequences::checkVersion() {
  if (VersionChecked)
    return;
  nextValues();
  VersionChecked = true;
}

IdSequences::Counts IdSequences::nextValues() const {
  Counts Next = FirstValues;
  if (std::optional<std::string> Text = localDisk().readFileIfExists(Path))
    yaml::parse(*Text, Path, [&](const yaml::Node &Root) {
      checkVersionOf(Root, Path);
      yaml::Mapper::read(Root, [&](yaml::Mapper &Fields) { mapCatalog(Fields, Next); });
    });
  return Next;
}

IdSequences::Ids IdSequences::take(const Counts &Wanted) {
  std::lock_guard Guard(Mutex);
  Counts Missing{};
  for (size_t I = 0; I < NumSequences; ++I) {
    // Each block costs a sync, so a process that has used many ids takes larger ones.
    constexpr int64_t UsedBeforeGrowth = 50, LargestBlock = 1000;
    const int64_t Least = Used[I] < UsedBeforeGrowth ? 0 : std::min(Used[I], LargestBlock);
    if (const int64_t Lacking = Wanted[I] - std::ssize(Unused[I]); Lacking > 0)
      Missing[I] = int64_t(llvm::alignTo(std::max(Lacking, Least), BlockSize));
    Used[I] += Wanted[I];
  }

  if (Missing != Counts{} || !localDisk().exists(Path)) {
    Counts Next = nextValues();
    for (size_t I = 0; I < NumSequences; ++I)
      Next[I] += Missing[I];
    std::string Draft = path::join(path::parentOf(Path), ".run/catalog.new");
    localDisk().writeFile(
        Draft,
        yaml::print(yaml::Mapper::write([&](yaml::Mapper &Fields) { mapCatalog(Fields, Next); })),
        Durable);
    localDisk().rename(Draft, Path);
    for (size_t I = 0; I < NumSequences; ++I)
      for (int64_t Id = Next[I] - Missing[I]; Id < Next[I]; ++Id)
        Unused[I].push_back(Id);
  }

  Ids Taken;
  for (size_t I = 0; I < NumSequences; ++I) {
    auto End = Unused[I].begin() + Wanted[I];
    Taken[I].assign(Unused[I].begin(), End);
    Unused[I].erase(Unused[I].begin(), End);
  }
  return Taken;
}

} // namespace hivec
