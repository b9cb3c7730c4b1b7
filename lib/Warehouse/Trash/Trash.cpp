#include "Warehouse/Trash/Trash.h"

#include "Basic/Error.h"
#include "Basic/Quoting.h"
#include "IO/LocalFileSystem.h"
#include "IO/Path.h"
#include "Metastore/Yaml/YamlCatalog.h"
#include "Warehouse/CatalogPaths.h"
#include "Warehouse/Commit/Journal.h"
#include "Warehouse/Home.h"
#include "Warehouse/Locks/Lease.h"
#include "Warehouse/Trash/Expiry.h"
#include "Warehouse/Trash/Folders.h"
#include "Warehouse/Trash/TrashBins.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/xxhash.h>

#include <map>
#include <set>

namespace hivec {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::system_clock;

/// Nothing when Path holds only directories.
std::optional<uint64_t> measure(StringRef Path) {
  std::optional<uint64_t> Bytes;
  localDisk().walk(Path, [&](StringRef Entry, LocalFileSystem::EntryKind Kind) {
    if (Kind != LocalFileSystem::EntryKind::Directory)
      Bytes = Bytes.value_or(0) + (Kind == LocalFileSystem::EntryKind::File
                                       ? localDisk().status(Entry).value_or(FileStatus()).Size
                                       : 0);
    return true;
  });
  return Bytes;
}

std::optional<LockRequest> objectOf(const TrashEntry &Entry, const TrashEntry::Item &Item) {
  if (Entry.HomeDirectory.empty())
    return std::nullopt;
  return objectAt(Home(Entry.HomeDirectory, /*Throwaway=*/false), Item.Path);
}

} // namespace

/// Shares Removed out among the bins, and makes a folder in each with its record. The folders have
/// one id, by which listTrash puts the entry together again. Nothing is moved here: each item only
/// gets the name to which the commit will rename it, so the trash is filled or not with the commit
/// as a whole. A partition's file says only how it differs from its table, so the table's file is
/// copied beside it.
void TrashDeposit::prepare(ArrayRef<std::string> Removed, ArrayRef<std::string> Written) {
  struct Share {
    std::vector<StringRef> Paths;
    uint64_t Bytes = 0;
  };
  std::map<std::string, Share> Shares;
  std::map<StringRef, std::string> BinOfParent;
  std::vector<StringRef> Bare;
  for (StringRef Path : Removed) {
    std::optional<uint64_t> Bytes = measure(Path);
    if (!Bytes) {
      Bare.push_back(Path);
      continue;
    }
    auto [Known, IsNew] = BinOfParent.try_emplace(path::parentOf(Path));
    if (IsNew)
      Known->second = binFor(TheHome, Path);
    Share &Own = Shares[Known->second];
    Own.Paths.push_back(Path);
    Own.Bytes += *Bytes;
  }
  if (Shares.empty())
    return;

  // The empty directory of a table comes back with its definition.
  for (StringRef Path : Bare)
    if (auto Homes = Shares.find(homeBin(TheHome.directory()));
        Homes != Shares.end() && path::isWithin(Path, TheHome.directory()) &&
        localDisk().onSameDevice(path::parentOf(Path), Homes->first))
      Homes->second.Paths.push_back(Path);

  [[maybe_unused]] const trash::Bounds Validated;
  Entry.Id = Lease::uniqueName().substr(0, 8);
  Entry.HomeDirectory = TheHome.isThrowaway() ? "" : TheHome.directory();
  auto Micros = Clock::now().time_since_epoch() / 1us;
  for (const auto &[Bin, Own] : Shares) {
    bool IsHomes = Bin == homeBin(TheHome.directory());
    trash::Record Details{IsHomes ? "." : TheHome.directory(), TheHome.isThrowaway(),
                          int(Shares.size())};
    std::string Path = path::join(Bin, fmt::format("{:017}-{}-{}", Micros, Own.Bytes, Entry.Id));
    for (StringRef Item : Own.Paths) {
      Entry.Items.push_back({Item.str(), path::join(Path, std::to_string(Details.Items.size()))});
      Details.Items.push_back(TheHome.toPortablePath(Item));
    }
    for (StringRef New : Written)
      if (auto Beside = BinOfParent.find(path::parentOf(New));
          Beside != BinOfParent.end() && Beside->second == Bin &&
          !path::isWithin(New, TheHome.metastoreDirectory()))
        Details.Written.push_back(TheHome.toPortablePath(New));
    localDisk().createPrivateDirectory(Path);
    Entry.Folders.push_back(Path);
    Entry.Bytes += Own.Bytes;
    NewPaths.insert(NewPaths.end(), {trash::writeRecord(Path, Details), Path, Bin});
  }
  for (const TrashEntry::Item &Item : Entry.Items)
    if (std::optional<LockRequest> Object = objectOf(Entry, Item);
        Object && !Object->Partition.empty() &&
        !localDisk().exists(formerTableFile(Item, *Object))) {
      StringRef Table = StringRef(Item.Path).rsplit("/partitions/").first;
      localDisk().copy(localDisk().at(path::join(Table, TableFile)),
                       NewPaths.emplace_back(formerTableFile(Item, *Object)));
    }
}

void TrashDeposit::withdraw() noexcept {
  try {
    if (llvm::none_of(Entry.Items, [](const auto &Item) { return entryExists(Item.Kept); }))
      eraseFromTrash(Entry);
  } catch (const Error &) {
    return; // It is empty, and expires in time.
  }
}

size_t TrashDeposit::expireOthers() noexcept {
  size_t Evicted = 0;
  try {
    for (StringRef Path : Entry.Folders)
      if (std::string Bin = path::parentOf(Path).str();
          trash::isDue(Bin, Entry.Bytes, trash::Bounds()))
        Evicted += trash::expire(Bin, trash::Bounds());
  } catch (const Error &) {
    return Evicted; // The commit stands, and the next one tries again.
  }
  return Evicted;
}

std::vector<TrashEntry> listTrash(const Home &TheHome) {
  std::map<std::string, TrashEntry> ById;
  std::set<std::string> Undecided;
  auto Read = [&](const trash::Folder &Part) {
    if (!localDisk().isReadable(Part.Path))
      return;
    TrashEntry &Entry = ById[Part.Id];
    Entry.Id = Part.Id;
    Entry.Time = Part.Time;
    Entry.Bytes += Part.Bytes;
    if (!trash::readFolder(Part, Entry))
      Undecided.insert(Part.Id);
  };
  for (const std::string &Bin : knownBins(TheHome))
    llvm::for_each(trash::foldersIn(Bin), Read);
  // The definition of a table that another home dropped is in that home's bin.
  std::set<std::string> OtherHomes;
  for (const TrashEntry &Entry : llvm::make_second_range(ById))
    if (!Entry.HomeDirectory.empty() && Entry.HomeDirectory != TheHome.directory() &&
        localDisk().isReadable(homeBin(Entry.HomeDirectory)))
      OtherHomes.insert(Entry.HomeDirectory);
  for (const std::string &Directory : OtherHomes)
    for (const trash::Folder &Part : trash::foldersIn(homeBin(Directory)))
      if (ById.contains(Part.Id))
        Read(Part);

  std::vector<TrashEntry> Entries;
  for (auto &[Id, Entry] : ById)
    if (!Entry.Items.empty() && !Undecided.contains(Id))
      Entries.push_back(std::move(Entry));
  llvm::sort(Entries, [](const TrashEntry &Left, const TrashEntry &Right) {
    return Left.Time < Right.Time;
  });
  return Entries;
}

void eraseFromTrash(const TrashEntry &Entry) {
  llvm::for_each(Entry.Folders, [](StringRef Path) { return localDisk().remove(Path); });
}

bool isFormerDefinition(const TrashEntry &Entry, const TrashEntry::Item &Item) {
  return path::baseName(Item.Path) == TableFile && objectOf(Entry, Item);
}

std::string formerTableFile(const TrashEntry::Item &Partition, const LockRequest &Object) {
  return fmt::format("{}/table-{:016x}.yaml", path::parentOf(Partition.Kept),
                     llvm::xxh3_64bits(LockRequest{Object.Database, Object.Table}.name()));
}

std::string describe(const TrashEntry &Entry, const TrashEntry::Item &Item) {
  std::optional<LockRequest> Object = objectOf(Entry, Item);
  if (isFormerDefinition(Entry, Item))
    return "references from " + describeObject(*Object);
  return Object ? describeObject(*Object) : fmt::format("'{}'", Item.Path);
}

std::string trashNotice(const TrashEntry &Entry) {
  // The user's own files come first, as they are the ones that nobody expects a statement to take.
  auto Rank = [&](const TrashEntry::Item &Item) {
    bool IsInHome = !Entry.HomeDirectory.empty() && path::isWithin(Item.Path, Entry.HomeDirectory);
    return !IsInHome ? 0 : objectOf(Entry, Item) && !isFormerDefinition(Entry, Item) ? 1 : 2;
  };
  // A table's name is shorter than those of its indexes.
  auto First = std::ranges::min_element(Entry.Items, {}, [&](const TrashEntry::Item &Item) {
    return std::pair(Rank(Item), Item.Path.size());
  });
  size_t Others =
      llvm::count_if(Entry.Items, [&](const auto &Item) { return Rank(Item) == Rank(*First); }) - 1;
  bool NamesHome = !Entry.HomeDirectory.empty() &&
                   Entry.HomeDirectory != localDisk().realPath(Home::defaultDirectory());
  return fmt::format("moved {}{} to the trash; to undo: hivec trash restore {}{}",
                     describe(Entry, *First), Others ? fmt::format(" and {} more", Others) : "",
                     Entry.Id,
                     NamesHome ? " --home " + quoteForShell(Entry.HomeDirectory) : std::string());
}

} // namespace hivec
