// Reading a table, and committing its versions. IcebergWrite.cpp has the writing of rows.
#include "Warehouse/Iceberg/IcebergFormat.h"

#include "Basic/Error.h"
#include "IO/LocalFileSystem.h"
#include "IO/Path.h"
#include "Iceberg/Read/MetadataTables.h"
#include "Iceberg/Read/PlannedScan.h"
#include "Iceberg/Write/Snapshots.h"
#include "Java/DateTime.h"
#include "Java/Uuid.h"
#include "Metastore/Accuracy.h"
#include "Metastore/Catalog.h"
#include "Metastore/IcebergRecord.h"
#include "Metastore/Locations.h"
#include "Warehouse/CatalogEditor.h"
#include "Warehouse/Clock.h"
#include "Warehouse/Commit/Overlay.h"
#include "Warehouse/DataFiles.h"
#include "Warehouse/Home.h"
#include "Warehouse/Iceberg/Cleanup.h"
#include "Warehouse/Iceberg/TableStore.h"
#include "Warehouse/Iceberg/Versions.h"
#include "Warehouse/MetastoreSession.h"
#include "Warehouse/Places.h"
#include "Warehouse/Staging.h"
#include "Warehouse/Transaction.h"

namespace hivec {

using iceberg::Metadata;
using iceberg::TableView;

IcebergFormat::ViewPtr IcebergFormat::openFile(const std::string &Location) {
  ViewPtr &Known = Opened[Location];
  if (!Known)
    Known = std::make_shared<TableView>(
        std::make_shared<Metadata>(readVersion(locateFile(Txn, Location), Location)), Location);
  return Known;
}

std::string IcebergFormat::currentFile(const Table &T) {
  const std::string &Directory = T.Storage.Location;
  if (!isKnownByDirectory(Txn.session().settings(), T))
    return T.param(MetadataLocationKey).str();
  if (!Directory.empty() && !CurrentFiles.contains(Directory))
    CurrentFiles.emplace(Directory, findCurrentVersion(Txn, Directory));
  return Directory.empty() ? "" : CurrentFiles[Directory];
}

IcebergFormat::ViewPtr IcebergFormat::open(const Table &T) {
  // A check reads nothing remote, and needs no file.
  auto IsOutOfReach = [&](StringRef Place) {
    std::optional<std::string> Path = Txn.places().tryPath(Place);
    return Txn.isDryRun() &&
           (!Path || (isRemote(*Path) && Txn.session().OnlyChecks) || !Txn.files().exists(*Path));
  };
  StringRef Named = T.param(MetadataLocationKey);
  const bool IsHidden = IsOutOfReach(Named.empty() ? StringRef(T.Storage.Location) : Named);
  if (std::string File = IsHidden ? "" : currentFile(T); !File.empty())
    return openFile(File);
  auto Declared = std::make_shared<TableView>(std::make_shared<Metadata>(declaredMetadata(T)));
  Declared->IsAssumed =
      Txn.isDryRun() && (!recordsIcebergSchema(T) || Declared->Table->SpecId != 0);
  return Declared;
}

std::shared_ptr<const iceberg::ScanPlan> IcebergFormat::plan(const Table &T) {
  ViewPtr View = viewOf(T);
  std::shared_ptr<const iceberg::ScanPlan> &Known = Plans[View];
  if (!Known) {
    TableStore Files(Txn, T, *View);
    Known = std::make_shared<iceberg::ScanPlan>(
        iceberg::planScan(Files, *View->Table, View->Rows, View->Filter.get()));
  }
  return Known;
}

std::vector<FileStatus> IcebergFormat::dataFiles(const Table &T, const Partition *) {
  if (viewOf(T)->Shown)
    return {{localDisk().at(viewOf(T)->MetadataFile), 1}};
  std::vector<FileStatus> Files;
  for (const iceberg::ScanTask &Task : plan(T)->Tasks)
    Files.push_back(Task.Source);
  return Files;
}

std::unique_ptr<Scan> IcebergFormat::scan(const Table &T, FormatSpec, ScanOptions Options) {
  ViewPtr View = viewOf(T);
  if (!View->Shown)
    return iceberg::makePlannedScan(*View, plan(T), std::move(Options));
  TableStore Files(Txn, T, *View);
  return iceberg::makeMetadataScan(Files, *View, std::move(Options));
}

std::string IcebergFormat::stage(const Table &T, const Partition *) {
  return Txn.staging().directoryFor(Txn.places().directoryOf(T, nullptr, Mounts::Write));
}

void IcebergFormat::extendLog(const Table &Record, const TableView &Base, Metadata &Next,
                              TableStore &Files) {
  if (Base.MetadataFile.empty())
    return;
  std::vector<Metadata::EarlierVersion> &Log = Next.MetadataLog;
  Log.push_back({Base.Table->UpdatedMillis, Files.recorded(Base.MetadataFile)});
  auto Most =
      size_t(std::max<int64_t>(Next.countProperty("write.metadata.previous-versions-max", 100), 1));
  if (Log.size() <= Most)
    return;
  std::set<std::string> Forgotten;
  for (const Metadata::EarlierVersion &Each : ArrayRef(Log).drop_back(Most))
    if (VersionName::of(Each.File))
      Forgotten.insert(Each.File);
  Log.erase(Log.begin(), Log.end() - ptrdiff_t(Most));
  if (Next.flagProperty("write.metadata.delete-after-commit.enabled", false))
    removeUnusedFiles(Txn, Record, Next, Files, Forgotten);
}

/// A dry run stores nothing, so that the record alone tells of the table from then on.
void IcebergFormat::store(Table &Record, const TableView &Base, Metadata Next, TableStore &Files) {
  const bool ByDirectory =
      isKnownByDirectory(Txn.session().settings(), Record) &&
      (Record.Params.contains(IcebergCatalogKey.str()) || !Base.MetadataFile.empty());
  if (Next.Uuid.empty())
    Next.Uuid = randomUuid();
  if (Base.Table->Refs.contains(iceberg::MainBranch) != Next.Refs.contains(iceberg::MainBranch) ||
      (Next.head() && Next.head()->Id != Base.Table->head()->Id)) {
    Record.Params.erase(AccuracyKey);
    Record.Params.erase("rawDataSize");
  }
  recordVersion(Record, Next);
  Record.View = nullptr;
  if (Txn.isDryRun()) {
    Record.Params.erase(MetadataLocationKey.str());
    Record.Params.erase(IcebergCatalogKey.str());
    return;
  }

  Txn.places().directoryOf(Record, nullptr, Mounts::Write);
  std::optional<VersionName> Last = VersionName::of(Base.MetadataFile);
  if (ByDirectory && Last && !Last->IsOfDirectory)
    throw Error(
        ErrorMsg::GENERIC_ERROR, {},
        fmt::format("cannot change {}: another catalog keeps the table in its directory, and "
                    "would not see the change",
                    Record.qualifiedName()))
        .note(fmt::format(
            "to take it over, declare it with TBLPROPERTIES ('metadata_location' = '{}')",
            Base.MetadataFile));
  const VersionName Name{Last ? Last->Number + 1 : ByDirectory, ByDirectory};
  const std::string Folder = ByDirectory
                                 ? Files.recorded(path::join(Record.Storage.Location, "metadata"))
                                 : Next.metadataDirectory();
  const std::string Recorded = path::join(Folder, Name.fileFor(Next));
  const std::string File = qualifyLocation(Files.actual(Recorded));
  extendLog(Record, Base, Next, Files);
  Files.write(Recorded, bytesOfVersion(Next));
  // Only a first version, or a new place for files, can bring other directories.
  const bool MayReachOut = Base.MetadataFile.empty() ||
                           Next.dataDirectory() != Base.Table->dataDirectory() ||
                           Next.metadataDirectory() != Base.Table->metadataDirectory();
  Opened[File] = std::make_shared<TableView>(std::make_shared<Metadata>(std::move(Next)), File);
  if (MayReachOut)
    recordOtherLocations(Txn, Record, *Opened[File], Files);

  if (ByDirectory) {
    Files.announce(Recorded, Name.Number);
    Record.Params.try_emplace(IcebergCatalogKey.str(), LocationBasedCatalog);
    CurrentFiles[Record.Storage.Location] = File;
    return;
  }
  Record.Params[MetadataLocationKey.str()] = File;
  if (!Base.MetadataFile.empty())
    Record.Params[PreviousMetadataKey.str()] = Base.MetadataFile;
}

/// A fixed time holds only where no other engine will see it.
int64_t IcebergFormat::now() const {
  return Txn.session().home().isThrowaway()
             ? int64_t(statementTime(Txn.session().settings()) / NanosPerMilli)
             : iceberg::currentMillis();
}

void IcebergFormat::create(Table &New) {
  const ViewPtr View = New.View;
  TableStore Files(Txn, New, *View);
  if (!View->MetadataFile.empty())
    return Txn.isDryRun() ? void() : recordOtherLocations(Txn, New, *View, Files);
  if (std::optional<std::string> Folder =
          Txn.places().tryPath(path::join(New.Storage.Location, "metadata"));
      Folder && !Txn.isDryRun() &&
      llvm::any_of(Txn.files().listNames(realTarget(*Folder)), VersionName::of))
    Txn.session().notice(fmt::format("'{}' holds an Iceberg table already, but {} begins empty; to "
                                     "read that one, declare it without columns",
                                     New.Storage.Location, New.qualifiedName()));
  Metadata First = *View->Table;
  First.UpdatedMillis = now();
  First.Location = New.Storage.Location;
  store(New, *View, std::move(First), Files);
}

TablePtr IcebergFormat::change(Table Record, Edit Apply) {
  if (!Record.Temporary)
    Txn.lock({{Record.Database, Record.Name, "", LockMode::Exclusive}});
  const ViewPtr Base =
      Record.View && Record.View->MetadataFile.empty() ? Record.View : open(Record);
  TableStore Files(Txn, Record, *Base);
  Metadata Next = *Base->Table;
  Next.UpdatedMillis = std::max(now(), Base->MetadataFile.empty() ? 0 : Next.UpdatedMillis);
  Apply(Next, Files);
  const bool WasUnknown = Base->IsAssumed && !recordsIcebergSchema(Record);
  store(Record, *Base, std::move(Next), Files);
  if (WasUnknown)
    forgetIcebergSchema(Record);
  Record.Params["transient_lastDdlTime"] = std::to_string(currentSeconds());
  return Txn.editor().alterTable(std::move(Record));
}

TablePtr IcebergFormat::changeCurrent(const Table &T, Edit Apply) {
  return change(*Txn.catalog().findAgain(T), Apply);
}

void IcebergFormat::deleteFiles(const Table &T) {
  const ViewPtr View = viewOf(T);
  changeCurrent(T, [&](Metadata &Next, TableStore &Files) {
    auto Removes = [&](const iceberg::DataFile &File) {
      return !View->Filter || iceberg::matchFile(*View->Filter, *Next.findSpec(File.SpecId),
                                                 File) == iceberg::Match::All;
    };
    iceberg::addSnapshot(Next, Files, {iceberg::SnapshotChange::Delete, View->Branch, {}, Removes});
  });
}

void IcebergFormat::backdate(const Table &T) {
  changeCurrent(T, [](Metadata &Next, TableStore &) {
    for (iceberg::Snapshot &Each : Next.Snapshots)
      Each.Millis = 0;
    for (Metadata::MadeCurrent &Each : Next.SnapshotLog)
      Each.Millis = 0;
  });
}

void IcebergFormat::truncate(const Table &T, const Partition *) { deleteFiles(T); }

} // namespace hivec
