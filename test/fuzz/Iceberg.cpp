// Whatever stands in the place of a table's metadata, its manifest list or a manifest, the table
// either reads and takes a commit, or gets an error.
//
//   fuzz-iceberg CORPUS [libFuzzer's flags]
//
// The files of a valid table are first added to CORPUS, which must exist.
#include "../unit/Iceberg/SampleTable.h"

#include "Basic/Error.h"
#include "IO/Bytes.h"
#include "Iceberg/Manifests/Reachable.h"
#include "Iceberg/Metadata/MetadataJson.h"
#include "Iceberg/Read/MetadataTables.h"
#include "Iceberg/Write/Actions.h"
#include "Vector/Text.h"

using namespace hivec;
using namespace hivec::iceberg;

namespace {

SampleTable &sample() {
  static SampleTable Table;
  return Table;
}

/// Reads the sample's files, and keeps none that is written.
class Discarding final : public Store {
  FileRef locate(StringRef Location) override { return sample().locate(Location); }
  void write(StringRef, StringRef) override {}
};

void spellAll(const Batch &Rows) {
  for (const BatchColumn &Values : Rows.Columns)
    for (size_t Row = 0; Row < Rows.Rows; ++Row)
      cellToString(*Values.get(), Row, Conventions());
}

void attempt(function_ref<void()> Work) try { Work(); } catch (const Error &) {
  return;
}

void showMetadata(TableView View, MetadataTable Which) {
  View.Shown = Which;
  ScanOptions Options{.Config = &sample().Config};
  for (const ShownColumn &Each : columnsOf(Which, *View.Table)) {
    Options.Projection.push_back(Options.TableColumns.size());
    Options.TableColumns.push_back({Each.Name, Each.Ty});
  }
  makeMetadataScan(sample(), View, std::move(Options))
      ->forEachBatch({localDisk().at("any"), 1}, spellAll);
}

void exercise(const Metadata &Version) {
  TableView View(std::make_shared<Metadata>(Version));
  attempt([&] { sample().scan(View, spellAll); });
  using enum MetadataTable;
  for (MetadataTable Which : {Entries, Manifests, Partitions, History, Refs, MetadataLogEntries})
    attempt([&] { showMetadata(View, Which); });
  // Sema makes a filter from the schema, so it has the type that each field has there.
  auto Filter = std::make_shared<RowFilter>(RowFilter::Or);
  for (const SchemaField &Each : Version.schema().Columns)
    if (Each.Ty.is(DataKind::Long))
      Filter->Terms.push_back(
          {.Kind = RowFilter::In, .FieldId = Each.Id, .Ty = Each.Ty, .Values = {Value::whole(1)}});
  attempt([&] { planScan(sample(), Version, Version.head(), Filter.get()); });
  attempt([&] {
    Discarding Files;
    Metadata Next = Version;
    reachableFiles(Files, Next);
    apply(Next, Files, Expiry{.OlderThan = INT64_MAX});
    addSnapshot(Next, Files, {.Removes = [](const DataFile &File) { return File.Records == 2; }});
    printMetadata(Next);
  });
}

/// The manifest list, a manifest of data and one of deletes.
std::vector<std::string> &manifestPaths() {
  static std::vector<std::string> Paths;
  return Paths;
}

} // namespace

extern "C" int LLVMFuzzerInitialize(const int *Count, char ***Arguments) {
  SampleTable &Table = sample();
  const DataFile First = Table.rows(1, {1, 2, 3});
  Table.commit({First, Table.rows(2, {4, 5})});
  Table.commit({Table.positionDeletes(First, 0), Table.equalityDeletes(1, 2)});
  manifestPaths().push_back(Table.locate(Table.Version.head()->ManifestList).Path);
  for (const ManifestFile &Each : readManifestList(Table, Table.Version, *Table.Version.head()))
    manifestPaths().push_back(Table.locate(Each.Location).Path);
  if (*Count > 1 && localDisk().isDirectory((*Arguments)[1])) {
    const StringRef Corpus = (*Arguments)[1];
    localDisk().writeFile(path::join(Corpus, "seed.json"), printMetadata(Table.Version));
    for (auto [Index, Path] : llvm::enumerate(manifestPaths()))
      localDisk().writeFile(path::join(Corpus, fmt::format("seed-{}", Index)),
                            localDisk().readFile(Path));
  }
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const char *Data, size_t Size) {
  const StringRef Input(Data, Size);
  if (!Input.starts_with("Obj")) {
    attempt([&] { exercise(namingFile("input", [&] { return parseMetadata(Input); })); });
    return 0;
  }
  for (const std::string &Path : manifestPaths()) {
    const std::string Valid = localDisk().readFile(Path);
    localDisk().writeFile(Path, Input);
    exercise(sample().Version);
    localDisk().writeFile(Path, Valid);
  }
  return 0;
}
