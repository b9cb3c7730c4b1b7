#include "Metastore/Yaml/YamlCatalog.h"

#include "IO/Path.h"
#include "Metastore/Locations.h"
#include "Metastore/Yaml/RecentTables.h"

#include <llvm/ADT/STLExtras.h>

namespace hivec {
namespace {

constexpr StringRef PartitionExtension = ".yaml";

/// Walks the tree of a table's partition files, a level for each key. A fixed key is reached
/// without listing its siblings, and a branch that the filter refuses is not entered.
class PartitionLister {
public:
  PartitionLister(DocumentStore &Documents, std::string Root, ArrayRef<Column> Keys,
                  Catalog::FixedKeys Fixed, Catalog::PartitionFilter Keep)
      : Documents(Documents), Root(std::move(Root)), Keys(Keys), Fixed(Fixed), Keep(Keep) {}

  void visit(const std::string &Prefix);

  std::vector<std::string> Names;

private:
  /// The next components, such as hr=2, of the names that start with Prefix.
  std::vector<std::string> componentsUnder(const std::string &Prefix, bool IsLast);

  DocumentStore &Documents;
  const std::string Root;
  ArrayRef<Column> Keys;
  Catalog::FixedKeys Fixed;
  Catalog::PartitionFilter Keep;
  std::vector<std::string> Values;
};

std::vector<std::string> PartitionLister::componentsUnder(const std::string &Prefix, bool IsLast) {
  size_t Level = Values.size();
  std::string Directory = path::join(Root, Prefix);
  if (Level < Fixed.size() && Fixed[Level]) {
    std::string Component = partitionName(Keys[Level], *Fixed[Level]);
    if (IsLast && !Documents.read(path::join(Directory, Component + PartitionExtension.str())))
      return {};
    return {std::move(Component)};
  }
  std::string Key = escapePathName(Keys[Level].Name) + "=";
  std::vector<std::string> Components;
  for (const std::string &Entry : Documents.list(Directory))
    if (StringRef Name = Entry;
        Name.starts_with(Key) && (!IsLast || Name.consume_back(PartitionExtension)))
      Components.push_back(Name.str());
  return Components;
}

void PartitionLister::visit(const std::string &Prefix) {
  bool IsLast = Values.size() + 1 == Keys.size();
  for (const std::string &Component : componentsUnder(Prefix, IsLast)) {
    Values.push_back(unescapePathName(StringRef(Component).split('=').second));
    if (!Keep || Keep(Values)) {
      if (IsLast)
        Names.push_back(path::join(Prefix, Component));
      else
        visit(path::join(Prefix, Component));
    }
    Values.pop_back();
  }
}

} // namespace

std::string YamlCatalog::databaseDirectory(StringRef Name) const {
  return Root + "/" + escapeName(Name.lower());
}

std::string YamlCatalog::databaseFile(StringRef Name) const {
  return path::join(databaseDirectory(Name), DatabaseFile);
}

std::string YamlCatalog::tableDirectory(StringRef Database, StringRef Name) const {
  return databaseDirectory(Database) + "/" + escapeName(Name.lower());
}

std::string YamlCatalog::tableFile(const Table &T) const {
  return path::join(tableDirectory(T), TableFile);
}

std::string YamlCatalog::partitionsDirectory(const Table &T) const {
  return tableDirectory(T) + "/partitions";
}

std::string YamlCatalog::partitionFile(const Table &T, ArrayRef<std::string> Values) const {
  return fmt::format("{}/{}{}", partitionsDirectory(T), partitionName(T.PartitionKeys, Values),
                     PartitionExtension);
}

std::vector<std::string> YamlCatalog::listObjects(StringRef Directory, StringRef File) {
  DocumentStore::ReadGuard Guard(Documents);
  std::vector<std::string> Names;
  for (const std::string &Entry : Documents.list(Directory))
    if (!StringRef(Entry).contains('.') &&
        Documents.exists(fmt::format("{}/{}/{}", Directory, Entry, File)))
      Names.push_back(unescapePathName(Entry));
  llvm::sort(Names);
  return Names;
}

std::vector<std::string> YamlCatalog::listDatabases() { return listObjects(Root, DatabaseFile); }

std::vector<std::string> YamlCatalog::listTables(StringRef Database) {
  return listObjects(databaseDirectory(Database), TableFile);
}

DatabasePtr YamlCatalog::getDatabase(StringRef Name) {
  if (Name.empty())
    return nullptr;
  std::string Path = databaseFile(Name);
  DocumentPtr File = Documents.read(Path);
  if (!File)
    return nullptr;
  if (!File->Parsed) {
    Database Found = Format.parseDatabase(File->Text, Path);
    Found.Name = Name.lower();
    File->Parsed = std::make_shared<const Database>(std::move(Found));
  }
  return std::static_pointer_cast<const Database>(File->Parsed);
}

TablePtr YamlCatalog::getTable(StringRef Database, StringRef Name) {
  if (Database.empty() || Name.empty())
    return nullptr;
  std::string Path = path::join(tableDirectory(Database, Name), TableFile);
  DocumentPtr File = Documents.read(Path);
  if (!File)
    return nullptr;
  if (!File->Parsed)
    File->Parsed = Recent.get(Path, File->Text, [&] {
      Table Found = Format.parseTable(File->Text, Path);
      Found.Database = Database.lower();
      Found.Name = Name.lower();
      Found.Temporary = How.Temporary;
      return std::make_shared<const Table>(std::move(Found));
    });
  return std::static_pointer_cast<const Table>(File->Parsed);
}

std::vector<TablePtr> YamlCatalog::allTables() {
  std::vector<TablePtr> Tables;
  for (const std::string &Folder : Documents.list(Root)) {
    std::string Database = unescapePathName(Folder);
    for (const std::string &Name : listTables(Database))
      Tables.push_back(getTable(Database, Name));
  }
  return Tables;
}

std::vector<std::string> YamlCatalog::findPartitionNames(const Table &T, FixedKeys Fixed,
                                                         PartitionFilter Keep) {
  DocumentStore::ReadGuard Guard(Documents);
  PartitionLister Lister(Documents, partitionsDirectory(T), T.PartitionKeys, Fixed, Keep);
  Lister.visit("");
  llvm::sort(Lister.Names);
  return std::move(Lister.Names);
}

std::vector<PartitionPtr> YamlCatalog::findPartitions(const Table &T, FixedKeys Fixed,
                                                      PartitionFilter Keep) {
  DocumentStore::ReadGuard Guard(Documents);
  return Catalog::findPartitions(T, Fixed, Keep);
}

std::vector<PartitionPtr> YamlCatalog::getPartitions(const Table &T, ArrayRef<std::string> Names) {
  std::vector<PartitionPtr> Found;
  if (TablePtr Owner = findAgain(T))
    for (const std::string &Name : Names)
      if (PartitionPtr P = readPartition(Owner, partitionValues(Name)))
        Found.push_back(std::move(P));
  return Found;
}

/// A partition's file says only how it differs from its table, so it is parsed again once the
/// table's storage has changed.
PartitionPtr YamlCatalog::readPartition(const TablePtr &Owner, ArrayRef<std::string> Values) {
  if (Values.empty() || Values.size() != Owner->PartitionKeys.size())
    return nullptr;
  std::string Path = partitionFile(*Owner, Values);
  DocumentPtr File = Documents.read(Path);
  if (!File)
    return nullptr;
  if (!File->Parsed || (File->Parent != Owner && File->Parent->Storage != Owner->Storage))
    File->Parsed = std::make_shared<const Partition>(Format.parsePartition(
        File->Text, Path, *Owner, partitionValues(partitionName(Owner->PartitionKeys, Values))));
  File->Parent = Owner;
  return std::static_pointer_cast<const Partition>(File->Parsed);
}

DatabasePtr YamlCatalog::store(Database New) {
  auto Stored = std::make_shared<const Database>(std::move(New));
  Documents.write(databaseFile(Stored->Name),
                  {Format.print(*Stored),
                   Stored->Id ? Document::NewObject::None : Document::NewObject::Database, Stored});
  return Stored;
}

TablePtr YamlCatalog::store(Table New) {
  auto Stored = std::make_shared<const Table>(std::move(New));
  bool NeedsIds = !Stored->Id && !Stored->StorageId && !How.Temporary;
  Documents.write(tableFile(*Stored),
                  {How.Commits ? Format.print(*Stored) : "",
                   NeedsIds ? Document::NewObject::Table : Document::NewObject::None, Stored});
  return Stored;
}

PartitionPtr YamlCatalog::store(const TablePtr &Owner, Partition New) {
  New.Values = partitionValues(partitionName(Owner->PartitionKeys, New.Values));
  auto Stored = std::make_shared<const Partition>(std::move(New));
  bool NeedsIds = !Stored->Id && !Stored->StorageId && !How.Temporary;
  Documents.write(partitionFile(*Owner, Stored->Values),
                  {Format.print(*Stored, *Owner),
                   NeedsIds ? Document::NewObject::Partition : Document::NewObject::None, Stored,
                   Owner});
  return Stored;
}

} // namespace hivec
