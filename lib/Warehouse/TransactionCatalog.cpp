// Databases, tables, and the lists that belong to the whole home.

#include "Basic/Error.h"
#include "IO/Path.h"
#include "Metastore/Yaml/IdSequences.h"
#include "Warehouse/CatalogPaths.h"
#include "Warehouse/Disposal.h"
#include "Warehouse/LocationIndex.h"
#include "Warehouse/SysDatabase.h"
#include "Warehouse/TransactionState.h"

#include <llvm/ADT/STLExtras.h>

namespace hivec {
namespace {

using State = Transaction::State;

constexpr StringRef PolicyFile = "authorization.yaml", CompactionsFile = "compactions.yaml";
constexpr size_t MaxCompactionsKept = 1000;

bool isSys(StringRef Database) { return Database.equals_insensitive(SysDatabaseName); }

std::string databaseFile(State &S, StringRef Name) {
  return path::join(S.databaseDirectory(Name), DatabaseFile);
}

std::string tableFile(State &S, const Table &T) {
  return path::join(S.tableDirectory(T), TableFile);
}

std::string homeFile(State &S, StringRef Name) {
  return path::join(S.TheHome.metastoreDirectory(), Name);
}

/// The names of the folders in Directory that hold File.
void listObjects(State &S, StringRef Directory, StringRef File, std::vector<std::string> &Names) {
  State::ReadGuard Guard(S);
  for (const std::string &Entry : S.list(Directory))
    if (!StringRef(Entry).contains('.') &&
        S.Changes.exists(fmt::format("{}/{}/{}", Directory, Entry, File)))
      Names.push_back(unescapePathName(Entry));
}

void sortUnique(std::vector<std::string> &Names) {
  llvm::sort(Names);
  Names.erase(llvm::unique(Names), Names.end());
}

DatabasePtr storeDatabase(State &S, Database D) {
  auto Stored = std::make_shared<const Database>(std::move(D));
  S.write(databaseFile(S, Stored->Name),
          {S.Format.print(*Stored),
           Stored->Id ? Document::NewObject::None : Document::NewObject::Database, Stored});
  return Stored;
}

DatabasePtr requireDatabase(Transaction &Txn, StringRef Name) {
  DatabasePtr Found = Txn.getDatabase(Name);
  if (!Found)
    fail(ErrorMsg::DATABASE_NOT_EXISTS, "there is no database named '{}'", Name);
  return Found;
}

TablePtr readTable(State &S, StringRef Database, StringRef Name, bool Temporary) {
  std::string Path = path::join(S.tableDirectory(Database, Name, Temporary), TableFile);
  DocumentPtr Doc = S.read(Path);
  if (Doc && !Doc->Parsed) {
    Table T = S.Format.parseTable(Doc->Text, Path);
    T.Database = Database.lower();
    T.Name = Name.lower();
    T.Temporary = Temporary;
    Doc->Parsed = std::make_shared<const Table>(std::move(T));
  }
  return Doc ? std::static_pointer_cast<const Table>(Doc->Parsed) : nullptr;
}

TablePtr storeTable(State &S, Table T) {
  auto Stored = std::make_shared<const Table>(std::move(T));
  bool NeedsIds = !Stored->Id && !Stored->StorageId && !Stored->Temporary;
  S.write(tableFile(S, *Stored),
          {S.TheMode == Transaction::DryRun ? "" : S.Format.print(*Stored),
           NeedsIds ? Document::NewObject::Table : Document::NewObject::None, Stored});
  return Stored;
}

void prepareTable(State &S, const Table &T) {
  S.prepareChange({T.Database, T.Name}, tableFile(S, T), T.Temporary);
}

/// Locks a name for a table that is to get it.
void reserveName(Transaction &Txn, State &S, const Table &T) {
  if (T.Name.empty())
    fail(ErrorMsg::INVALID_TABLE_NAME, "a table's name cannot be empty");
  prepareTable(S, T);
  requireDatabase(Txn, T.Database);
  if (S.read(tableFile(S, T)))
    fail(ErrorMsg::TABLE_ALREADY_EXISTS, "the table {} already exists", T.qualifiedName());
}

void foldNames(Table &T) {
  T.Database = StringRef(T.Database).lower();
  T.Name = StringRef(T.Name).lower();
}

} // namespace

TablePtr currentTable(Transaction &Txn, const Table &T) {
  TablePtr Found = Txn.getTable(T.Database, T.Name, !T.Temporary);
  if (!Found)
    fail(ErrorMsg::INVALID_TABLE, "there is no table named {}", T.qualifiedName());
  return Found;
}

DatabasePtr Transaction::getDatabase(StringRef Name) {
  if (Name.empty())
    return nullptr;
  if (isSys(Name))
    return std::make_shared<const Database>(sysDatabase());
  std::string Path = databaseFile(*S, Name);
  DocumentPtr Doc = S->read(Path);
  if (!Doc && Name.equals_insensitive(DefaultDatabaseName))
    return std::make_shared<const Database>(Database{DefaultDatabaseId,
                                                     DefaultDatabaseName.str(),
                                                     "Default Hive database",
                                                     S->Session.warehouseLocation(),
                                                     {"public", PrincipalKind::Role}});
  if (Doc && !Doc->Parsed) {
    Database D = S->Format.parseDatabase(Doc->Text, Path);
    D.Name = Name.lower();
    Doc->Parsed = std::make_shared<const Database>(std::move(D));
  }
  return Doc ? std::static_pointer_cast<const Database>(Doc->Parsed) : nullptr;
}

std::vector<std::string> Transaction::listDatabases() {
  std::vector<std::string> Names = {DefaultDatabaseName.str()};
  listObjects(*S, S->TheHome.metastoreDirectory(), DatabaseFile, Names);
  sortUnique(Names);
  return Names;
}

std::string Transaction::defaultDatabaseLocation(StringRef Name) {
  return usualLocation(S->Session.warehouseLocation(), Name.lower());
}

DatabasePtr Transaction::createDatabase(Database D) {
  D.Name = StringRef(D.Name).lower();
  if (D.Name.empty())
    fail(ErrorMsg::GENERIC_ERROR, "a database's name cannot be empty");
  S->prepareChange({D.Name}, databaseFile(*S, D.Name));
  if (getDatabase(D.Name))
    fail(ErrorMsg::DATABSAE_ALREADY_EXISTS, "the database '{}' already exists", D.Name);
  D.Id = 0;
  D.Location = D.Location.empty() ? defaultDatabaseLocation(D.Name) : qualifyLocation(D.Location);
  announceAdoption(*S, D.Location, {D.Name});
  if (std::optional<std::string> Path = S->tryPath(D.Location))
    makeDirectory(*Path);
  return storeDatabase(*S, std::move(D));
}

void Transaction::alterDatabase(Database D) {
  S->prepareChange({D.Name}, databaseFile(*S, D.Name));
  DatabasePtr Old = requireDatabase(*this, D.Name);
  D.Id = Old->Id;
  D.Name = Old->Name;
  D.Location = D.Location.empty() ? Old->Location : qualifyLocation(D.Location);
  storeDatabase(*S, std::move(D));
}

void Transaction::dropDatabase(StringRef Name, bool DeleteData) {
  if (Name.equals_insensitive(DefaultDatabaseName))
    fail(ErrorMsg::GENERIC_ERROR, "the default database cannot be dropped");
  S->prepareChange({Name.str()}, databaseFile(*S, Name));
  DatabasePtr D = requireDatabase(*this, Name);
  // External tables go last, so that their data is spared wherever it is.
  std::vector<TablePtr> External;
  for (const std::string &TableName : listTables(Name)) {
    if (TablePtr T = getTable(Name, TableName); T && T->Temporary)
      dropTable(*T, DeleteData);
    if (TablePtr T = getTable(Name, TableName); T && T->isExternal())
      External.push_back(T);
    else if (T)
      dropTable(*T, DeleteData);
  }
  if (DeleteData)
    deleteData(*this, *S, D->Location);
  for (const TablePtr &T : External)
    dropTable(*T);
  dropPath(*S, S->databaseDirectory(Name));
}

TablePtr Transaction::getTable(StringRef Database, StringRef Name, bool SkipTemporary) {
  if (Database.empty() || Name.empty())
    return nullptr;
  if (isSys(Database))
    return sysTable(Name);
  if (S->HasTemporaryTables && !SkipTemporary)
    if (TablePtr Found = readTable(*S, Database, Name, /*Temporary=*/true))
      return Found;
  return readTable(*S, Database, Name, /*Temporary=*/false);
}

std::vector<TablePtr> Transaction::temporaryTables() {
  std::vector<TablePtr> Tables;
  const std::string Catalog = path::join(S->Session.temporaryDirectory(), "metastore");
  for (const std::string &Database : S->Changes.listNames(Catalog))
    for (const std::string &Name : S->Changes.listNames(path::join(Catalog, Database)))
      if (TablePtr T = getTable(unescapePathName(Database), unescapePathName(Name));
          T && T->Temporary)
        Tables.push_back(std::move(T));
  return Tables;
}

std::vector<std::string> Transaction::listTables(StringRef Database) {
  std::vector<std::string> Names;
  if (isSys(Database))
    Names = sysTableNames();
  listObjects(*S, S->databaseDirectory(Database), TableFile, Names);
  if (S->HasTemporaryTables)
    listObjects(*S, S->databaseDirectory(Database, /*Temporary=*/true), TableFile, Names);
  sortUnique(Names);
  return Names;
}

std::string Transaction::defaultTableLocation(const Table &T) {
  std::string Database = StringRef(T.Database).lower(), Name = StringRef(T.Name).lower();
  if (T.Temporary)
    return usualLocation("file:" + S->Session.temporaryDirectory() + "/warehouse", Database, Name);
  // As in Hive, the default database follows the warehouse setting.
  DatabasePtr D = Database == DefaultDatabaseName ? nullptr : getDatabase(Database);
  return path::join(D ? D->Location : defaultDatabaseLocation(Database), escapeName(Name));
}

TablePtr Transaction::createTable(Table T) {
  foldNames(T);
  reserveName(*this, *S, T);
  S->HasTemporaryTables |= T.Temporary;
  T.Id = T.StorageId = 0;
  if (!T.CreateTime)
    T.CreateTime = currentSeconds();
  std::string &Place = T.Storage.Location;
  Place = T.isView() ? "" : Place.empty() ? defaultTableLocation(T) : qualifyLocation(Place);
  if (!T.isExternal())
    announceAdoption(*S, Place, {T.Database, T.Name});
  createDataDirectory(*this, *S, Place);
  LocationIndex(*this, *S).add(T);
  // What a table of this name left behind, were its file deleted by hand, is not the new one's.
  S->Changes.remove(S->partitionsDirectory(T));
  return storeTable(*S, std::move(T));
}

TablePtr Transaction::alterTable(Table T) {
  foldNames(T);
  prepareTable(*S, T);
  TablePtr Old = currentTable(*this, T);
  T.Id = Old->Id;
  T.StorageId = Old->StorageId;
  // A DROP also takes foreign keys and indexes from other tables, which a restore must give back.
  if (!S->Dropped.empty())
    S->Dropped.insert(tableFile(*S, T));
  if (T.Storage.Location != Old->Storage.Location)
    T.Storage.Location = qualifyLocation(T.Storage.Location);

  // A partition's file says how it differs from the table.
  std::vector<PartitionPtr> Partitions;
  if (T.Storage != Old->Storage)
    Partitions = listPartitions(*Old);
  LocationIndex Index(*this, *S);
  bool Relocated = T.Storage.Location != Old->Storage.Location;
  if (Relocated)
    Index.remove(*Old);
  Index.add(T);
  TablePtr New = storeTable(*S, std::move(T));
  for (const PartitionPtr &P : Partitions) {
    if (Relocated) {
      Index.remove(*Old, P.get());
      Index.add(*New, P.get());
    }
    storePartition(*S, New, *P);
  }
  return New;
}

TablePtr Transaction::renameTable(const Table &T, StringRef NewDatabase, StringRef NewName) {
  prepareTable(*S, T);
  TablePtr Old = currentTable(*this, T);
  Table Renamed = *Old;
  Renamed.Database = NewDatabase.lower();
  Renamed.Name = NewName.lower();
  reserveName(*this, *S, Renamed);

  const std::string &From = Old->Storage.Location;
  std::string To = defaultTableLocation(Renamed);
  bool Moves = !Old->isExternal() && From == defaultTableLocation(*Old) && From != To &&
               moveData(*this, *S, From, To, Old.get());
  auto Follow = [&](StorageDescriptor &Storage) {
    auto Rebase = [&](std::string &Place) {
      if (Moves && path::isWithin(Place, From))
        Place.replace(0, From.size(), To);
    };
    Rebase(Storage.Location);
    llvm::for_each(llvm::make_second_range(Storage.Skew.Locations), Rebase);
  };
  Follow(Renamed.Storage);

  std::vector<PartitionPtr> Partitions = listPartitions(*Old);
  LocationIndex Index(*this, *S);
  Index.remove(*Old);
  Index.add(Renamed);
  S->Changes.move(S->tableDirectory(*Old), S->tableDirectory(Renamed));
  TablePtr New = storeTable(*S, std::move(Renamed));
  for (const PartitionPtr &Before : Partitions) {
    Partition After = *Before;
    Follow(After.Storage);
    Index.remove(*Old, Before.get());
    Index.add(*New, &After);
    if (S->Format.print(After, *New) != S->Format.print(*Before, *Old))
      storePartition(*S, New, std::move(After));
  }
  return New;
}

void Transaction::dropTable(const Table &T, bool DeleteData) {
  prepareTable(*S, T);
  TablePtr Old = currentTable(*this, T);
  std::vector<PartitionPtr> Partitions = listPartitions(*Old);
  dropPath(*S, S->tableDirectory(*Old));
  LocationIndex Index(*this, *S);
  Index.remove(*Old);
  for (const PartitionPtr &P : Partitions)
    Index.remove(*Old, P.get());
  if (!DeleteData || Old->isExternal())
    return;
  deleteData(*this, *S, Old->Storage.Location);
  for (const PartitionPtr &P : Partitions)
    if (!path::isWithin(P->Storage.Location, Old->Storage.Location))
      deleteData(*this, *S, P->Storage.Location);
}

AccessPolicy Transaction::getAccessPolicy() {
  std::string Path = homeFile(*S, PolicyFile);
  if (DocumentPtr Doc = S->read(Path))
    return CatalogFormat::parseAccessPolicy(Doc->Text, Path);
  return {{{"admin", "admin"}, {"public", "public"}}};
}

void Transaction::setAccessPolicy(AccessPolicy Policy) {
  std::string Path = homeFile(*S, PolicyFile);
  bool WasMissing = !S->read(Path);
  S->prepareChange({PolicyFile.str()}, Path);
  if (WasMissing && S->read(Path))
    fail(ErrorMsg::LOCK_CANNOT_BE_ACQUIRED,
         "another session changed the roles while this statement ran; run it again");
  S->write(Path, {CatalogFormat::print(Policy)});
}

std::vector<Compaction> Transaction::listCompactions() {
  std::string Path = homeFile(*S, CompactionsFile);
  DocumentPtr Doc = S->read(Path);
  return Doc ? CatalogFormat::parseCompactions(Doc->Text, Path) : std::vector<Compaction>();
}

void Transaction::addCompaction(Compaction C) {
  std::string Path = homeFile(*S, CompactionsFile);
  S->FilesRead.erase(Path);
  S->prepareChange({CompactionsFile.str()}, Path);
  std::vector<Compaction> All = listCompactions();
  C.Id = All.empty() ? 1 : All.back().Id + 1;
  All.push_back(std::move(C));
  if (All.size() > MaxCompactionsKept)
    All.erase(All.begin());
  S->write(Path, {CatalogFormat::print(All)});
}

} // namespace hivec
