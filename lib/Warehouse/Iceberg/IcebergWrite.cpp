// Writes rows to an Iceberg table.
//
// A row that is changed is removed by its file and position, and added anew. Under merge-on-read,
// the positions go into a delete file for each partition. Under copy-on-write, each file that loses
// a row is copied without it.
#include "Warehouse/Iceberg/IcebergWrite.h"

#include "Basic/Settings.h"
#include "IO/LocalFileSystem.h"
#include "Iceberg/Metadata/Evolution.h"
#include "Iceberg/Read/FileScans.h"
#include "Iceberg/Read/PlannedScan.h"
#include "Iceberg/Write/DataWriter.h"
#include "Iceberg/Write/Snapshots.h"
#include "Warehouse/DataFiles.h"
#include "Warehouse/Formats/TableWrite.h"
#include "Warehouse/Iceberg/IcebergFormat.h"
#include "Warehouse/Iceberg/TableStore.h"
#include "Warehouse/MetastoreSession.h"
#include "Warehouse/Transaction.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/Sequence.h>

namespace hivec {
namespace {

using iceberg::Content;
using iceberg::ScanTask;
using iceberg::SnapshotChange;

ScanOptions optionsForAllColumns(const iceberg::Schema &Shape, const Settings &Conf) {
  ScanOptions Options{.Config = &Conf};
  const iceberg::SchemaField Row{.Parts = Shape.Columns};
  Options.selectAll(iceberg::hiveType(Row)->fields().vec());
  return Options;
}

class IcebergWrite final : public TableWrite {
public:
  IcebergWrite(Transaction &Txn, const Table &T, const WriteRequest &Request)
      : Txn(Txn), Target(T), View(Txn.iceberg().viewOf(T)), Version(*View->Table),
        Conf(Txn.session().settings()), Mode(Request.Mode),
        Staging(localDisk().at(Txn.iceberg().stage(T, nullptr))),
        Data(Version, Conf, Staging, Request.MemoryBytes) {
    if (Request.RowChange.empty())
      return;
    CopiesFiles =
        iceberg::rowChangeMode(Version, Request.RowChange) == iceberg::RowChangeMode::CopyOnWrite;
    Plan = Txn.iceberg().plan(T);
  }

  /// Has finish() copy every file.
  void compact() {
    IsCompaction = CopiesFiles = true;
    Plan = Txn.iceberg().plan(Target);
    for (const ScanTask &Task : Plan->Tasks)
      Removed[Task.File.Location];
  }

  void add(const Batch &Rows, unsigned Lane) override { Data.write(Rows, Lane); }

  void remove(const Vector &Files, const Vector &Positions, size_t Rows) override {
    std::lock_guard Lock(Mutex);
    auto Latest = Removed.end();
    for (size_t Row = 0; Row < Rows; ++Row) {
      if (Files.isNull(Row))
        continue;
      if (StringRef File = Files.get<StringRef>(Row);
          Latest == Removed.end() || Latest->first != File)
        Latest = Removed.try_emplace(File.str()).first;
      Latest->second.push_back(Positions.get<int64_t>(Row));
    }
  }

  void finish(ForEachIndex ForEach) override {
    for (std::vector<int64_t> &Positions : llvm::make_second_range(Removed)) {
      llvm::sort(Positions);
      Positions.erase(llvm::unique(Positions), Positions.end());
    }
    std::vector<const ScanTask *> Affected;
    if (Plan)
      for (const ScanTask &Task : Plan->Tasks)
        if (Removed.contains(Task.File.Location))
          Affected.push_back(&Task);
    if (!Affected.empty())
      CopiesFiles ? copyKeptRows(Affected, ForEach) : writeDeletes(Affected);
    std::ranges::move(Data.finish(ForEach), std::back_inserter(Made));
  }

  void publish() override {
    const bool ClearsTable = Mode == WriteMode::Overwrite && !Version.spec().isPartitioned();
    if (Made.empty() && Removed.empty() && !ClearsTable)
      return;
    Txn.iceberg().changeCurrent(Target, [&](iceberg::Metadata &Next, TableStore &Files) {
      SnapshotChange Change{.Branch = View->Branch};
      for (iceberg::NewFile &Each : Made) {
        Files.adopt(Each.File.Location, Each.Staged);
        Change.Added.push_back(std::move(Each.File));
      }
      describeRemovals(Next, Change);
      iceberg::addSnapshot(Next, Files, std::move(Change));
    });
  }

private:
  void copyKeptRows(ArrayRef<const ScanTask *> Affected, ForEachIndex ForEach) {
    constexpr int64_t RowsWorthOwnFile = 100'000;
    ScanOptions Options = optionsForAllColumns(Version.schema(), Conf);
    Options.FormatColumns = {unsigned(iceberg::VirtualColumn::RowPosition)};
    std::unique_ptr<Scan> Rows = iceberg::makePlannedScan(*View, Plan, std::move(Options));
    ForEach(Affected.size(), [&](size_t Index) {
      const ScanTask &Task = *Affected[Index];
      ArrayRef<int64_t> Gone = Removed.at(Task.File.Location);
      unsigned Lane = IsCompaction || Task.File.Records < RowsWorthOwnFile ? 0 : 1 + Index;
      Rows->forEachBatch(Task.Source, [&](const Batch &Read) {
        auto Kept = std::make_shared<Selection>();
        for (uint32_t Row : llvm::seq<uint32_t>(Read.Rows))
          if (!llvm::binary_search(Gone, Read.Columns.back().get()->get<int64_t>(Row)))
            Kept->push_back(Row);
        Data.write(Kept->size() == Read.Rows ? Read : Read.select(Kept), Lane);
      });
    });
  }

  /// The specification asks for them in order, by path and then by position.
  void writeDeletes(ArrayRef<const ScanTask *> Affected) {
    constexpr size_t RowsAtOnce = 4096;
    std::map<std::pair<int32_t, iceberg::PartitionValues>, std::set<StringRef>> ByPartition;
    for (const ScanTask *Task : Affected)
      ByPartition[{Task->File.SpecId, Task->File.Partition}].insert(Task->File.Location);
    iceberg::FileMaker Maker(Version, Content::PositionDeletes, Conf, Staging);
    for (const auto &[Partition, Paths] : ByPartition) {
      iceberg::FileMaker::OpenFile Out(Maker, *Version.findSpec(Partition.first), Partition.second);
      for (StringRef Path : Paths)
        for (ArrayRef<int64_t> Rest = Removed.at(Path.str()); !Rest.empty();) {
          ArrayRef<int64_t> Some = Rest.take_front(RowsAtOnce);
          Rest = Rest.drop_front(Some.size());
          VectorPtr Positions = Vector::create(Type::int64(), Some.size());
          llvm::copy(Some, Positions->data<int64_t>());
          Out.write(
              {flatten(Vector::constant<StringRef>(Type::string(), Path), Some.size()), Positions});
        }
      Made.push_back(Out.finish());
    }
  }

  /// An overwrite leaves the files that an earlier branch of its multi-insert has added.
  void spareOwnStatement(const iceberg::Metadata &Next, SnapshotChange &Change) const {
    const iceberg::Snapshot *Head = Next.head(View->Branch);
    if (!Head || (View->Rows && View->Rows->Id == Head->Id))
      return;
    std::set<std::string> Earlier;
    for (const ScanTask &Task : Txn.iceberg().plan(Target)->Tasks)
      Earlier.insert(Task.File.Location);
    Change.Removes = [Earlier = std::move(Earlier),
                      Replaces = std::move(Change.Removes)](const iceberg::DataFile &File) {
      return Replaces(File) && (File.Holds != Content::Data || Earlier.contains(File.Location));
    };
  }

  void describeRemovals(const iceberg::Metadata &Next, SnapshotChange &Change) const {
    if (Mode == WriteMode::Overwrite) {
      iceberg::replacePartitions(Next, Change);
      spareOwnStatement(Next, Change);
      if (Change.Added.empty())
        Change = {SnapshotChange::Delete, Change.Branch, {}, Change.Removes};
    } else if (!Removed.empty()) {
      Change.Operation = IsCompaction ? SnapshotChange::Replace : SnapshotChange::Overwrite;
      if (CopiesFiles)
        Change.Removes = [this](const iceberg::DataFile &File) {
          return IsCompaction || Removed.contains(File.Location);
        };
    }
  }

  Transaction &Txn;
  const Table Target;
  const IcebergFormat::ViewPtr View;
  const iceberg::Metadata &Version;
  const Settings &Conf;
  const WriteMode Mode;
  const FileRef Staging;
  iceberg::DataWriter Data;
  bool CopiesFiles = false, IsCompaction = false;
  std::shared_ptr<const iceberg::ScanPlan> Plan; ///< Only when rows may be removed.
  std::mutex Mutex;
  std::map<std::string, std::vector<int64_t>> Removed; ///< By the locations of their files.
  std::vector<iceberg::NewFile> Made;
};

} // namespace

std::unique_ptr<TableWrite> IcebergFormat::beginWrite(const Table &T, const WriteRequest &Request) {
  return std::make_unique<IcebergWrite>(Txn, T, Request);
}

void IcebergFormat::publish(const Table &T, const Partition *, StringRef Staged, WriteMode Mode) {
  load(T, nullptr, Staged.str(), Transfer::Copy, Mode);
}

void IcebergFormat::load(const Table &T, const Partition *, ArrayRef<std::string> Sources,
                         Transfer How, WriteMode Mode) {
  const ViewPtr View = viewOf(T);
  FormatSpec Spec = iceberg::formatSpecFor(iceberg::formatToWrite(*View->Table, Content::Data), {});
  ScanOptions Options = optionsForAllColumns(View->Table->schema(), Txn.session().settings());
  Spec.Columns = Options.TableColumns;
  std::unique_ptr<Scan> Rows = Scan::create(std::move(Spec), std::move(Options));
  IcebergWrite Write(Txn, T, {Mode});
  for (const std::string &Source : Sources) {
    for (const FileStatus &File : Txn.files().at(Source).System->listDataFiles(Source))
      Rows->forEachBatch(File, [&](const Batch &Read) { Write.add(Read, 0); });
    if (How == Transfer::Move)
      Txn.changes().remove(Source);
  }
  Write.finish(TableWrite::oneByOne);
  Write.publish();
}

void compactIcebergTable(Transaction &Txn, const Table &T) {
  IcebergWrite Write(Txn, T, {});
  Write.compact();
  Write.finish(TableWrite::oneByOne);
  Write.publish();
}

} // namespace hivec
