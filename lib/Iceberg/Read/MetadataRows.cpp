// The rows of the metadata tables, with their values in the order of MetadataColumns.cpp.
#include "Iceberg/Manifests/Reachable.h"
#include "Iceberg/Metadata/Columns.h"
#include "Iceberg/Read/MetadataColumns.h"
#include "Iceberg/Read/Partitions.h"

#include <llvm/ADT/STLExtras.h>

#include <set>

namespace hivec::iceberg {
namespace {

/// Appends one row to a vector of structs, a field at a time.
class RowCursor {
public:
  explicit RowCursor(Vector &Rows) : Rows(Rows) {}

  Vector &next() { return Rows.child(Field++); }
  void end() { Rows.closeStruct(); }

  RowCursor &whole(std::optional<int64_t> Number) {
    Number ? next().append<int64_t>(*Number) : next().appendNull();
    return *this;
  }
  RowCursor &flag(std::optional<bool> Flag) {
    Flag ? next().append<bool>(*Flag) : next().appendNull();
    return *this;
  }
  RowCursor &text(std::optional<StringRef> Text) {
    Text ? next().append<StringRef>(*Text) : next().appendNull();
    return *this;
  }
  RowCursor &textIfAny(StringRef Text) {
    return text(Text.empty() ? std::nullopt : std::optional(Text));
  }
  RowCursor &instant(std::optional<int64_t> Millis) {
    Millis ? next().append<Int128>(Int128(*Millis) * NanosPerMilli) : next().appendNull();
    return *this;
  }
  RowCursor &value(const Value &Held, DataType Ty, Conventions Rules) {
    next().appendFrom(*shownConstant(Held, Ty, Rules), 0);
    return *this;
  }
  /// NULL when it is empty.
  template <typename T> RowCursor &list(const std::vector<T> &Numbers) {
    Vector &List = next();
    for (int64_t Number : Numbers)
      List.child(0).append<int64_t>(Number);
    Numbers.empty() ? List.appendNull() : List.closeList();
    return *this;
  }

private:
  Vector &Rows;
  size_t Field = 0;
};

class RowMaker {
public:
  RowMaker(Store &Files, const TableView &View, Conventions Rules, Vector &Out)
      : Files(Files), View(View), Table(*View.Table), Rules(Rules), Out(Out) {}

  void addAll() {
    using enum MetadataTable;
    switch (MetadataTable Which = *View.Shown) {
    case History:
      return addHistory();
    case Snapshots:
      return addSnapshots();
    case Refs:
      return addRefs();
    case MetadataLogEntries:
      return addMetadataLog();
    case Partitions:
      return addPartitions();
    case Manifests:
    case AllManifests:
      return addManifests(Which == AllManifests);
    case Entries:
    case AllEntries:
      return forEachEntry(Which == AllEntries, [&](const ManifestEntry &Each) { addEntry(Each); });
    default:
      return addFiles(llvm::is_contained({AllFiles, AllDataFiles, AllDeleteFiles}, Which),
                      !llvm::is_contained({DeleteFiles, AllDeleteFiles}, Which),
                      !llvm::is_contained({DataFiles, AllDataFiles}, Which));
    }
  }

private:
  void addHistory() {
    std::set<int64_t> Ancestors;
    for (const Snapshot *Each : Table.ancestry(Table.head()))
      Ancestors.insert(Each->Id);
    for (auto [Millis, Id] : Table.SnapshotLog) {
      const Snapshot *Made = Table.findSnapshot(Id);
      RowCursor(Out)
          .instant(Millis)
          .whole(Id)
          .whole(Made ? Made->ParentId : std::nullopt)
          .flag(Ancestors.contains(Id))
          .end();
    }
  }

  void addSnapshots() {
    for (const Snapshot &Each : Table.Snapshots) {
      RowCursor Row(Out);
      Row.instant(Each.Millis).whole(Each.Id).whole(Each.ParentId);
      Vector &Summary = Row.textIfAny(Each.Operation).textIfAny(Each.ManifestList).next();
      for (const auto &[Key, Text] : Each.Summary) {
        Summary.child(0).append<StringRef>(Key);
        Summary.child(1).append<StringRef>(Text);
      }
      Summary.closeList();
      Row.end();
    }
  }

  void addRefs() {
    for (const auto &[Name, Ref] : Table.Refs)
      RowCursor(Out)
          .text(Name)
          .text(Ref.IsTag ? "TAG" : "BRANCH")
          .whole(Ref.SnapshotId)
          .whole(Ref.MaxRefAgeMillis)
          .whole(Ref.MinSnapshotsToKeep)
          .whole(Ref.MaxSnapshotAgeMillis)
          .end();
  }

  void addMetadataLog() {
    std::vector<Metadata::EarlierVersion> Versions = Table.MetadataLog;
    if (!View.MetadataFile.empty())
      Versions.push_back({Table.UpdatedMillis, View.MetadataFile});
    for (const auto &[Millis, File] : Versions) {
      RowCursor Row(Out);
      Row.instant(Millis).text(File);
      if (const Snapshot *Latest = Table.currentAt(Millis))
        Row.whole(Latest->Id).whole(Latest->SchemaId).whole(Latest->Sequence).end();
      else
        Row.whole({}).whole({}).whole({}).end();
    }
  }

  void addKeys(Vector &Into, const PartitionValues &Values) {
    RowCursor Keys(Into);
    for (auto [Part, Held] : llvm::zip_equal(PartitionFields, Values))
      Keys.value(Held, Part.type(), Rules);
    Keys.end();
  }

  void addPartitions() {
    for (const auto &[Values, Totals] : listPartitions(Files, Table, View.Rows)) {
      RowCursor Row(Out);
      if (!PartitionFields.empty()) {
        addKeys(Row.next(), Values);
        Row.whole(Totals.SpecId);
      }
      const auto &[Data, Positions, Equalities] = Totals.ByContent;
      Row.whole(Data.Records).whole(Data.Count).whole(Data.Bytes);
      Row.whole(Positions.Records).whole(Positions.Count);
      Row.whole(Equalities.Records).whole(Equalities.Count);
      if (const Snapshot *Last = Totals.LastChange)
        Row.instant(Last->Millis).whole(Last->Id).end();
      else
        Row.instant({}).whole({}).end();
    }
  }

  ArrayRef<Snapshot> snapshots(bool All) const {
    return All ? ArrayRef(Table.Snapshots) : ArrayRef(View.Rows, View.Rows ? 1 : 0);
  }

  void addSummaries(Vector &List, const ManifestFile &Listed) {
    for (auto [Part, Summary] :
         llvm::zip(Table.findSpec(Listed.SpecId)->Fields, Listed.Partitions)) {
      RowCursor Item(List.child(0));
      Item.flag(Summary.HasNull).flag(Summary.HasNaN);
      for (const std::optional<std::string> *Bound : {&Summary.Lower, &Summary.Upper})
        Item.text(
            Part.How.spell(*Bound ? deserialize(**Bound, Part.type()) : Value(), Part.Source));
      Item.end();
    }
    List.closeList();
  }

  void addManifests(bool All) {
    for (const Snapshot &Each : snapshots(All))
      for (const ManifestFile &Listed : readManifestList(Files, Table, Each)) {
        RowCursor Row(Out);
        Row.whole(Listed.HoldsDeletes).text(Listed.Location).whole(Listed.Bytes);
        Row.whole(Listed.SpecId).whole(Listed.AddedSnapshotId);
        for (bool OfDeletes : {false, true})
          for (const ManifestFile::Tally &Counts : {Listed.Added, Listed.Existing, Listed.Deleted})
            Row.whole(OfDeletes == Listed.HoldsDeletes ? Counts.Files : 0);
        addSummaries(Row.next(), Listed);
        if (All)
          Row.whole(Each.Id);
        Row.end();
      }
  }

  void forEachEntry(bool All, function_ref<void(const ManifestEntry &)> Visit) {
    readManifests(Files, Table, distinctManifests(Files, Table, snapshots(All)), Visit);
  }

  template <typename T>
  static void addMetric(Vector &Map, const DataFile &File, std::optional<T> ColumnMetrics::*Which) {
    using Cell = std::conditional_t<std::is_integral_v<T>, int64_t, StringRef>;
    for (const ColumnMetrics &Each : File.Metrics)
      if (Each.*Which) {
        Map.child(0).append<int64_t>(Each.Id);
        Map.child(1).append<Cell>(*(Each.*Which));
      }
    File.Metrics.empty() ? Map.appendNull() : Map.closeList();
  }

  void addFileFields(RowCursor &Row, const DataFile &File) {
    Row.whole(int(File.Holds)).text(File.Location).text(formatName(File.Format)).whole(File.SpecId);
    if (!PartitionFields.empty())
      addKeys(Row.next(), valuesUnder(PartitionFields, Table, File));
    Row.whole(File.Records).whole(File.Bytes);
    for (auto Count : {&ColumnMetrics::Bytes, &ColumnMetrics::Values, &ColumnMetrics::Nulls,
                       &ColumnMetrics::NaNs})
      addMetric(Row.next(), File, Count);
    addMetric(Row.next(), File, &ColumnMetrics::Lower);
    addMetric(Row.next(), File, &ColumnMetrics::Upper);
    Row.text({}).list(File.SplitOffsets).list(File.EqualityIds).whole(File.SortOrderId);
  }

  void addReadableMetrics(Vector &Into, const DataFile &File) {
    RowCursor Columns(Into);
    for (const SchemaField *Leaf : llvm::make_second_range(Leaves)) {
      const ColumnMetrics Known =
          File.metricsOf(Leaf->Id) ? *File.metricsOf(Leaf->Id) : ColumnMetrics();
      RowCursor Item(Columns.next());
      Item.whole(Known.Bytes).whole(Known.Values).whole(Known.Nulls).whole(Known.NaNs);
      for (const std::optional<std::string> *Bound : {&Known.Lower, &Known.Upper})
        Item.value(*Bound ? deserialize(**Bound, Leaf->Ty) : Value(), Leaf->Ty, Rules);
      Item.end();
    }
    Columns.end();
  }

  void addEntry(const ManifestEntry &Entry) {
    RowCursor Row(Out);
    Row.whole(Entry.Status).whole(Entry.SnapshotId).whole(Entry.Sequence).whole(Entry.FileSequence);
    RowCursor File(Row.next());
    addFileFields(File, Entry.File);
    File.end();
    addReadableMetrics(Row.next(), Entry.File);
    Row.end();
  }

  void addFiles(bool All, bool WithData, bool WithDeletes) {
    forEachEntry(All, [&](const ManifestEntry &Entry) {
      if (!Entry.isLive() || !(Entry.File.Holds == Content::Data ? WithData : WithDeletes))
        return;
      RowCursor Row(Out);
      addFileFields(Row, Entry.File);
      addReadableMetrics(Row.next(), Entry.File);
      Row.end();
    });
  }

  Store &Files;
  const TableView &View;
  const Metadata &Table;
  const Conventions Rules;
  Vector &Out;
  const std::vector<PartitionField> PartitionFields = allPartitionFields(Table);
  const NamedLeaves Leaves = leavesByName(Table.schema());
};

class MetadataReader final : public Reader {
public:
  MetadataReader(Batch All, size_t BatchRows) : All(std::move(All)), BatchRows(BatchRows) {}

  bool next(Batch &Out) override {
    size_t Count = std::min(All.Rows - Begin, BatchRows);
    Out = All.slice(std::exchange(Begin, Begin + Count), Count);
    return Count != 0;
  }

private:
  const Batch All;
  const size_t BatchRows;
  size_t Begin = 0;
};

class MetadataScan final : public Scan {
public:
  MetadataScan(VectorPtr Rows, ScanOptions Options)
      : Scan({}, std::move(Options)), Rows(std::move(Rows)) {}

  std::vector<FileRange> split(const FileStatus &File) const override { return {{File, 0, 1, 1}}; }
  std::vector<ByteRange> bytesOf(const FileRange &) const override { return {}; }

  std::unique_ptr<Reader> open(const FileRange &) const override {
    Batch All{.Rows = Rows->size()};
    for (unsigned Column : Options.Projection)
      All.Columns.emplace_back(Rows->childPtr(Column));
    for (int Offset = 0; Offset < Options.BlockOffset + Options.RowOffset; ++Offset)
      All.Columns.emplace_back(Vector::constantNull(Type::int64()));
    return std::make_unique<MetadataReader>(std::move(All), std::max<size_t>(Options.BatchRows, 1));
  }

private:
  const VectorPtr Rows;
};

} // namespace

std::unique_ptr<Scan> makeMetadataScan(Store &Files, const TableView &View, ScanOptions Options) {
  VectorPtr Rows = Vector::create(Type::structOf(Options.TableColumns));
  RowMaker(Files, View, Options.Config ? Conventions(*Options.Config) : Conventions(), *Rows)
      .addAll();
  return std::make_unique<MetadataScan>(std::move(Rows), std::move(Options));
}

} // namespace hivec::iceberg
