#include "Warehouse/HomeCatalog.h"

#include "Basic/Error.h"
#include "Basic/Settings.h"
#include "Metastore/Yaml/IdSequences.h"
#include "Warehouse/Home.h"
#include "Warehouse/MetastoreSession.h"
#include "Warehouse/Sys/InformationSchema.h"
#include "Warehouse/Sys/SysDatabase.h"

namespace hivec {

HomeCatalog::HomeCatalog(MetastoreSession &Session, DocumentStore &Documents, bool IsDryRun)
    : Session(Session), Documents(Documents), IsDryRun(IsDryRun),
      Format("file:" + Session.home().warehouseDirectory()),
      Permanent(Documents, Session.recentTables(), Format, Session.home().metastoreDirectory(),
                {.Commits = !IsDryRun}) {
  if (Session.hasTemporaryDirectory())
    temporary();
  if (Session.Live)
    Shadowed.emplace(Session, Permanent, Documents, IsDryRun);
}

YamlCatalog &HomeCatalog::temporary() {
  if (!Temporary)
    Temporary.emplace(Documents, Session.recentTables(), Format,
                      Session.temporaryDirectory() + "/metastore",
                      YamlCatalog::Options{.Temporary = true, .Commits = !IsDryRun});
  return *Temporary;
}

std::vector<std::string> HomeCatalog::listDatabases() {
  return sortedUnion(stored().listDatabases(), DefaultDatabaseName.str());
}

bool HomeCatalog::isInformationSchema(StringRef Database) {
  return Database.equals_insensitive(InformationSchemaName) &&
         Session.settings().dialect().has(Feature::InformationSchema) &&
         !Permanent.getDatabase(Database);
}

/// A shadow has production's location. Taken for the home's own, it would give only some of its
/// rows, and a write would reach the real files.
void HomeCatalog::checkShadowIsCovered(StringRef Kind, StringRef Name) const {
  if (!Shadowed && !IsDryRun)
    throw Error(
        ErrorMsg::INVALID_METADATA, {},
        fmt::format("the {} {} was made or changed under --catalog, and needs it", Kind, Name))
        .note("`hivesql unshadow` drops such changes");
}

DatabasePtr HomeCatalog::getDatabase(StringRef Name) {
  if (isSysDatabase(Name))
    return std::make_shared<const Database>(sysDatabase());
  if (isInformationSchema(Name))
    return std::make_shared<const Database>(informationSchema());
  DatabasePtr Stored = stored().getDatabase(Name);
  if (Stored && Stored->IsShadow)
    checkShadowIsCovered("database", Stored->Name);
  if (Stored || !Name.equals_insensitive(DefaultDatabaseName))
    return Stored;
  return std::make_shared<const Database>(Database{.Id = DefaultDatabaseId,
                                                   .Name = DefaultDatabaseName.str(),
                                                   .Comment = "Default Hive database",
                                                   .Location = Session.warehouseLocation(),
                                                   .Owner = {"public", PrincipalKind::Role}});
}

std::vector<std::string> HomeCatalog::listTables(StringRef Database) {
  if (isSysDatabase(Database))
    return sysTableNames();
  if (isInformationSchema(Database))
    return informationTableNames();
  std::vector<std::string> Names = stored().listTables(Database);
  return Temporary ? sortedUnion(std::move(Names), Temporary->listTables(Database)) : Names;
}

TablePtr HomeCatalog::getTable(StringRef Database, StringRef Name) {
  TablePtr Shadow = Temporary ? Temporary->getTable(Database, Name) : nullptr;
  return Shadow ? Shadow : getPermanentTable(Database, Name);
}

TablePtr HomeCatalog::getPermanentTable(StringRef Database, StringRef Name) {
  if (isInformationSchema(Database))
    return informationTable(Name);
  TablePtr Found = isSysDatabase(Database) ? sysTable(Name) : stored().getTable(Database, Name);
  if (Found && Found->Shadow)
    checkShadowIsCovered("table", Found->qualifiedName());
  return Found;
}

std::vector<TablePtr> HomeCatalog::temporaryTables() {
  return Temporary ? Temporary->allTables() : std::vector<TablePtr>();
}

std::vector<std::string> HomeCatalog::findPartitionNames(const Table &T, FixedKeys Fixed,
                                                         PartitionFilter Keep) {
  return holderOf(T).listPartitionNames(T, Fixed, Keep);
}

std::vector<PartitionPtr> HomeCatalog::findPartitions(const Table &T, FixedKeys Fixed,
                                                      PartitionFilter Keep) {
  return holderOf(T).listPartitions(T, Fixed, Keep);
}

std::vector<PartitionPtr> HomeCatalog::getPartitions(const Table &T, ArrayRef<std::string> Names) {
  return holderOf(T).getPartitions(T, Names);
}

std::vector<std::string> HomeCatalog::findPartitionNamesWithin(const Table &T, FixedKeys Fixed,
                                                               ArrayRef<KeyRange> Ranges) {
  return holderOf(T).listPartitionNamesWithin(T, Fixed, Ranges);
}

std::shared_ptr<const ValidWrites> HomeCatalog::validWrites(const Table &T) {
  return holderOf(T).validWrites(T);
}

} // namespace hivec
