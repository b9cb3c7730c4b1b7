// Brings an entry back from the trash.

#include "Basic/Error.h"
#include "Metastore/CatalogPaths.h"
#include "Metastore/Disposal.h"
#include "Metastore/Trash.h"

#include <llvm/Support/FileSystem.h>

namespace hivec {

using State = Transaction::State;

/// A definition never replaces another, since the user did not ask for that one to be dropped.
static void checkVacant(Transaction &Txn, State &S, const LockRequest &Object, StringRef Path) {
  auto Refuse = [&](const std::string &Cause, StringRef Cure) {
    throw Error(ErrorMsg::GENERIC_ERROR, {},
                fmt::format("cannot restore {}: {}", describeObject(Object), Cause))
        .note(fmt::format("{}, or take only the files with --to DIR", Cure));
  };
  if (S.Changes.exists(Path))
    Refuse("there is another of that name", "rename or drop that one first");
  if (!Object.Table.empty() && !Txn.getDatabase(Object.Database))
    Refuse(describeObject({Object.Database}) + " is gone", "restore or create that first");
  if (!Object.Partition.empty() && !Txn.getTable(Object.Database, Object.Table))
    Refuse("its table is gone", "restore or create that first");
}

/// LOAD DATA leaves the trash a second name for the file that it gave to a table. Editing the
/// restored file must not change the table.
static bool hasOtherNames(const std::string &Path) {
  llvm::sys::fs::file_status Info;
  return !llvm::sys::fs::status(Path, Info, /*follow=*/false) && is_regular_file(Info) &&
         Info.getLinkCount() > 1;
}

static void bringBack(Transaction &Txn, State &S, const std::string &Kept, StringRef Path) {
  if (!isInMetastore(S, Path))
    Txn.makeDirectory(fs::parentOf(Path));
  if (fs::onSameFileSystem(fs::parentOf(Kept), fs::parentOf(Path)) && !hasOtherNames(Kept))
    S.Changes.move(Kept, Path);
  else
    copyEntry(Txn, S, Kept, Path);
}

/// Gives a table, of which Former is an earlier file, back its references to the Restored objects.
static void reattach(Transaction &Txn, State &S, const TrashEntry::Item &Former,
                     ArrayRef<LockRequest> Restored) {
  LockRequest Object = *objectAt(S.TheHome, Former.Path);
  TablePtr Current = Txn.getTable(Object.Database, Object.Table);
  if (!Current)
    return;
  auto IsRestored = [&](const std::string &Database, const std::string &Name) {
    return llvm::is_contained(Restored, LockRequest{Database, Name, "", LockMode::Exclusive});
  };
  Table Old = S.Format.parseTable(fs::readFile(Former.Kept), Former.Kept), New = *Current;
  for (const Constraint &C : Old.Constraints)
    if (IsRestored(C.ParentDatabase, C.ParentTable) && !llvm::is_contained(New.Constraints, C))
      New.Constraints.push_back(C);
  for (const TableIndex &Index : Old.Indexes)
    if (IsRestored(New.Database, Index.IndexTable) && !llvm::is_contained(New.Indexes, Index))
      New.Indexes.push_back(Index);
  Txn.alterTable(std::move(New));
}

void Transaction::restore(const TrashEntry &Entry) {
  std::vector<TrashEntry::Item> Removed, Altered;
  for (const TrashEntry::Item &Item : Entry.Items)
    (isFormerDefinition(Entry, Item) ? Altered : Removed).push_back(Item);
  std::vector<LockRequest> Objects;
  for (const TrashEntry::Item &Item : Removed)
    if (std::optional<LockRequest> Object = objectAt(S->TheHome, Item.Path))
      Objects.push_back(std::move(*Object));
  lock(Objects);
  for (const TrashEntry::Item &Item : Altered)
    reattach(*this, *S, Item, Objects);

  auto Displace = [&](StringRef Path) {
    if (!S->Changes.exists(Path))
      return;
    checkDisposable(*S, "replace", Path);
    dropPath(*S, Path);
  };
  llvm::for_each(Entry.Written, Displace);
  for (const TrashEntry::Item &Item : Removed) {
    if (std::optional<LockRequest> Object = objectAt(S->TheHome, Item.Path))
      checkVacant(*this, *S, *Object, Item.Path);
    // After a DROP, whatever has come in the data's place is no part of that statement.
    if (Objects.empty() || S->Changes.listNames(Item.Path).empty())
      continue;
    if (std::optional<std::string> Owner = ownerOf(*this, *S, Item.Path))
      throw Error(ErrorMsg::GENERIC_ERROR, {},
                  fmt::format("cannot restore '{}': it now holds data of {}", Item.Path, *Owner))
          .note("rename or drop that one first, or take only the files with --to DIR");
  }
  for (const TrashEntry::Item &Item : Removed) {
    Displace(Item.Path);
    bringBack(*this, *S, Item.Kept, Item.Path);
  }
}

void Transaction::restoreInto(const TrashEntry &Entry, StringRef Directory) {
  StringRef Common = fs::parentOf(Entry.Items.front().Path);
  for (const TrashEntry::Item &Item : Entry.Items)
    while (!fs::isWithin(Item.Path, Common))
      Common = fs::parentOf(Common);
  for (const TrashEntry::Item &Item : Entry.Items) {
    std::string Path =
        fs::join(fs::realPath(Directory), StringRef(Item.Path).drop_front(Common.size()));
    if (S->Changes.exists(Path))
      fs::failOn("restore", Path, EEXIST);
    makeDirectory(fs::parentOf(Path));
    bringBack(*this, *S, Item.Kept, Path);
  }
}

} // namespace hivec
