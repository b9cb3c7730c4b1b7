// TRUNCATE, CONCATENATE and COMPACT, which empty or rewrite a table's files.
#include "DDL/Definitions.h"
#include "DDL/Records.h"
#include "DDL/Statistics.h"
#include "DDL/Tasks.h"
#include "DDL/Writes.h"
#include "IO/FileSystem.h"
#include "IO/Path.h"
#include "Metastore/Yaml/CompactionLog.h"
#include "Storage/Reader.h"
#include "Storage/Writer.h"
#include "Warehouse/DataFiles.h"
#include "Warehouse/Formats/AcidDirectories.h"
#include "Warehouse/Formats/TableFormat.h"
#include "Warehouse/Iceberg/IcebergWrite.h"
#include "Warehouse/LocationIndex.h"
#include "Warehouse/Places.h"
#include "Warehouse/Transaction.h"

#include <llvm/ADT/STLExtras.h>

#include <chrono>

namespace hivec::ddl {

/// The new files, by their paths in the directory, and the old ones whose rows each is to hold.
using FileGroups = std::map<std::string, std::vector<FileStatus>>;
/// Gives the name of the new file for an old one.
using Grouping = function_ref<std::string(StringRef Name)>;

static void groupFiles(TaskContext &Task, const std::string &Directory, const std::string &Relative,
                       Grouping NewName, FileGroups &Groups) {
  for (DirectoryEntry &Entry : Task.Txn.files().listVisible(Directory)) {
    if (Entry.Status.IsDirectory)
      groupFiles(Task, path::join(Directory, Entry.Name), Relative + Entry.Name + "/", NewName,
                 Groups);
    else
      Groups[Relative + NewName(Entry.Name)].push_back(std::move(Entry.Status));
  }
}

static std::unique_ptr<Scan> scanAll(TaskContext &Task, const Table &T, TableFormat &Format,
                                     const FormatSpec &Spec) {
  ScanOptions Options;
  Options.selectAll(Spec.Columns);
  Options.KeepsTimes = true;
  Options.Config = &Task.Conf;
  Options.Places = &Task.Txn.mounts();
  return Format.scan(T, Spec, std::move(Options));
}

/// Writes the rows of Files to Path, with NULL in the Cleared columns.
static WrittenFile copyRows(TaskContext &Task, const Table &T, TableFormat &Format,
                            const FormatSpec &Spec, ArrayRef<FileStatus> Files, std::string Path,
                            ArrayRef<unsigned> Cleared) {
  std::unique_ptr<Scan> Source = scanAll(Task, T, Format, Spec);
  std::unique_ptr<WriterFactory> Writers =
      WriterFactory::create(Spec, Task.Conf, &Task.Txn.mounts());
  if (!StringRef(Path).ends_with(Writers->extension()))
    Path += Writers->extension();
  FileRef Target = Task.Txn.mounts().fileAt(Path);
  Target.System->createDirectories(path::parentOf(Path));
  std::unique_ptr<Writer> Out = Writers->open(Target);
  for (const FileStatus &File : Files)
    Source->forEachBatch(File, [&](const Batch &Read) {
      Task.Status.checkCancelled();
      Batch Rows = Read;
      for (unsigned Index : Cleared)
        Rows.Columns[Index] = Vector::constantNull(Spec.Columns[Index].Ty);
      Out->write(Rows);
    });
  return Out->finish();
}

/// Files that were written with the same columns, and that count time alike.
struct Alike {
  FormatSpec Spec;
  std::vector<FileStatus> Files;
};

/// As in Hive, files whose columns differ are not merged, so none loses what the table now hides.
static std::vector<Alike> sortByColumns(const Scan &Source, ArrayRef<FileStatus> Files) {
  std::vector<Alike> Sets;
  for (const FileStatus &File : Files) {
    if (File.Size == 0)
      continue;
    FormatSpec Own = Source.ownFormat(File);
    auto Set = llvm::find_if(Sets, [&](const Alike &Each) {
      return Each.Spec.Columns == Own.Columns && Each.Spec.Properties == Own.Properties;
    });
    (Set == Sets.end() ? Sets.emplace_back(Alike{std::move(Own), {}}) : *Set).Files.push_back(File);
  }
  return Sets;
}

/// Writes the rows of T or P anew, with NULL in the columns that Cleared names.
static void rewrite(TaskContext &Task, const Table &T, const PartitionPtr &P, Grouping NewName,
                    ArrayRef<std::string> Cleared = {}) {
  std::vector<FileStatus> Current = Task.Txn.files().dataFiles(T, P.get());
  if (Current.empty())
    return;
  Task.Txn.locationIndex().checkUnshared("rewrite", T, P, LocationIndex::Sharing::Subdirectory);
  std::string Directory = Task.Txn.places().directoryOf(T, P.get());
  TableFormat &Format = Task.Txn.formatOf(T, P.get());
  bool IsAcid = !Format.holdsPlainFiles(T, P.get());
  FileGroups Groups;
  if (IsAcid)
    for (const FileStatus &File : Current)
      Groups[NewName(fmt::format("{:06}_0", bucketOfFile(path::baseName(File.Path))))].push_back(
          File);
  else
    groupFiles(Task, Directory, "", NewName, Groups);

  // Files that were added to an old partition have the columns that the table has gained.
  FormatSpec Spec = Task.Txn.files().specOf(T, P.get());
  std::vector<Field> Today = formatSpec(T).Columns;
  if (IsAcid)
    Spec.Columns.clear();
  llvm::append_range(Spec.Columns,
                     llvm::drop_begin(Today, std::min(Spec.Columns.size(), Today.size())));
  std::vector<unsigned> Positions;
  for (auto [Index, C] : llvm::enumerate(Spec.Columns))
    if (llvm::is_contained(Cleared, C.Name))
      Positions.push_back(Index);

  std::unique_ptr<Scan> Source = scanAll(Task, T, Format, Spec);
  std::string Staged = Format.stage(T, P.get());
  RowCounts Counts{0, 0};
  for (const auto &[Name, Files] : Groups) {
    std::vector<Alike> Sets;
    if (Cleared.empty() && !IsAcid)
      Sets = sortByColumns(*Source, Files);
    if (Sets.empty())
      Sets.push_back({Spec, Files});
    for (auto [Copy, Set] : llvm::enumerate(Sets)) {
      std::string Path = path::join(Staged, Copy ? fmt::format("{}_copy_{}", Name, Copy) : Name);
      WrittenFile Written = copyRows(Task, T, Format, Set.Spec, Set.Files, Path, Positions);
      Counts.Rows += Written.Rows;
      *Counts.RawDataSize += Written.RawDataSize;
    }
  }
  Format.publish(T, P.get(), Staged, WriteMode::Overwrite);
  recordWrite(Task, T, valuesOf(P), Counts, WriteMode::Overwrite);
}

void run(TaskContext &Task, const TruncateDesc &Desc) {
  if (Task.Txn.isDryRun())
    return;
  const Table &T = *Desc.Target;
  if (Desc.Columns.empty())
    return truncate(Task.Txn, T, Desc.Partitions);
  Task.Txn.locationIndex().checkUnshared("truncate", T, Desc.Partitions,
                                         LocationIndex::Sharing::SameDirectory);
  for (const PartitionPtr &P : Desc.Partitions)
    rewrite(Task, T, P, [](StringRef Name) { return Name.str(); }, Desc.Columns);
}

void run(TaskContext &Task, const MergeFilesDesc &Desc) {
  if (Task.Txn.isDryRun())
    return;
  const Table &T = *Desc.Target;
  const PartitionPtr &P = Desc.Partitions.front();
  bool Bucketed = !storageOf(T, P.get()).BucketColumns.empty();
  auto Start = std::chrono::steady_clock::now();
  if (T.View)
    compactIcebergTable(Task.Txn, T);
  else // The files of one bucket differ only in their _copy_N.
    rewrite(Task, T, P, [&](StringRef Name) {
      return Bucketed ? Name.split("_copy_").first.str() : "000000_0";
    });
  if (!Desc.Compacts)
    return;

  Compaction Done;
  Done.Database = T.Database;
  Done.Table = T.Name;
  Done.Partition = partitionName(T.PartitionKeys, valuesOf(P));
  Done.Kind = *Desc.Compacts;
  Done.State = "succeeded";
  Done.DurationMillis = (std::chrono::steady_clock::now() - Start) / std::chrono::milliseconds(1);
  Done.StartTime = currentSeconds() - Done.DurationMillis / 1000;
  Task.Txn.compactions().add(std::move(Done));
}

} // namespace hivec::ddl
