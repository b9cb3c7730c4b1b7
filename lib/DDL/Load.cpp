// LOAD DATA, EXPORT and IMPORT, which move whole files.
#include "Basic/Settings.h"
#include "DDL/Definitions.h"
#include "DDL/Records.h"
#include "DDL/Statistics.h"
#include "DDL/Tasks.h"
#include "DDL/Writes.h"
#include "IO/FileSystem.h"
#include "IO/Path.h"
#include "Sema/DDL/ExportFormat.h"
#include "Storage/Format.h"
#include "Warehouse/DataFiles.h"
#include "Warehouse/FileChanges.h"
#include "Warehouse/Formats/TableFormat.h"
#include "Warehouse/Places.h"
#include "Warehouse/Staging.h"
#include "Warehouse/Transaction.h"

namespace hivec::ddl {

/// The files that the path names: those that match it, or those in the one directory that does.
static std::vector<std::string> findSources(TaskContext &E, const LoadDesc &Desc) {
  std::string Pattern = Desc.Local ? E.Txn.mounts().resolveLocal(Desc.Path, Mounts::Read)
                                   : E.Txn.places().pathOf(Desc.Path, Mounts::Write);
  FileSystem &System = *E.Txn.mounts().fileAt(Pattern).System;
  std::vector<FileStatus> Matches = System.glob(Pattern);
  if (Matches.size() == 1 && Matches.front().IsDirectory)
    Matches = System.list(Matches.front().Path);
  std::vector<std::string> Sources;
  for (FileStatus &File : Matches) {
    if (path::isHidden(path::baseName(File.Path)))
      continue;
    if (File.IsDirectory)
      fail(ErrorMsg::INVALID_PATH, Desc.PathRange,
           "only files can be loaded, and '{}' is a directory", File.Path);
    Sources.push_back(std::move(File.Path));
  }
  if (Sources.empty())
    fail(ErrorMsg::INVALID_PATH, Desc.PathRange, "no files match '{}'", Pattern);
  return Sources;
}

void run(TaskContext &E, const LoadDesc &Desc) {
  const Table &T = *Desc.Target;
  const WriteMode Mode = Desc.Overwrite ? WriteMode::Overwrite : WriteMode::Append;
  PartitionPtr P =
      T.isPartitioned() ? preparePartition(E.Txn, T, Desc.PartitionValues, Mode) : nullptr;
  if (E.Txn.isDryRun())
    return;
  std::vector<std::string> Sources = findSources(E, Desc);
  if (E.Conf.get(setting::FileformatCheck)) {
    FormatSpec Spec = formatSpec(T, P.get());
    for (const std::string &Path : Sources)
      if (!looksLikeFormat(Spec, E.Txn.mounts().fileAt(Path)))
        fail(ErrorMsg::INVALID_FILE_FORMAT_IN_LOAD, Desc.PathRange,
             "'{}' is not in the format of {}, which is {}", Path, T.qualifiedName(),
             StringRef(Spec.InputFormat).rsplit('.').second);
  }
  E.Txn.formatOf(T, P.get())
      .load(T, P.get(), Sources, Desc.Local ? Transfer::Copy : Transfer::Move, Mode);
  storeStatistics(E.Txn, T, Desc.PartitionValues, std::nullopt, /*DataChanged=*/true);
}

void run(TaskContext &E, const ExportDesc &Desc) {
  if (E.Txn.isDryRun())
    return;
  const Table &T = *Desc.Target;
  std::string Directory = E.Txn.places().pathOf(Desc.Location, Mounts::Write);
  FileSystem &System = *E.Txn.mounts().fileAt(Directory).System;
  if (System.exists(Directory) &&
      (!System.isDirectory(Directory) || !E.Txn.files().list(Directory).empty()))
    fail(ErrorMsg::INVALID_PATH, "{} is not an empty directory", Desc.Location);

  std::string Staged = E.Txn.staging().directoryFor(Directory);
  ExportMetadata Export{T, {}};
  for (const PartitionPtr &P : Desc.Partitions) {
    std::string Data = path::join(Staged, exportedDataDirectory(T, P.get()));
    System.createDirectories(Data);
    for (const DirectoryEntry &Entry : E.Txn.files().list(E.Txn.places().directoryOf(T, P.get())))
      if (!path::isHidden(Entry.Name))
        System.copy(Entry.Status, path::join(Data, Entry.Name));
    if (P)
      Export.Partitions.push_back(*P);
  }
  System.writeFile(path::join(Staged, ExportMetadataName), printExportMetadata(Export));
  E.Txn.changes().publish(Directory, Staged, WriteMode::Overwrite);
}

static void importData(TaskContext &E, const ImportDesc &Desc, const Table &T,
                       const PartitionPtr &P) {
  if (E.Txn.isDryRun() || Desc.InPlace)
    return;
  std::string Directory = E.Txn.places().directoryOf(T, P.get(), Mounts::Write);
  if (!E.Txn.files().dataFiles(T, P.get()).empty())
    fail(ErrorMsg::TABLE_DATA_EXISTS, "'{}' already holds data", Directory);
  std::vector<std::string> Sources = {
      path::join(Desc.Directory, exportedDataDirectory(T, P.get()))};
  if (!E.Txn.mounts().fileAt(Sources[0]).System->exists(Sources[0]))
    Sources.clear();
  E.Txn.formatOf(T, P.get()).load(T, P.get(), Sources, Transfer::Copy, WriteMode::Append);
  storeStatistics(E.Txn, T, valuesOf(P), std::nullopt, /*DataChanged=*/true);
}

void run(TaskContext &E, const ImportDesc &Desc) {
  TablePtr Created = Desc.Creates ? createTable(E.Txn, Desc.Target) : nullptr;
  const Table &T = Created ? *Created : Desc.Target;
  if (!T.isPartitioned())
    importData(E, Desc, T, nullptr);
  for (const Partition &P : Desc.Partitions)
    importData(E, Desc, T, addPartition(E.Txn, T, P));
}

} // namespace hivec::ddl
