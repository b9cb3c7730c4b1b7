#include "Warehouse/LocationIndex.h"

#include "Basic/Error.h"
#include "IO/LocalFileSystem.h"
#include "IO/Path.h"
#include "Metastore/Locations.h"
#include "Metastore/Yaml/DocumentStore.h"
#include "Metastore/Yaml/Yaml.h"
#include "Warehouse/Commit/Overlay.h"
#include "Warehouse/DataFiles.h"
#include "Warehouse/Disposal.h"
#include "Warehouse/Home.h"
#include "Warehouse/HomeCatalog.h"
#include "Warehouse/LocationSurvey.h"
#include "Warehouse/MetastoreSession.h"
#include "Warehouse/Places.h"
#include "Warehouse/Transaction.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/xxhash.h>

namespace hivec {

/// The folder in each node of the tree that holds the entries for exactly that location.
static constexpr StringRef EntriesName = "@";
/// Longer names are cut, to fit in a file name. That only makes for more hints.
static constexpr size_t MaxNameLength = 120;

static void mapFields(yaml::Mapper &Fields, LocationIndex::Entry &Item) {
  Fields.required("database", Item.Database);
  Fields.required("table", Item.Table);
  Fields.optional("partition", Item.Partition);
}

static LocationIndex::Entry entryOf(const Table &T, const Partition *P) {
  return {T.Database, T.Name, P ? partitionName(T.PartitionKeys, P->Values) : ""};
}

static SmallVector<StringRef, 1> locationsOf(const Table &T, const Partition *P) {
  return P ? SmallVector<StringRef, 1>{P->Storage.Location} : T.locations();
}

static std::string indexName(StringRef Name) { return escapeName(Name).substr(0, MaxNameLength); }

std::string LocationIndex::root() const {
  return Txn.session().home().metastoreDirectory() + "/.locations";
}

/// The directories of the index that stand for Place. Their top level is a scheme, "file", or
/// "home" for a path inside the home, which stays right when the home moves.
std::vector<std::string> LocationIndex::nodesOf(StringRef Place) const {
  auto NodeOf = [&](StringRef Kind, StringRef Path) {
    std::string Node = path::join(root(), indexName(Kind));
    for (StringRef Part : llvm::split(Path, '/'))
      Node = path::join(Node, indexName(Part));
    return Node;
  };
  auto LocalNode = [&](StringRef Path) {
    std::string Portable = Txn.session().home().toPortablePath(Path);
    return NodeOf(Portable.starts_with("/") ? "file" : "home", Portable);
  };
  // Mounts differ from one session to the next, so it is filed both as written and as resolved.
  Location Parts = Location::parse(Place);
  std::vector<std::string> Nodes;
  if (!Parts.isLocal())
    Nodes.push_back(NodeOf(Parts.Scheme.lower(), path::join(Parts.Authority, Parts.Path)));
  if (Parts.isS3() && Parts.Scheme.lower() != "s3")
    Nodes.push_back(NodeOf("s3", path::join(Parts.Authority, Parts.Path)));
  std::optional<std::string> Directory = Txn.places().tryDirectory(Place);
  if (Directory)
    Nodes.push_back(LocalNode(*Directory));
  if (Parts.isLocal() && Directory != Parts.Path &&
      !llvm::is_contained(Nodes, LocalNode(Parts.Path)))
    Nodes.push_back(LocalNode(Parts.Path));
  return Nodes;
}

/// The hint files of T, or of its partition P. None for one in its usual place.
std::vector<std::string> LocationIndex::filesOf(const Table &T, const Partition *P) const {
  if (Txn.isDryRun() || T.Temporary || T.Storage.Location.empty())
    return {};
  Entry Item = entryOf(T, P);
  const std::string Usual =
      P ? path::join(T.Storage.Location, Item.Partition)
        : usualLocation("file:" + Txn.session().home().warehouseDirectory(), T.Database, T.Name);
  std::vector<std::string> Files;
  for (StringRef Place : locationsOf(T, P))
    if (Place != Usual)
      llvm::append_range(Files, nodesOf(Place));
  for (std::string &Node : Files)
    Node = fmt::format(
        "{}/{}/{}-{:016x}.yaml", Node, EntriesName, indexName(T.Name),
        llvm::xxh3_64bits(LockRequest{Item.Database, Item.Table, Item.Partition}.name()));
  return Files;
}

void LocationIndex::add(const Table &T, const Partition *P) {
  for (const std::string &File : filesOf(T, P))
    if (!Txn.overlay().exists(File))
      Txn.documents().write(File, {yaml::print(yaml::encode(entryOf(T, P)))});
}

void LocationIndex::remove(const Table &T, const Partition *P) {
  for (const std::string &File : filesOf(T, P)) {
    Txn.overlay().remove(File);
    Txn.disposal().pruneLater(path::parentOf(File), Txn.session().home().metastoreDirectory());
  }
}

void LocationIndex::collect(StringRef Node, bool Recursive, std::vector<Entry> &Found) {
  std::string Entries = path::join(Node, EntriesName);
  for (const std::string &Name : Txn.overlay().listNames(Entries)) {
    std::string File = path::join(Entries, Name);
    if (DocumentPtr Doc = Name.ends_with(".yaml") ? Txn.documents().read(File) : nullptr)
      yaml::parse(Doc->Text, File,
                  [&](const yaml::Node &Root) { yaml::decode(Root, Found.emplace_back()); });
  }
  if (Recursive)
    for (const std::string &Name : Txn.overlay().listNames(Node))
      if (Name != EntriesName)
        collect(path::join(Node, Name), true, Found);
}

/// Adds the tables whose usual place in the home's warehouse is Directory, holds it, or is in it.
void LocationIndex::collectUsual(StringRef Directory, std::vector<Entry> &Found) {
  if (!Directory.consume_front(localDisk().realPath(Txn.session().home().warehouseDirectory()) +
                               "/"))
    return;
  auto [First, Rest] = Directory.split('/');
  if (!First.consume_back(".db")) {
    Found.push_back({DefaultDatabaseName.str(), unescapePathName(First)});
    return;
  }
  std::string Database = unescapePathName(First);
  if (!Rest.empty())
    Found.push_back({Database, unescapePathName(Rest.split('/').first)});
  else
    for (std::string &Name : Txn.catalog().listTables(Database))
      Found.push_back({Database, std::move(Name)});
}

void LocationIndex::collectSurveyed(StringRef Directory, std::vector<Entry> &Found) {
  std::string OnDisk = isRemote(Directory) ? "" : Txn.overlay().find(Directory).OnDisk;
  if (OnDisk.empty() || localDisk().walk(OnDisk, [](StringRef, auto Kind) {
        return Kind == LocalFileSystem::EntryKind::Directory;
      }))
    return;
  std::shared_ptr<const LocationSurvey> &Survey =
      Txn.session().isBatch() ? Txn.session().Survey : OwnSurvey;
  if (!Survey)
    Survey = std::make_shared<LocationSurvey>(Txn);
  std::vector<LockRequest> Objects;
  Survey->collect(Directory, Objects);
  for (LockRequest &Object : Objects)
    Found.push_back({Object.Database, Object.Table, Object.Partition});
}

bool LocationIndex::isInside(const Table &T, const Partition *P, StringRef Directory,
                             OwnerFilter Counts) {
  auto Holds = [&](StringRef Place) {
    std::optional<std::string> Own = Txn.places().tryIdentity(Place);
    if (!Own || !path::isWithin(*Own, Directory))
      return false;
    bool IsFile = !isRemote(*Own) && Txn.overlay().exists(*Own) && !Txn.overlay().isDirectory(*Own);
    return !Counts || Counts({{T.Database, T.Name, entryOf(T, P).Partition},
                              (IsFile ? path::parentOf(*Own) : StringRef(*Own)) != Directory});
  };
  // Those two survive the overwriting of another table in the same directory.
  return llvm::any_of(locationsOf(T, P), Holds) ||
         (T.isIceberg() &&
          !path::isWithin(Txn.places().tryIdentity(T.Storage.Location).value_or(""), Directory) &&
          (Holds(path::join(T.Storage.Location, "data")) ||
           Holds(path::join(T.Storage.Location, "metadata"))));
}

/// Whether the catalog confirms the candidate. Partitions in their usual places have no hints of
/// their own, so a table that holds Directory answers for those that the rest of the path names.
bool LocationIndex::hasDataIn(const Entry &Candidate, StringRef Directory, OwnerFilter Counts) {
  auto IsInside = [&](const Table &T, const Partition *P) {
    return isInside(T, P, Directory, Counts);
  };
  TablePtr T = Txn.homeCatalog().stored().getTable(Candidate.Database, Candidate.Table);
  if (!T)
    return false;
  if (!Candidate.Partition.empty()) {
    PartitionPtr P = Txn.catalog().getPartitionByName(*T, Candidate.Partition);
    return P && IsInside(*T, P.get());
  }
  if (IsInside(*T, nullptr))
    return true;
  std::optional<std::string> Own = Txn.places().tryIdentity(T->Storage.Location);
  if (!Own || !path::isWithin(Directory, *Own))
    return false;
  std::vector<std::string> Values = partitionValues(Directory.drop_front(Own->size()).ltrim('/'));
  if (Values.size() > T->PartitionKeys.size())
    return false;
  std::vector<std::optional<std::string>> Fixed(Values.begin(), Values.end());
  return llvm::any_of(Txn.catalog().listPartitions(*T, Fixed),
                      [&](const PartitionPtr &P) { return IsInside(*T, P.get()); });
}

/// The hints that count are those at or below Place, whose data is inside it; and those above it,
/// since such a table may have a partition there. Temporary tables have no hints, and are checked
/// one by one.
std::optional<std::string> LocationIndex::findOwner(StringRef Directory, StringRef Place,
                                                    OwnerFilter Counts) {
  DocumentStore::ReadGuard Guard(Txn.documents());
  std::vector<Entry> Candidates;
  collectUsual(Directory, Candidates);
  collectSurveyed(Directory, Candidates);
  for (const std::string &Node : nodesOf(Place)) {
    collect(Node, /*Recursive=*/true, Candidates);
    for (StringRef Above = path::parentOf(Node); Above != root(); Above = path::parentOf(Above))
      collect(Above, /*Recursive=*/false, Candidates);
  }
  for (const Entry &Candidate : Candidates) {
    try {
      if (!hasDataIn(Candidate, Directory, Counts))
        continue;
    } catch (const Error &Failure) {
      // A table whose file is damaged gets the benefit of the doubt.
      if (Failure.Code != ErrorMsg::CORRUPT_METADATA)
        throw;
    }
    return Candidate.Database + "." + Candidate.Table;
  }
  for (const TablePtr &T : Txn.homeCatalog().temporaryTables())
    if (isInside(*T, nullptr, Directory, Counts))
      return T->qualifiedName();
  return std::nullopt;
}

bool LocationIndex::isUnowned(StringRef Path, StringRef Place, OwnerFilter Counts) {
  std::optional<std::string> Name;
  if (Txn.files().isDirectory(Path))
    Name = findOwner(identityOf(Path), Place, Counts);
  if (Name)
    Txn.session().notice(fmt::format("kept '{}', which holds data of {}", Path, *Name));
  return !Name;
}

void LocationIndex::checkUnshared(StringRef Action, const Table &T,
                                  ArrayRef<PartitionPtr> Partitions, Sharing How) {
  std::set<std::string> Taken = {""};
  for (const PartitionPtr &P : Partitions)
    if (P)
      Taken.insert(partitionName(T.PartitionKeys, P->Values));
  auto Counts = [&](const Owner &Other) {
    const LockRequest &Object = Other.Object;
    return Other.InSubdirectory == (How == Sharing::Subdirectory) &&
           (Object.Database != T.Database || Object.Table != T.Name ||
            !Taken.contains(Object.Partition));
  };
  for (const PartitionPtr &P : Partitions) {
    std::string Real = realTarget(Txn.places().directoryOf(T, P.get(), Mounts::Write));
    if (llvm::none_of(Txn.files().list(Real), [&](const DirectoryEntry &Found) {
          return How == Sharing::SameDirectory || Found.Status.IsDirectory;
        }))
      continue;
    if (std::optional<std::string> Name =
            findOwner(identityOf(Real), storageOf(T, P.get()).Location, Counts))
      fail(ErrorMsg::ILLEGAL_PATH, "cannot {} '{}': it also holds data of {}", Action, Real, *Name);
  }
}

} // namespace hivec
