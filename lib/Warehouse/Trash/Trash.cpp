#include "Warehouse/Trash/Trash.h"

#include "Basic/Error.h"
#include "Basic/Quoting.h"
#include "Basic/Settings.h"
#include "IO/LocalFileSystem.h"
#include "IO/Path.h"
#include "Metastore/Yaml/Yaml.h"
#include "Metastore/Yaml/YamlCatalog.h"
#include "Warehouse/CatalogPaths.h"
#include "Warehouse/Commit/Journal.h"
#include "Warehouse/Home.h"
#include "Warehouse/Locks/Lease.h"
#include "Warehouse/Trash/TrashBins.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Process.h>
#include <llvm/Support/xxhash.h>

#include <filesystem>
#include <map>
#include <mutex>
#include <set>

namespace hivec {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::system_clock;

constexpr StringRef RecordName = "entry.yaml";
constexpr auto Grace = 1h;

/// These come from the environment, so that no script or client can empty the user's trash.
struct Bounds {
  Bounds() {
    if (std::string Text = variable("HIVEC_TRASH_DAYS"); !Text.empty()) {
      uint16_t Days = 0;
      if (StringRef(Text).getAsInteger(10, Days))
        fail(ErrorMsg::INVALID_SETTING, "HIVEC_TRASH_DAYS is '{}', not a number of days", Text);
      Age = std::chrono::days(Days);
    }
    if (std::string Text = variable("HIVEC_TRASH_SIZE"); !Text.empty()) {
      if (parseSize(Text).value_or(-1) < 0)
        fail(ErrorMsg::INVALID_SETTING, "HIVEC_TRASH_SIZE is '{}', not a size such as 500MB", Text);
      Bytes = *parseSize(Text);
    }
  }
  static std::string variable(StringRef Name) {
    return llvm::sys::Process::GetEnv(Name).value_or("");
  }

  std::chrono::days Age{30};
  uint64_t Bytes = uint64_t(10) << 30;
};

/// An entry's part in one bin. Its name is MICROSECONDS-BYTES-ID, so expiry need read no file.
struct Folder {
  std::string Path, Id;
  std::chrono::sys_time<std::chrono::microseconds> Time;
  uint64_t Bytes = 0;
};

/// A folder's entry.yaml. Its Nth item is the file named N beside it.
struct Record {
  std::string Home;
  bool Throwaway = false;
  int Folders = 1;
  std::vector<std::string> Items, Written;
};

void mapFields(yaml::Mapper &M, Record &R) {
  M.required("home", R.Home);
  M.optional("throwaway", R.Throwaway);
  M.optional("folders", R.Folders, 1);
  M.required("items", R.Items);
  M.optional("written", R.Written);
}

/// Oldest first.
std::vector<Folder> foldersIn(StringRef Bin) {
  std::vector<Folder> Folders;
  for (const std::string &Name : localDisk().listNames(Bin)) {
    StringRef Rest = Name;
    int64_t Micros = 0;
    uint64_t Bytes = 0;
    if (!Rest.consumeInteger(10, Micros) && Rest.consume_front("-") &&
        !Rest.consumeInteger(10, Bytes) && Rest.consume_front("-"))
      Folders.push_back({path::join(Bin, Name), Rest.str(),
                         decltype(Folder::Time)(std::chrono::microseconds(Micros)), Bytes});
  }
  return Folders;
}

std::optional<Record> readRecord(const Folder &Part) {
  std::string File = path::join(Part.Path, RecordName);
  Record R;
  try {
    yaml::parse(localDisk().readFileIfExists(File).value_or(""), File,
                [&](const yaml::Node &Root) { yaml::decode(Root, R); });
  } catch (const Error &E) {
    if (E.Code != ErrorMsg::CORRUPT_METADATA)
      throw;
    return std::nullopt;
  }
  return R;
}

/// Adds to Entry what the folder holds. False while the commit that made it may yet be undone.
bool readFolder(const Folder &Part, TrashEntry &Entry) {
  Entry.Folders.push_back(Part.Path);
  std::optional<Record> R = readRecord(Part);
  if (!R) {
    Entry.IsDamaged = true;
    for (const std::string &Name : localDisk().listNames(Part.Path))
      if (std::string Kept = path::join(Part.Path, Name); llvm::all_of(Name, llvm::isDigit))
        Entry.Items.push_back({Kept, Kept});
    return true;
  }
  // A home's own bin moves with it, and so knows best where it is.
  bool IsHomes = R->Home == ".";
  Home Source(IsHomes ? path::parentOf(path::parentOf(Part.Path)).str() : R->Home,
              /*Throwaway=*/false);
  if (Journal(Source).mentions(path::baseName(Part.Path)))
    return false;
  if (!R->Throwaway && (IsHomes || Entry.HomeDirectory.empty()))
    Entry.HomeDirectory = Source.directory();
  Entry.IsPartial = std::ssize(Entry.Folders) < R->Folders;
  for (auto [Index, Path] : llvm::enumerate(R->Items))
    if (std::string Kept = path::join(Part.Path, std::to_string(Index)); entryExists(Kept))
      Entry.Items.push_back({Source.fromPortablePath(Path), std::move(Kept)});
  for (const std::string &Path : R->Written)
    Entry.Written.push_back(Source.fromPortablePath(Path));
  return true;
}

bool isNearlyFull(StringRef Bin) {
  std::error_code Unknown;
  std::filesystem::space_info Disk = std::filesystem::space(Bin.str(), Unknown);
  return Disk.available < Disk.capacity / 20;
}

/// Gives the number of entries that went for lack of room. A notice has just promised the newest
/// one, so that stays; and while the disk allows, the user gets an hour to notice a mistake.
size_t expire(StringRef Bin, const Bounds &Limits) {
  uint64_t Total = 0;
  size_t Evicted = 0;
  std::vector<Folder> Folders = foldersIn(Bin);
  for (const Folder &Part : llvm::reverse(Folders)) {
    auto Age = Clock::now() - Part.Time;
    if (&Part == &Folders.back() || (Age <= Limits.Age && (Total + Part.Bytes <= Limits.Bytes ||
                                                           (Age < Grace && !isNearlyFull(Bin))))) {
      Total += Part.Bytes;
      continue;
    }
    try {
      // An empty one that is new belongs to a commit under way.
      if (TrashEntry Held; readFolder(Part, Held) && (!Held.Items.empty() || Age > Grace)) {
        localDisk().remove(Part.Path);
        Evicted += Age <= Limits.Age && !Held.Items.empty();
      }
    } catch (const Error &) {
      continue; // It may be another user's.
    }
  }
  return Evicted;
}

/// Whether this process has added enough to Bin, or waited long enough, to look at all of it again.
bool isDue(const std::string &Bin, uint64_t Added, const Bounds &Limits) {
  struct Progress {
    Clock::time_point LastLook;
    uint64_t Bytes = 0;
  };
  static std::mutex Mutex;
  static std::map<std::string, Progress> Bins;
  std::lock_guard Lock(Mutex);
  Progress &Since = Bins[Bin];
  Since.Bytes += Added;
  if (Since.Bytes < Limits.Bytes / 100 && Clock::now() - Since.LastLook < 1h)
    return false;
  Since = {Clock::now()};
  return true;
}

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

  [[maybe_unused]] const Bounds Validated;
  Entry.Id = Lease::uniqueName().substr(0, 8);
  Entry.HomeDirectory = TheHome.isThrowaway() ? "" : TheHome.directory();
  auto Micros = Clock::now().time_since_epoch() / 1us;
  for (const auto &[Bin, Own] : Shares) {
    bool IsHomes = Bin == homeBin(TheHome.directory());
    Record R{IsHomes ? "." : TheHome.directory(), TheHome.isThrowaway(), int(Shares.size())};
    std::string Path = path::join(Bin, fmt::format("{:017}-{}-{}", Micros, Own.Bytes, Entry.Id));
    for (StringRef Item : Own.Paths) {
      Entry.Items.push_back({Item.str(), path::join(Path, std::to_string(R.Items.size()))});
      R.Items.push_back(TheHome.toPortablePath(Item));
    }
    for (StringRef New : Written)
      if (auto Beside = BinOfParent.find(path::parentOf(New));
          Beside != BinOfParent.end() && Beside->second == Bin &&
          !path::isWithin(New, TheHome.metastoreDirectory()))
        R.Written.push_back(TheHome.toPortablePath(New));
    localDisk().createPrivateDirectory(Path);
    Entry.Folders.push_back(Path);
    Entry.Bytes += Own.Bytes;
    localDisk().writeFile(path::join(Path, RecordName), yaml::print(yaml::encode(R)));
    NewPaths.insert(NewPaths.end(), {path::join(Path, RecordName), Path, Bin});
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
      if (std::string Bin = path::parentOf(Path).str(); isDue(Bin, Entry.Bytes, Bounds()))
        Evicted += expire(Bin, Bounds());
  } catch (const Error &) {
    return Evicted; // The commit stands, and the next one tries again.
  }
  return Evicted;
}

std::vector<TrashEntry> listTrash(const Home &TheHome) {
  std::map<std::string, TrashEntry> ById;
  std::set<std::string> Undecided;
  auto Read = [&](const Folder &Part) {
    if (!localDisk().isReadable(Part.Path))
      return;
    TrashEntry &Entry = ById[Part.Id];
    Entry.Id = Part.Id;
    Entry.Time = Part.Time;
    Entry.Bytes += Part.Bytes;
    if (!readFolder(Part, Entry))
      Undecided.insert(Part.Id);
  };
  for (const std::string &Bin : knownBins(TheHome))
    llvm::for_each(foldersIn(Bin), Read);
  // The definition of a table that another home dropped is in that home's bin.
  std::set<std::string> OtherHomes;
  for (const TrashEntry &Entry : llvm::make_second_range(ById))
    if (!Entry.HomeDirectory.empty() && Entry.HomeDirectory != TheHome.directory() &&
        localDisk().isReadable(homeBin(Entry.HomeDirectory)))
      OtherHomes.insert(Entry.HomeDirectory);
  for (const std::string &Directory : OtherHomes)
    for (const Folder &Part : foldersIn(homeBin(Directory)))
      if (ById.contains(Part.Id))
        Read(Part);

  std::vector<TrashEntry> Entries;
  for (auto &[Id, Entry] : ById)
    if (!Entry.Items.empty() && !Undecided.contains(Id))
      Entries.push_back(std::move(Entry));
  llvm::sort(Entries, [](const TrashEntry &A, const TrashEntry &B) { return A.Time < B.Time; });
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
