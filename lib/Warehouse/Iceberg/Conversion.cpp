#include "Warehouse/Iceberg/Conversion.h"

#include "Basic/Error.h"
#include "Basic/Settings.h"
#include "IO/Path.h"
#include "Iceberg/Metadata/Columns.h"
#include "Iceberg/Read/FileScans.h"
#include "Iceberg/Write/Metrics.h"
#include "Iceberg/Write/Snapshots.h"
#include "Metastore/Catalog.h"
#include "Metastore/Locations.h"
#include "Vector/Compare.h"
#include "Vector/Text.h"
#include "Warehouse/CatalogEditor.h"
#include "Warehouse/Commit/Overlay.h"
#include "Warehouse/DataFiles.h"
#include "Warehouse/Iceberg/IcebergFormat.h"
#include "Warehouse/Iceberg/TableStore.h"
#include "Warehouse/MetastoreSession.h"
#include "Warehouse/Places.h"
#include "Warehouse/Transaction.h"

#include <llvm/ADT/STLExtras.h>

namespace hivec {
namespace {

using iceberg::DataFile;
using iceberg::SchemaField;

/// Of a value, whatever the order of the entries of its maps.
uint64_t fingerprintOf(const Vector &Values, size_t Row) {
  if (Values.isNull(Row) || Values.type()->isPrimitive())
    return hashCell(Values, Row);
  const bool IsList = Values.type()->physical() == Physical::List;
  const Span Items = IsList ? Values.get<Span>(Row) : Span{uint32_t(Row), 1};
  uint64_t Sum = 1;
  for (size_t Child = 0; Child < Values.numChildren(); ++Child)
    for (uint32_t Item = Items.Offset; Item < Items.end(); ++Item)
      Sum += (2 * Child + 3) * fingerprintOf(Values.child(Child), Item);
  return Sum;
}

void addFingerprints(std::vector<uint64_t> &Sums, const Batch &Rows) {
  for (auto [Index, Sum] : llvm::enumerate(Sums))
    for (size_t Row = 0; Row < Rows.Rows; ++Row)
      Sum = Sum * 31 + fingerprintOf(*Rows[Index], Row);
}

class Converter {
public:
  Converter(Transaction &Txn, const Table &Old, const iceberg::Metadata &Version)
      : Txn(Txn), Old(Old), Version(Version), Conf(Txn.session().settings()),
        Stored(ArrayRef(Version.schema().Columns).take_front(Old.Storage.Columns.size())),
        AsIceberg(Stored, Version.nameMapping(), {.Config = &Conf}) {}

  void addFilesOf(const Partition *P, std::vector<DataFile> &Files) {
    const StorageDescriptor &Storage = storageOf(Old, P);
    const FileKind Format = fileKind(Storage.InputFormat);
    if (!llvm::is_contained(iceberg::FileFormats, Format) ||
        !Txn.formatOf(Old, P).holdsPlainFiles(Old, P))
      fail(ErrorMsg::GENERIC_ERROR,
           "cannot convert {}: '{}' holds no plain Parquet, ORC or Avro files", Old.qualifiedName(),
           Storage.Location);
    ScanOptions Options{.Config = &Conf, .Places = &Txn.mounts()};
    Options.selectAll(formatSpec(Old).Columns);
    std::unique_ptr<Scan> AsHive = Txn.files().scan(Old, P, std::move(Options));
    const std::string Directory = realTarget(Txn.places().directoryOf(Old, P));
    for (const FileStatus &Source : Txn.files().dataFiles(Old, P)) {
      StringRef Rest = Source.Path;
      iceberg::PlannedFile Found{{.Format = Format,
                                  .Location = Rest.consume_front(Directory)
                                                  ? path::join(Storage.Location, Rest)
                                                  : qualifyLocation(Rest),
                                  .Partition = valuesOf(P),
                                  .Bytes = int64_t(Source.Size)},
                                 0,
                                 Source};
      measure(Found, *AsHive);
      if (Found.File.Records != 0)
        Files.push_back(std::move(Found.File));
    }
  }

private:
  iceberg::PartitionValues valuesOf(const Partition *P) const {
    iceberg::PartitionValues Values;
    for (auto [Index, Key] :
         llvm::enumerate(ArrayRef(Version.schema().Columns).drop_front(Stored.size()))) {
      VectorPtr Parsed = Vector::create(iceberg::hiveType(Key));
      if (P->Values[Index] == Conf.get(setting::ExecDefaultPartitionName))
        Parsed->appendNull();
      else
        appendParsed(*Parsed, P->Values[Index], Conf);
      Values.push_back(iceberg::valueAt(*iceberg::toStored(Parsed, 1, Key, Conf), 0));
    }
    return Values;
  }

  /// What Hive's timestamps stand for depends on who reads them, so they get no bounds.
  iceberg::MetricsMode modeOf(StringRef Name) const {
    iceberg::MetricsMode Mode = iceberg::MetricsMode::of(Version, Name);
    iceberg::forEachField(Stored, [&](const SchemaField &Each) {
      if (Each.Ty.isTimestamp() && Version.schema().nameOf(Each.Id) == Name)
        Mode.BoundLength = 0;
    });
    return Mode;
  }

  void measure(iceberg::PlannedFile &Found, const Scan &AsHive) const {
    iceberg::MetricsCollector Metrics = NoMetrics;
    std::vector<uint64_t> Before(Stored.size()), After(Stored.size());
    AsHive.forEachBatch(Found.Source, [&](const Batch &Rows) { addFingerprints(Before, Rows); });
    AsIceberg.of(Found).forEachBatch(Found.Source, [&](const Batch &Rows) {
      addFingerprints(After, Rows);
      std::vector<VectorPtr> Columns;
      for (auto [Index, Column] : llvm::enumerate(Stored))
        Columns.push_back(iceberg::toStored(Rows[Index], Rows.Rows, Column, Conf));
      Metrics.add(Columns);
      Found.File.Records += int64_t(Rows.Rows);
    });
    for (auto [Column, Was, Is] : llvm::zip_equal(Stored, Before, After))
      if (Was != Is)
        throw Error(
            ErrorMsg::GENERIC_ERROR, {},
            fmt::format("cannot convert {}: Iceberg would read other values for '{}' from '{}'",
                        Old.qualifiedName(), Column.Name, Found.Source.Path))
            .note("it finds the columns of such a file by name; CREATE TABLE ... STORED BY ICEBERG "
                  "AS SELECT copies the rows instead");
    Found.File.Metrics = Metrics.finish({});
  }

  Transaction &Txn;
  const Table &Old;
  const iceberg::Metadata &Version;
  const Settings &Conf;
  const ArrayRef<SchemaField> Stored; ///< Without the partition keys.
  const iceberg::FileScans AsIceberg;
  const iceberg::MetricsCollector NoMetrics{Stored,
                                            [this](StringRef Name) { return modeOf(Name); }};
};

} // namespace

void convertToIceberg(Transaction &Txn, const Table &Old, Table New) {
  const std::vector<PartitionPtr> Partitions = Txn.catalog().listPartitions(Old);
  iceberg::SnapshotChange Change;
  if (!Txn.isDryRun()) {
    Converter Files(Txn, Old, *New.View->Table);
    if (!Old.isPartitioned())
      Files.addFilesOf(nullptr, Change.Added);
    for (const PartitionPtr &P : Partitions)
      Files.addFilesOf(P.get(), Change.Added);
  }
  for (const PartitionPtr &P : Partitions)
    Txn.editor().dissolvePartition(Old, *P);
  Txn.iceberg().change(std::move(New), [&](iceberg::Metadata &Next, TableStore &Files) {
    if (!Change.Added.empty())
      iceberg::addSnapshot(Next, Files, std::move(Change));
  });
}

} // namespace hivec
