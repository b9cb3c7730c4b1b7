#include "Project/Testing/TestInputs.h"

#include "Basic/Quoting.h"
#include "IO/LocalFileSystem.h"
#include "IO/Path.h"
#include "Metastore/Catalog.h"
#include "Project/JobStart.h"
#include "Project/Testing/InferredColumns.h"
#include "Storage/ExactRows.h"
#include "Vector/Compare.h"
#include "Vector/Text.h"
#include "Warehouse/CatalogEditor.h"
#include "Warehouse/DataFiles.h"
#include "Warehouse/Formats/TableFormat.h"
#include "Warehouse/Formats/TableWrite.h"
#include "Warehouse/Iceberg/IcebergFormat.h"
#include "Warehouse/Transaction.h"

#include <llvm/ADT/Sequence.h>
#include <llvm/ADT/StringExtras.h>

namespace hivec {

namespace {

void appendTexts(std::vector<std::string> &Texts, const Batch &Rows, Conventions Rules) {
  for (size_t Row = 0; Row < Rows.Rows; ++Row)
    for (const BatchColumn &Column : Rows.Columns)
      Texts.push_back(formatTestValue(testValueOf(*Column.get(), Row, Rules)));
}

/// Fills one table.
class TableFiller {
public:
  TableFiller(Session &TheSession, const Table &T, const YamlFile &File)
      : Conf(TheSession.settings()), Txn(TheSession.transaction()), T(T), File(File),
        Columns(asFields(T.allColumns())), Stored(T.Storage.Columns.size()) {
    for (const Field &Each : Columns)
      Values.push_back(Vector::create(Each.Ty));
  }

  void addRows(const RowSource &Source) {
    TestRows Rows = readTestRows(File, Source, Columns, Conf);
    TestRows Fixed = readTestRow(File, Source.Partition, Columns, Conf);
    for (auto [Index, Out] : llvm::enumerate(Values)) {
      if (Fixed.Named[Index] && Rows.Named[Index])
        File.reject(Source.Partition, fmt::format("'{}' is given both in 'partition' and in the "
                                                  "rows",
                                                  Columns[Index].Name));
      for (size_t Row = 0; Row < Rows.size(); ++Row)
        Fixed.Named[Index] ? Out->appendFrom(*Fixed.Values[Index], 0)
                           : Out->appendFrom(*Rows.Values[Index], Row);
    }
    if (T.isPartitioned() && namesEachKey(Fixed))
      partitionFor(keysOf(Fixed.Values, 0)); // It exists even without rows.
  }

  void storeRows() {
    Batch All{{Values.begin(), Values.begin() + ptrdiff_t(Stored)}, Values[0]->size()};
    std::unique_ptr<TableWrite> Write =
        Txn.formatOf(T, nullptr).beginWrite(T, {WriteMode::Overwrite});
    if (!Write)
      return storeFiles(All);
    Write->add(All, /*Lane=*/0);
    Write->finish(TableWrite::oneByOne);
    Write->publish();
  }

  void storeFiles(const Batch &All) {
    std::map<std::vector<std::string>, std::map<unsigned, Selection>> ByPartition;
    std::vector<VectorPtr> BucketKeys;
    for (const std::string &Name : T.Storage.BucketColumns)
      if (std::optional<size_t> Index = findField(Columns, Name))
        BucketKeys.push_back(Values[*Index]);
    unsigned NumBuckets = BucketKeys.empty() ? 1 : std::max(T.Storage.NumBuckets, 1);
    for (uint32_t Row : sortedRows()) {
      int32_t Hash = T.hasMurmurBuckets() ? murmurHashCode(BucketKeys, Row, Conf)
                                          : javaHashCode(BucketKeys, Row, Conf);
      ByPartition[keysOf(Values, Row)][bucketOf(Hash, NumBuckets)].push_back(Row);
    }
    for (auto &[Keys, Buckets] : ByPartition) {
      PartitionPtr P = partitionFor(Keys);
      TableFormat &Format = Txn.formatOf(T, P.get());
      std::string Staged = Format.stage(T, P.get());
      for (unsigned Bucket : llvm::seq(NumBuckets))
        writeFile(Txn.files().specOf(T, P.get()),
                  All.select(std::make_shared<Selection>(Buckets[Bucket])),
                  path::join(Staged, fmt::format("{:06}_0", Bucket)));
      Format.publish(T, P.get(), Staged, WriteMode::Overwrite);
    }
  }

  void storeRaw(const RawFiles &Files) {
    TestRows Fixed = readTestRow(File, Files.Partition, Columns, Conf);
    if (!namesEachKey(Fixed) || size_t(llvm::count(Fixed.Named, true)) != T.PartitionKeys.size())
      File.reject(
          Files.At,
          T.isPartitioned()
              ? fmt::format(
                    "raw files need a 'partition' with just the keys of {}: {}", T.qualifiedName(),
                    llvm::join(llvm::map_range(T.PartitionKeys, std::mem_fn(&Column::Name)), ", "))
              : fmt::format("{} is not partitioned", T.qualifiedName()));
    PartitionPtr P = partitionFor(keysOf(Fixed.Values, 0));
    TableFormat &Format = Txn.formatOf(T, P.get());
    std::string Staged = Format.stage(T, P.get());
    const std::string &From = Files.Content.Path;
    if (From.empty() || !localDisk().isDirectory(From)) {
      // A name tells the codec, but one that is hidden would have the file ignored.
      StringRef Name = path::baseName(From).ltrim("._");
      placeContent(Files.Content, path::join(Staged, Name.empty() ? "000000_0" : Name));
    } else {
      for (const FileStatus &Each : localDisk().list(From))
        localDisk().copy(Each, path::join(Staged, path::baseName(Each.Path)));
    }
    Format.publish(T, P.get(), Staged, WriteMode::Append);
  }

private:
  bool namesEachKey(const TestRows &Fixed) const {
    return !llvm::is_contained(llvm::drop_begin(Fixed.Named, Stored), false);
  }

  std::vector<std::string> keysOf(ArrayRef<VectorPtr> AllColumns, size_t Row) const {
    std::vector<std::string> Keys;
    for (const VectorPtr &Key : AllColumns.drop_front(Stored)) {
      std::string Value = partitionText(*Key, Row, Conf);
      Keys.push_back(Value.empty() ? DefaultPartitionValue.str() : Value);
    }
    return Keys;
  }

  PartitionPtr partitionFor(const std::vector<std::string> &Keys) {
    if (!T.isPartitioned())
      return nullptr;
    PartitionPtr P = Txn.catalog().getPartition(T, Keys);
    return P ? P : Txn.editor().addPartition(T, newPartition(T, Keys));
  }

  /// In the order that the table declares, if it does.
  Selection sortedRows() const {
    Selection Rows;
    llvm::append_range(Rows, llvm::seq<uint32_t>(Values[0]->size()));
    for (const SortColumn &Key : llvm::reverse(T.Storage.SortColumns))
      if (std::optional<size_t> Index = findField(Columns, Key.Name))
        llvm::stable_sort(Rows, [&](uint32_t Left, uint32_t Right) {
          int Order = compareCells(*Values[*Index], Left, *Values[*Index], Right);
          return Key.Ascending ? Order < 0 : Order > 0;
        });
    return Rows;
  }

  /// The declared format comes first, for scripts that look at the files in another way.
  void writeFile(const FormatSpec &Spec, const Batch &Rows, const std::string &Path) {
    FormatSpec OfTable = formatSpec(T);
    if (Spec.Columns == OfTable.Columns && writeAsDeclared(Spec, Rows, Path))
      return;
    std::unique_ptr<WriterFactory> Factory = makeExactRowsWriters(OfTable);
    std::unique_ptr<Writer> Exact = Factory->open(localDisk().at(Path));
    Exact->write(Rows);
    Exact->finish();
  }

  /// Leaves a file only if the format gives Rows back unchanged.
  bool writeAsDeclared(const FormatSpec &Spec, const Batch &Rows, std::string Path) {
    // A table that skips header and footer lines gets lines to skip.
    auto Padding = [&](StringRef Property) {
      size_t Lines = 0;
      return Rows.Rows && llvm::to_integer(Spec.get(Property), Lines) ? Lines : 0;
    };
    auto Padded = std::make_shared<Selection>(Padding("skip.header.line.count"), 0);
    llvm::append_range(*Padded, llvm::seq<uint32_t>(Rows.Rows));
    Padded->insert(Padded->end(), Padding("skip.footer.line.count"), 0);

    ScanOptions Options{.Config = &Conf, .Places = &Txn.mounts()};
    Options.selectAll(Spec.Columns);
    std::vector<std::string> Given, Read;
    appendTexts(Given, Rows, Conf);
    bool IsKept = false;
    try {
      std::unique_ptr<WriterFactory> Factory = WriterFactory::create(Spec, Conf, &Txn.mounts());
      std::unique_ptr<Writer> Declared =
          Factory->open(localDisk().at(Path += Factory->extension()));
      if (Rows.Rows)
        Declared->write(Rows.select(Padded));
      Declared->finish();
      Scan::create(Spec, Options)
          ->forEachBatch(localDisk().status(Path).value_or(FileStatus()),
                         [&](const Batch &Next) { appendTexts(Read, Next, Conf); });
      IsKept = Read == Given;
    } catch (const Error &) { // The format refuses these values.
    }
    if (!IsKept)
      localDisk().remove(Path);
    return IsKept;
  }

  const Settings &Conf;
  Transaction &Txn;
  const Table &T;
  const YamlFile &File;
  std::vector<Field> Columns;
  size_t Stored; ///< The columns that are no partition keys.
  std::vector<VectorPtr> Values;
};

/// A view stays one, so that scripts can replace or drop it as they would.
void standInForView(Session &TheSession, const Table &View, const YamlFile &File,
                    const TestInput &Input) {
  if (!Input.Raw.empty())
    File.reject(Input.Raw[0].At, fmt::format("'{}' is a view, which has no files", Input.Name));
  Transaction &Txn = TheSession.transaction();
  std::string Database = ViewInputsDatabase.str();
  createMissingDatabases(TheSession, Database);
  TableKey Key{Database, fmt::format("view_{}", Txn.catalog().listTables(Database).size())};
  TablePtr Rows = Txn.editor().createTable(plainTable(Key, asFields(View.allColumns()), {}));
  storeInput(TheSession, *Rows, File, Input);

  std::vector<std::string> Names;
  for (const Column &Each : View.allColumns())
    Names.push_back(quoteName(Each.Name));
  Table Changed = View;
  Changed.ViewExpandedText = fmt::format("SELECT {} FROM {}.{}", llvm::join(Names, ", "),
                                         quoteName(Key.Database), quoteName(Key.Name));
  Txn.editor().alterTable(std::move(Changed));
}

} // namespace

TablePtr storeInput(Session &TheSession, const Table &T, const YamlFile &File,
                    const TestInput &Input) {
  if (T.Storage.Columns.empty()) { // Only its storage handler knows them.
    Table Completed = T;
    for (const Field &Each : shapeOfInput(File, Input).Columns)
      if (!findColumn(T.PartitionKeys, Each.Name))
        Completed.Storage.Columns.push_back({Each.Name, Each.Ty});
    if (Completed.Storage.Columns.empty())
      File.reject(Input.At, fmt::format("give the 'columns' of '{}'", Input.Name));
    return storeInput(TheSession, *TheSession.transaction().editor().alterTable(Completed), File,
                      Input);
  }
  Input.checkColumns(File, asFields(T.allColumns()));
  if (T.isView()) {
    standInForView(TheSession, T, File, Input);
  } else {
    TableFiller Filler(TheSession, T, File);
    for (const RowSource &Source : Input.Rows)
      Filler.addRows(Source);
    Filler.storeRows();
    for (const RawFiles &Files : Input.Raw)
      Filler.storeRaw(Files);
    if (T.isIceberg())
      TheSession.transaction().iceberg().backdate(T);
  }
  TheSession.transaction().commit();
  return TheSession.transaction().catalog().findAgain(T);
}

void placeContent(const FileContent &Content, StringRef Path) {
  localDisk().createDirectories(path::parentOf(Path));
  if (Content.Path.empty())
    localDisk().writeFile(Path, Content.Text);
  else
    localDisk().copy(localDisk().at(Content.Path), Path);
}

Table plainTable(const TableKey &Key, ArrayRef<Field> Columns, ArrayRef<Field> PartitionKeys) {
  Table T{.Database = Key.Database, .Name = Key.Name};
  T.Storage.InputFormat = classes::TextInput;
  T.Storage.OutputFormat = "hivec.ExactRowsOutputFormat"; // As for any class that hivec lacks.
  T.Storage.SerDe.Library = classes::LazySimpleSerDe;
  T.Storage.Columns = asColumns(Columns);
  T.PartitionKeys = asColumns(PartitionKeys);
  return T;
}

} // namespace hivec
