// Planning a scan reads every entry of a manifest, so one object serves for all, and the metrics
// that nobody wants are skipped.
#include "IO/Mounts.h"
#include "IO/Remote/Requests.h"
#include "Iceberg/Manifests/Fields.h"
#include "Iceberg/Manifests/Manifest.h"
#include "Iceberg/Manifests/Records.h"

#include <llvm/ADT/STLExtras.h>

namespace hivec::iceberg {
namespace {

FieldSummary readSummary(const Datum &Record) {
  FieldSummary Summary;
  Record.forEachField([&](int32_t Id, const Datum &Held) {
    if (Id == field::HasNull)
      Summary.HasNull = Held.flag();
    else if (Id == field::HasNaN)
      Summary.HasNaN = Held.flag();
    else if (Id == field::LowerBound || Id == field::UpperBound)
      (Id == field::LowerBound ? Summary.Lower : Summary.Upper) = Held.bytes().str();
    else
      Held.skip();
  });
  return Summary;
}

void readListedField(ManifestFile &Listed, int32_t Id, const Datum &Held) {
  switch (Id) {
  case field::ManifestPath:
    Listed.Location = Held.bytes();
    return;
  case field::ManifestBytes:
    Listed.Bytes = Held.count();
    return;
  case field::SpecId:
    Listed.SpecId = int32_t(Held.whole());
    return;
  case field::ManifestContent:
    Listed.HoldsDeletes = Held.whole() != 0;
    return;
  case field::ManifestSequence:
  case field::MinSequence:
    (Id == field::MinSequence ? Listed.MinSequence : Listed.Sequence) = Held.whole();
    return;
  case field::AddedSnapshotId:
    Listed.AddedSnapshotId = Held.whole();
    return;
  case field::AddedFiles:
  case field::AddedRows:
    (Id == field::AddedFiles ? Listed.Added.Files : Listed.Added.Rows) = Held.count();
    return;
  case field::ExistingFiles:
  case field::ExistingRows:
    (Id == field::ExistingFiles ? Listed.Existing.Files : Listed.Existing.Rows) = Held.count();
    return;
  case field::DeletedFiles:
  case field::DeletedRows:
    (Id == field::DeletedFiles ? Listed.Deleted.Files : Listed.Deleted.Rows) = Held.count();
    return;
  case field::Partitions:
    return Held.forEachItem(
        [&](const Datum &Item) { Listed.Partitions.push_back(readSummary(Item)); });
  case field::ManifestKeyMetadata:
    notImplemented("Iceberg's encryption");
  default:
    return Held.skip();
  }
}

void checkListed(const ManifestFile &Listed, const Metadata &Table) {
  const PartitionSpec *Spec = Table.findSpec(Listed.SpecId);
  if (Listed.Location.empty())
    damaged("a manifest has no path");
  if (!Spec)
    damaged(fmt::format("the table has no partition spec {}", Listed.SpecId));
  if (!Listed.Partitions.empty() && Listed.Partitions.size() != Spec->Fields.size())
    damaged("a manifest's summary does not fit its partition spec");
}

/// A manifest that a snapshot of version 1 names by itself.
ManifestFile describeUnlisted(Store &Files, const Metadata &Table, const Snapshot &Of,
                              const std::string &Location) {
  FileRef File = Files.locate(Location);
  std::string Bytes = File.System->readFile(File.Path);
  ManifestFile Listed{
      .Location = Location, .Bytes = int64_t(Bytes.size()), .AddedSnapshotId = Of.Id};
  namingFile(File.Path, [&] {
    RecordFile Records(Bytes);
    if (auto Found = Records.header().find("partition-spec-id");
        Found != Records.header().end() && StringRef(Found->second).getAsInteger(10, Listed.SpecId))
      damaged("the id of its partition spec is no number");
    checkListed(Listed, Table);
  });
  return Listed;
}

class EntryReader {
public:
  EntryReader(const ManifestFile &Listed, const PartitionSpec &Spec,
              std::optional<ArrayRef<int32_t>> OnlyMetricsOf)
      : Listed(Listed), Spec(Spec), Wanted(Listed.HoldsDeletes ? std::nullopt : OnlyMetricsOf) {}

  const ManifestEntry &read(const Datum &Record) {
    // What an added entry leaves out, it inherits from its manifest.
    Entry.SnapshotId = Listed.AddedSnapshotId;
    Entry.FileSequence.reset();
    std::optional<int64_t> Sequence;
    clearFile();
    Record.forEachField([&](int32_t Id, const Datum &Held) {
      if (Id == field::Status)
        Entry.Status = ManifestEntry::State(choice(Held, ManifestEntry::Deleted));
      else if (Id == field::SnapshotId)
        Entry.SnapshotId = Held.whole();
      else if (Id == field::Sequence || Id == field::FileSequence)
        (Id == field::Sequence ? Sequence : Entry.FileSequence) = Held.whole();
      else if (Id == field::File)
        Held.forEachField([&](int32_t Inner, const Datum &Part) { readFileField(Inner, Part); });
      else
        Held.skip();
    });
    bool Inherits = Entry.Status == ManifestEntry::Added || Listed.Sequence == 0;
    if (!Sequence && !Inherits && Entry.isLive())
      damaged("an existing file has no sequence number");
    Entry.Sequence = Sequence.value_or(Listed.Sequence);
    if (!Entry.FileSequence && Inherits)
      Entry.FileSequence = Listed.Sequence;
    checkFile();
    return Entry;
  }

private:
  static int64_t choice(const Datum &Held, int64_t Last) {
    int64_t Chosen = Held.whole();
    if (Chosen < 0 || Chosen > Last)
      damaged(fmt::format("an entry has the unknown status or content {}", Chosen));
    return Chosen;
  }

  void clearFile() {
    DataFile &File = Entry.File;
    File.Holds = Content::Data;
    File.Format = FileKind::Unknown;
    File.Location.clear();
    File.SpecId = Spec.Id;
    File.Partition.assign(Spec.Fields.size(), Value());
    File.Records = File.Bytes = -1;
    File.Metrics.clear();
    File.SplitOffsets.clear();
    File.EqualityIds.clear();
    File.SortOrderId.reset();
  }

  void checkFile() const {
    const DataFile &File = Entry.File;
    if (File.Location.empty() || File.Format == FileKind::Unknown || File.Records < 0 ||
        File.Bytes < 0)
      damaged("an entry lacks its file's path, format or size");
    if ((File.Holds != Content::Data) != Listed.HoldsDeletes)
      damaged("it mixes data files and delete files");
    if (File.Holds == Content::EqualityDeletes && File.EqualityIds.empty())
      damaged("a file of equality deletes names no field");
  }

  template <typename F> void readMetrics(const Datum &Map, F &&Store) {
    Map.forEachPair([&](int32_t Id, const Datum &Held) {
      if (Wanted && !llvm::is_contained(*Wanted, Id))
        return Held.skip();
      std::vector<ColumnMetrics> &All = Entry.File.Metrics;
      auto Place = std::ranges::lower_bound(All, Id, {}, &ColumnMetrics::Id);
      Store(Place != All.end() && Place->Id == Id ? *Place : *All.insert(Place, {Id}), Held);
    });
  }
  void readCounts(const Datum &Map, std::optional<int64_t> ColumnMetrics::*Count) {
    readMetrics(Map, [&](ColumnMetrics &Into, const Datum &Held) { Into.*Count = Held.whole(); });
  }
  void readBounds(const Datum &Map, std::optional<std::string> ColumnMetrics::*Bound) {
    readMetrics(
        Map, [&](ColumnMetrics &Into, const Datum &Held) { (Into.*Bound).emplace(Held.bytes()); });
  }

  void readPartition(const Datum &Record) {
    Record.forEachField([&](int32_t Id, const Datum &Held) {
      auto Part = std::ranges::find(Spec.Fields, Id, &PartitionField::Id);
      if (Part == Spec.Fields.end())
        damaged(fmt::format("its partition spec has no field {}", Id));
      Entry.File.Partition[Part - Spec.Fields.begin()] = Held.value(Part->type());
    });
  }

  void readFormat(StringRef Name) {
    if ((Entry.File.Format = formatNamed(Name)) == FileKind::Unknown)
      notImplemented(fmt::format("the format '{}' for a file of an Iceberg table", Name));
  }

  void readFileField(int32_t Id, const Datum &Held) {
    DataFile &File = Entry.File;
    switch (Id) {
    case field::Content:
      File.Holds = Content(choice(Held, int(Content::EqualityDeletes)));
      return;
    case field::Path:
      File.Location = Held.bytes();
      return;
    case field::Format:
      return readFormat(Held.bytes());
    case field::Partition:
      return readPartition(Held);
    case field::Records:
    case field::Bytes:
      (Id == field::Records ? File.Records : File.Bytes) = Held.count();
      return;
    case field::ColumnSizes:
      return readCounts(Held, &ColumnMetrics::Bytes);
    case field::ValueCounts:
      return readCounts(Held, &ColumnMetrics::Values);
    case field::NullCounts:
      return readCounts(Held, &ColumnMetrics::Nulls);
    case field::NaNCounts:
      return readCounts(Held, &ColumnMetrics::NaNs);
    case field::LowerBounds:
      return readBounds(Held, &ColumnMetrics::Lower);
    case field::UpperBounds:
      return readBounds(Held, &ColumnMetrics::Upper);
    case field::SplitOffsets:
      return Held.forEachItem(
          [&](const Datum &Item) { File.SplitOffsets.push_back(Item.whole()); });
    case field::EqualityIds:
      return Held.forEachItem(
          [&](const Datum &Item) { File.EqualityIds.push_back(int32_t(Item.whole())); });
    case field::SortOrderId:
      File.SortOrderId = int32_t(Held.whole());
      return;
    case field::KeyMetadata:
      notImplemented("Iceberg's encryption");
    default:
      return Held.skip();
    }
  }

  const ManifestFile &Listed;
  const PartitionSpec &Spec;
  const std::optional<ArrayRef<int32_t>> Wanted;
  ManifestEntry Entry;
};

/// Distant files are all requested at once.
std::vector<std::string> readTogether(ArrayRef<FileRef> Files) {
  std::vector<std::string> Contents(Files.size());
  auto Read = [&](size_t Index) {
    Contents[Index] = Files[Index].System->readFile(Files[Index].Path);
  };
  forEachAtOnce(Files.size(), Read, isDistant(Files.front().Path) ? RequestsAtOnce : 1);
  return Contents;
}

/// A file that was cut between two blocks is whole to Avro, but not to its list.
void checkCount(const ManifestFile &Listed, int64_t Entries) {
  if (Listed.Added.Files && Listed.Existing.Files &&
      Entries < *Listed.Added.Files + *Listed.Existing.Files)
    damaged("it has fewer entries than its manifest list says");
}

/// The same for a list, as far as the snapshot's summary can tell.
void checkTotals(ArrayRef<ManifestFile> Manifests, const Snapshot &Of) {
  if (Manifests.empty() && Of.count("total-data-files") > 0)
    damaged("it lists no manifest, though its snapshot has files");
}

} // namespace

std::vector<ManifestFile> readManifestList(Store &Files, const Metadata &Table,
                                           const Snapshot &Of) {
  std::vector<ManifestFile> Manifests;
  for (const std::string &Location : Of.Manifests)
    Manifests.push_back(describeUnlisted(Files, Table, Of, Location));
  if (Of.ManifestList.empty())
    return Manifests;
  FileRef File = Files.locate(Of.ManifestList);
  std::string Bytes = File.System->readFile(File.Path);
  namingFile(File.Path, [&] {
    RecordFile(Bytes).forEachRecord(field::ManifestPath, [&](const Datum &Record) {
      ManifestFile &Listed = Manifests.emplace_back();
      Record.forEachField(
          [&](int32_t Id, const Datum &Held) { readListedField(Listed, Id, Held); });
      checkListed(Listed, Table);
    });
    checkTotals(Manifests, Of);
  });
  return Manifests;
}

void readManifests(Store &Files, const Metadata &Table, ArrayRef<ManifestFile> Manifests,
                   function_ref<void(const ManifestEntry &)> Visit,
                   std::optional<ArrayRef<int32_t>> OnlyMetricsOf) {
  while (!Manifests.empty()) {
    ArrayRef<ManifestFile> Round = Manifests.take_front(RequestsAtOnce);
    Manifests = Manifests.drop_front(Round.size());
    std::vector<FileRef> Located;
    for (const ManifestFile &Listed : Round)
      Located.push_back(Files.locate(Listed.Location));
    std::vector<std::string> Contents = readTogether(Located);
    for (auto [Listed, File, Bytes] : llvm::zip_equal(Round, Located, Contents))
      namingFile(File.Path, [&] {
        EntryReader Entries(Listed, *Table.findSpec(Listed.SpecId), OnlyMetricsOf);
        int64_t Count = 0;
        RecordFile(Bytes).forEachRecord(field::File, [&](const Datum &Record) {
          Visit(Entries.read(Record));
          ++Count;
        });
        checkCount(Listed, Count);
      });
  }
}

} // namespace hivec::iceberg
