// A table of two numbers, id and key, in a throwaway folder. It is partitioned by key.
#pragma once

#include "Basic/Settings.h"
#include "IO/LocalFileSystem.h"
#include "IO/Path.h"
#include "Iceberg/Metadata/Evolution.h"
#include "Iceberg/Read/PlannedScan.h"
#include "Iceberg/Write/FileMaker.h"
#include "Iceberg/Write/Snapshots.h"

#include <filesystem>

namespace hivec::iceberg {

class SampleTable final : public Store {
public:
  static constexpr int32_t IdField = 1, KeyField = 2;

  SampleTable() {
    Version.Location = "table";
    Version.Properties["write.avro.compression-codec"] = "uncompressed";
    Version.Properties["write.format.default"] = "avro";
  }
  SampleTable(const SampleTable &) = delete;
  SampleTable &operator=(const SampleTable &) = delete;
  ~SampleTable() override { localDisk().remove(Folder); }

  /// Whatever a location says, its file is in the folder.
  FileRef locate(StringRef Location) override {
    return localDisk().at(path::join(Folder, path::baseName(Location)));
  }
  void write(StringRef Location, StringRef Bytes) override {
    localDisk().writeFile(locate(Location).Path, Bytes);
  }

  DataFile rows(int64_t Key, ArrayRef<int64_t> Ids) {
    return make(Content::Data, Key, {numbers(Ids), numbers(std::vector(Ids.size(), Key))});
  }
  DataFile equalityDeletes(int64_t Key, ArrayRef<int64_t> Ids) {
    DataFile File = rows(Key, Ids);
    File.Holds = Content::EqualityDeletes;
    File.EqualityIds = {IdField};
    return File;
  }
  DataFile positionDeletes(const DataFile &Of, int64_t Position) {
    VectorPtr Path = Vector::create(Type::string());
    Path->append<StringRef>(Of.Location);
    return make(Content::PositionDeletes, int64_t(Of.Partition[0].asWhole()),
                {Path, numbers(Position)});
  }
  void commit(std::vector<DataFile> Added) {
    addSnapshot(Version, *this,
                {.Operation = SnapshotChange::Overwrite, .Added = std::move(Added)});
  }

  /// Gives Consume the rows of any table whose files are in the folder.
  void scan(const TableView &View, function_ref<void(const Batch &)> Consume) {
    auto Plan =
        std::make_shared<ScanPlan>(planScan(*this, *View.Table, View.Rows, View.Filter.get()));
    ScanOptions Options{.Config = &Config};
    for (const SchemaField &Each : View.Shape->Columns) {
      Options.Projection.push_back(Options.TableColumns.size());
      Options.TableColumns.push_back({Each.Name, hiveType(Each)});
    }
    std::unique_ptr<Scan> Rows = makePlannedScan(View, Plan, std::move(Options));
    for (const ScanTask &Task : Plan->Tasks)
      Rows->forEachBatch(Task.Source, Consume);
  }

  const Settings Config;
  const std::string Folder = localDisk().createUniqueDirectory(
      std::filesystem::temp_directory_path().string(), "hivec-iceberg");
  Metadata Version = newTable(
      {.Columns = {{IdField, "id", {DataKind::Long}}, {KeyField, "key", {DataKind::Long}}}},
      WantedPartition{KeyField, {}});

private:
  static VectorPtr numbers(ArrayRef<int64_t> Values) {
    VectorPtr Column = Vector::create(Type::int64(), Values.size());
    llvm::copy(Values, Column->data<int64_t>());
    return Column;
  }

  DataFile make(Content Holds, int64_t Key, ArrayRef<VectorPtr> Columns) {
    FileMaker Maker(Version, Holds, Config, localDisk().at(Folder));
    FileMaker::OpenFile Out(Maker, Version.spec(), {Value::whole(Key)});
    Out.write(Columns);
    NewFile Made = Out.finish();
    localDisk().rename(Made.Staged, locate(Made.File.Location).Path);
    return Made.File;
  }
};

} // namespace hivec::iceberg
