#include "Warehouse/Trash/Restore.h"

#include "Basic/Error.h"
#include "IO/FileError.h"
#include "IO/LocalFileSystem.h"
#include "IO/Path.h"
#include "Warehouse/CatalogEditor.h"
#include "Warehouse/CatalogPaths.h"
#include "Warehouse/Commit/Overlay.h"
#include "Warehouse/Disposal.h"
#include "Warehouse/FileChanges.h"
#include "Warehouse/Home.h"
#include "Warehouse/HomeCatalog.h"
#include "Warehouse/Iceberg/Cleanup.h"
#include "Warehouse/Iceberg/Versions.h"
#include "Warehouse/LocationIndex.h"
#include "Warehouse/MetastoreSession.h"
#include "Warehouse/Transaction.h"
#include "Warehouse/Trash/Trash.h"

#include <filesystem>

namespace hivec {

[[noreturn]] static void refuse(StringRef What, StringRef Cause, StringRef Cure = {}) {
  throw Error(ErrorMsg::GENERIC_ERROR, {}, fmt::format("cannot restore {}: {}", What, Cause))
      .note(
          fmt::format("{}{}take only the files with --to DIR", Cure, Cure.empty() ? "" : ", or "));
}

/// Then its database may be one that only the live catalog has.
static bool isShadowTable(Transaction &Txn, const TrashEntry::Item &Item) {
  const std::string File = path::join(Item.Kept, "table.yaml");
  std::optional<std::string> Text =
      localDisk().isDirectory(Item.Kept) ? localDisk().readFileIfExists(File) : std::nullopt;
  return Text && Txn.homeCatalog().format().parseTable(*Text, File).Shadow;
}

/// A definition never replaces another, since the user did not ask for that one to be dropped.
static void checkVacant(Transaction &Txn, const LockRequest &Object, const TrashEntry::Item &Item) {
  const std::string What = describeObject(Object);
  if (Txn.overlay().exists(Item.Path))
    refuse(What, "there is another of that name", "rename or drop that one first");
  if (!Object.Table.empty() && !Txn.catalog().getDatabase(Object.Database) &&
      !isShadowTable(Txn, Item))
    refuse(What, describeObject({Object.Database}) + " is gone", "restore or create that first");
  if (!Object.Partition.empty() && !Txn.catalog().getTable(Object.Database, Object.Table))
    refuse(What, "its table is gone", "restore or create that first");
}

/// Keeps links, modes, and a single file's time.
static void copyExactly(const std::string &From, const std::string &To) {
  namespace stdfs = std::filesystem;
  std::error_code Code;
  stdfs::copy(From, To, stdfs::copy_options::recursive | stdfs::copy_options::copy_symlinks, Code);
  if (Code)
    failOn("copy", From, Code.value());
  if (stdfs::is_regular_file(stdfs::symlink_status(From, Code)))
    stdfs::last_write_time(To, stdfs::last_write_time(From, Code), Code);
}

/// What moved into the warehouse left the trash second names for its files. Editing a restored file
/// must not change a table.
static void unshareFiles(const std::string &Kept) {
  namespace stdfs = std::filesystem;
  std::vector<std::string> Shared;
  localDisk().walk(Kept, [&](StringRef Path, LocalFileSystem::EntryKind Kind) {
    if (std::error_code Code; Kind == LocalFileSystem::EntryKind::File &&
                              stdfs::is_regular_file(Path.str(), Code) &&
                              stdfs::hard_link_count(Path.str(), Code) > 1)
      Shared.push_back(Path.str());
    return true;
  });
  const std::string Draft = path::join(path::parentOf(Kept), "draft");
  for (const std::string &Path : Shared) {
    localDisk().remove(Draft);
    copyExactly(Path, Draft);
    localDisk().sync(Draft);
    localDisk().rename(Draft, Path);
  }
}

static void bringBack(Transaction &Txn, const std::string &Kept, StringRef Path) {
  if (!Txn.disposal().isInMetastore(Path))
    Txn.changes().makeDirectory(path::parentOf(Path));
  if (!localDisk().onSameDevice(path::parentOf(Kept), path::parentOf(Path)))
    return Txn.changes().placeFile(Path, [&](StringRef Draft) { copyExactly(Kept, Draft.str()); });
  unshareFiles(Kept);
  Txn.overlay().move(Kept, Path);
}

/// A partition's file says only how it differs from its table, which may have changed since.
static void bringBackPartition(Transaction &Txn, const TrashEntry::Item &Item,
                               const LockRequest &Object) {
  std::string File = formerTableFile(Item, Object);
  Table Former = Txn.homeCatalog().format().parseTable(localDisk().readFile(File), File);
  TablePtr Current = Txn.catalog().getTable(Object.Database, Object.Table);
  if (!llvm::equal(Former.PartitionKeys, Current->PartitionKeys,
                   [](const Column &Left, const Column &Right) { return Left.Name == Right.Name; }))
    refuse(describeObject(Object), "its table now has other partition columns",
           "restore the table that it had first");
  PartitionPtr P = Txn.homeCatalog().permanent().store(
      Current,
      Txn.homeCatalog().format().parsePartition(localDisk().readFile(Item.Kept), Item.Kept, Former,
                                                partitionValues(Object.Partition)));
  Txn.locationIndex().add(*Current, P.get());
}

/// Gives a table, of which Former is an earlier file, back its references to the Restored objects.
static void reattach(Transaction &Txn, const TrashEntry::Item &Former,
                     ArrayRef<LockRequest> Restored) {
  LockRequest Object = *objectAt(Txn.session().home(), Former.Path);
  TablePtr Current = Txn.catalog().getTable(Object.Database, Object.Table);
  if (!Current)
    return;
  auto IsRestored = [&](const std::string &Database, const std::string &Name) {
    return llvm::is_contained(Restored, LockRequest{Database, Name, "", LockMode::Exclusive});
  };
  Table Old = Txn.homeCatalog().format().parseTable(localDisk().readFile(Former.Kept), Former.Kept),
        New = *Current;
  for (const Constraint &C : Old.Constraints)
    if (IsRestored(C.ParentDatabase, C.ParentTable) && !llvm::is_contained(New.Constraints, C))
      New.Constraints.push_back(C);
  for (const TableIndex &Index : Old.Indexes)
    if (IsRestored(New.Database, Index.IndexTable) && !llvm::is_contained(New.Indexes, Index))
      New.Indexes.push_back(Index);
  Txn.editor().alterTable(std::move(New));
}

static void undoVersions(Transaction &Txn, const TrashEntry &Entry,
                         ArrayRef<TrashEntry::Item> Altered) {
  bool IsUndone = false;
  for (const TrashEntry::Item &Former : Altered) {
    LockRequest Object = *objectAt(Txn.session().home(), Former.Path);
    if (TablePtr T = Txn.catalog().getTable(Object.Database, Object.Table); T && T->isIceberg())
      IsUndone |= undoRemoval(Txn, *T, Entry.Written);
  }
  if (!IsUndone)
    refuse(Entry.Id, "its Iceberg table has changed since");
}

void restore(Transaction &Txn, const TrashEntry &Entry) {
  std::vector<TrashEntry::Item> Removed, Altered;
  for (const TrashEntry::Item &Item : Entry.Items)
    (isFormerDefinition(Entry, Item) ? Altered : Removed).push_back(Item);
  std::vector<LockRequest> Objects;
  for (const TrashEntry::Item &Item : Removed)
    if (std::optional<LockRequest> Object = objectAt(Txn.session().home(), Item.Path))
      Objects.push_back(std::move(*Object));
  if (Entry.IsDamaged)
    refuse(Entry.Id, "the record of where its files were is damaged");
  if (Entry.IsPartial && !Objects.empty())
    refuse(describeObject(Objects.front()),
           "its data has expired from the trash, or is on a disk that is not mounted");
  Txn.lock(Objects);
  for (const TrashEntry::Item &Item : Altered)
    reattach(Txn, Item, Objects);

  auto Displace = [&](StringRef Path) {
    if (!Txn.overlay().exists(Path))
      return;
    Txn.disposal().checkDisposable("replace", Path);
    Txn.disposal().drop(Path);
  };
  // An Iceberg table's files are never taken back. A new version undoes its change.
  const bool IsOfIceberg = !Altered.empty() && llvm::any_of(Entry.Written, VersionName::of);
  if (!IsOfIceberg)
    llvm::for_each(Entry.Written, Displace);
  for (const TrashEntry::Item &Item : Removed) {
    if (std::optional<LockRequest> Object = objectAt(Txn.session().home(), Item.Path))
      checkVacant(Txn, *Object, Item);
    // After a DROP, whatever has come in the data's place is no part of that statement.
    if (Objects.empty() || Txn.overlay().listNames(Item.Path).empty())
      continue;
    if (std::optional<std::string> Owner =
            Txn.locationIndex().findOwner(Item.Path, "file:" + Item.Path))
      refuse("'" + Item.Path + "'", "it now holds data of " + *Owner,
             "rename or drop that one first");
  }
  for (const TrashEntry::Item &Item : Removed) {
    Displace(Item.Path);
    if (std::optional<LockRequest> Object = objectAt(Txn.session().home(), Item.Path);
        Object && !Object->Partition.empty())
      bringBackPartition(Txn, Item, *Object);
    else
      bringBack(Txn, Item.Kept, Item.Path);
  }
  if (IsOfIceberg)
    undoVersions(Txn, Entry, Altered);
}

void restoreInto(Transaction &Txn, const TrashEntry &Entry, StringRef Directory) {
  StringRef Common = path::parentOf(Entry.Items.front().Path);
  for (const TrashEntry::Item &Item : Entry.Items)
    while (!path::isWithin(Item.Path, Common))
      Common = path::parentOf(Common);
  for (const TrashEntry::Item &Item : Entry.Items) {
    std::string Path =
        path::join(localDisk().realPath(Directory), StringRef(Item.Path).drop_front(Common.size()));
    if (Txn.overlay().exists(Path))
      failOn("restore", Path, EEXIST);
    Txn.changes().makeDirectory(path::parentOf(Path));
    bringBack(Txn, Item.Kept, Path);
  }
}

} // namespace hivec
