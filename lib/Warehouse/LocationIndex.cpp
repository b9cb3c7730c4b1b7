#include "Warehouse/LocationIndex.h"

#include "Basic/Error.h"
#include "IO/LocalFileSystem.h"
#include "IO/Path.h"
#include "Metastore/Yaml/Yaml.h"
#include "Warehouse/LocationSurvey.h"
#include "Warehouse/TransactionState.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/xxhash.h>

namespace hivec {

/// The folder in each node of the tree that holds the entries for exactly that location.
static constexpr StringRef EntriesName = "@";
/// Longer names are cut, to fit in a file name. That only makes for more hints.
static constexpr size_t MaxNameLength = 120;

static void mapFields(yaml::Mapper &M, LocationIndex::Entry &E) {
  M.required("database", E.Database);
  M.required("table", E.Table);
  M.optional("partition", E.Partition);
}

static LocationIndex::Entry entryOf(const Table &T, const Partition *P) {
  return {T.Database, T.Name, P ? partitionName(T.PartitionKeys, P->Values) : ""};
}

static std::string indexName(StringRef Name) { return escapeName(Name).substr(0, MaxNameLength); }

std::string usualLocation(StringRef Warehouse, StringRef Database, StringRef Table) {
  std::string Folder = Database == DefaultDatabaseName ? "" : escapePathName(Database) + ".db";
  return path::join(path::join(Warehouse, Folder), escapeName(Table));
}

std::string LocationIndex::root() const { return S.TheHome.metastoreDirectory() + "/.locations"; }

std::vector<std::string> LocationIndex::nodesOf(StringRef Place) const {
  auto NodeOf = [&](StringRef Kind, StringRef Path) {
    std::string Node = path::join(root(), indexName(Kind));
    for (StringRef Part : llvm::split(Path, '/'))
      Node = path::join(Node, indexName(Part));
    return Node;
  };
  auto LocalNode = [&](StringRef Path) {
    std::string Portable = S.TheHome.toPortablePath(Path);
    return NodeOf(Portable.starts_with("/") ? "file" : "home", Portable);
  };
  // Mounts differ from one session to the next, so it is filed both as written and as resolved.
  Location Parts = Location::parse(Place);
  std::vector<std::string> Nodes;
  if (!Parts.isLocal())
    Nodes.push_back(NodeOf(Parts.Scheme.lower(), path::join(Parts.Authority, Parts.Path)));
  std::optional<std::string> Directory = S.tryDirectory(Place);
  if (Directory)
    Nodes.push_back(LocalNode(*Directory));
  if (Parts.isLocal() && Directory != Parts.Path && LocalNode(Parts.Path) != Nodes.front())
    Nodes.push_back(LocalNode(Parts.Path));
  return Nodes;
}

std::vector<std::string> LocationIndex::filesOf(const Table &T, const Partition *P) const {
  if (Txn.isDryRun() || T.Temporary || T.Storage.Location.empty())
    return {};
  Entry E = entryOf(T, P);
  const std::string &Place = (P ? P->Storage : T.Storage).Location;
  if (Place == (P ? path::join(T.Storage.Location, E.Partition)
                  : usualLocation("file:" + S.TheHome.warehouseDirectory(), T.Database, T.Name)))
    return {};
  std::vector<std::string> Files = nodesOf(Place);
  for (std::string &Node : Files)
    Node = fmt::format("{}/{}/{}-{:016x}.yaml", Node, EntriesName, indexName(T.Name),
                       llvm::xxh3_64bits(LockRequest{E.Database, E.Table, E.Partition}.name()));
  return Files;
}

void LocationIndex::add(const Table &T, const Partition *P) {
  for (const std::string &File : filesOf(T, P))
    if (!S.Changes.exists(File))
      S.write(File, {yaml::print(yaml::encode(entryOf(T, P)))});
}

void LocationIndex::remove(const Table &T, const Partition *P) {
  for (const std::string &File : filesOf(T, P)) {
    S.Changes.remove(File);
    S.ToPrune.emplace(path::parentOf(File), S.TheHome.metastoreDirectory());
  }
}

void LocationIndex::collect(StringRef Node, bool Recursive, std::vector<Entry> &Found) {
  std::string Entries = path::join(Node, EntriesName);
  for (const std::string &Name : S.Changes.listNames(Entries)) {
    std::string File = path::join(Entries, Name);
    if (DocumentPtr Doc = Name.ends_with(".yaml") ? S.read(File) : nullptr)
      yaml::parse(Doc->Text, File,
                  [&](const yaml::Node &Root) { yaml::decode(Root, Found.emplace_back()); });
  }
  if (Recursive)
    for (const std::string &Name : S.Changes.listNames(Node))
      if (Name != EntriesName)
        collect(path::join(Node, Name), true, Found);
}

void LocationIndex::collectUsual(StringRef Directory, std::vector<Entry> &Found) {
  if (!Directory.consume_front(localDisk().realPath(S.TheHome.warehouseDirectory()) + "/"))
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
    for (std::string &Name : Txn.listTables(Database))
      Found.push_back({Database, std::move(Name)});
}

void LocationIndex::collectSurveyed(StringRef Directory, std::vector<Entry> &Found) {
  std::string OnDisk = S.Changes.find(Directory).OnDisk;
  if (OnDisk.empty() || localDisk().walk(OnDisk, [](StringRef, auto Kind) {
        return Kind == LocalFileSystem::EntryKind::Directory;
      }))
    return;
  std::shared_ptr<const LocationSurvey> &Survey = S.Session.isBatch() ? S.Session.Survey : S.Survey;
  if (!Survey)
    Survey = std::make_shared<LocationSurvey>(Txn, S);
  std::vector<LockRequest> Objects;
  Survey->collect(Directory, Objects);
  for (LockRequest &Object : Objects)
    Found.push_back({Object.Database, Object.Table, Object.Partition});
}

bool LocationIndex::isInside(const Table &T, const Partition *P, StringRef Directory,
                             OwnerFilter Counts) {
  std::optional<std::string> Own = S.tryDirectory((P ? P->Storage : T.Storage).Location);
  if (!Own || !path::isWithin(*Own, Directory))
    return false;
  bool IsFile = S.Changes.exists(*Own) && !S.Changes.isDirectory(*Own);
  return !Counts || Counts({{T.Database, T.Name, entryOf(T, P).Partition},
                            (IsFile ? path::parentOf(*Own) : StringRef(*Own)) != Directory});
}

bool LocationIndex::hasDataIn(const Entry &Candidate, StringRef Directory, OwnerFilter Counts) {
  auto IsInside = [&](const Table &T, const Partition *P) {
    return isInside(T, P, Directory, Counts);
  };
  TablePtr T = Txn.getTable(Candidate.Database, Candidate.Table, /*SkipTemporary=*/true);
  if (!T)
    return false;
  if (!Candidate.Partition.empty()) {
    PartitionPtr P = Txn.getPartitionByName(*T, Candidate.Partition);
    return P && IsInside(*T, P.get());
  }
  if (IsInside(*T, nullptr))
    return true;
  std::optional<std::string> Own = S.tryDirectory(T->Storage.Location);
  if (!Own || !path::isWithin(Directory, *Own))
    return false;
  std::vector<std::string> Values = partitionValues(Directory.drop_front(Own->size()).ltrim('/'));
  if (Values.size() > T->PartitionKeys.size())
    return false;
  std::vector<std::optional<std::string>> Fixed(Values.begin(), Values.end());
  return llvm::any_of(Txn.listPartitions(*T, Fixed),
                      [&](const PartitionPtr &P) { return IsInside(*T, P.get()); });
}

std::optional<std::string> LocationIndex::findOwner(StringRef Directory, StringRef Place,
                                                    OwnerFilter Counts) {
  Transaction::State::ReadGuard Guard(S);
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
    } catch (const Error &E) {
      // A table whose file is damaged gets the benefit of the doubt.
      if (E.Code != ErrorMsg::CORRUPT_METADATA)
        throw;
    }
    return Candidate.Database + "." + Candidate.Table;
  }
  for (const TablePtr &T : Txn.temporaryTables())
    if (isInside(*T, nullptr, Directory, Counts))
      return T->qualifiedName();
  return std::nullopt;
}

} // namespace hivec
