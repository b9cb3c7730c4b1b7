#include "Exec/Nodes/TableScan.h"

#include "Basic/Settings.h"
#include "Exec/Executor.h"
#include "Exec/Nodes/ReadAhead.h"
#include "Metastore/Locations.h"
#include "Storage/Files/Manifest.h"
#include "Vector/Text.h"
#include "Warehouse/DataFiles.h"
#include "Warehouse/Formats/TableFormat.h"
#include "Warehouse/Transaction.h"

#include <llvm/ADT/STLExtras.h>

namespace hivec::exec {
namespace {

/// Fewer bytes than this are read on one thread.
constexpr uint64_t ParallelBytes = 512 << 10;

bool sameFormat(const FormatSpec &Left, const FormatSpec &Right) {
  return std::tie(Left.InputFormat, Left.SerDe, Left.Handler, Left.Properties, Left.Columns) ==
         std::tie(Right.InputFormat, Right.SerDe, Right.Handler, Right.Properties, Right.Columns);
}

class TableScan : public Node {
public:
  TableScan(Run &TheRun, ExecContext &Execution, const TableScanOp &Op, ScanFiles Files,
            TypeList Types, UnparsedCells &Unparsed, bool IsFetch)
      : Node(TheRun, std::move(Types)), Op(Op), Conf(Execution.Conf), Txn(Execution.Txn),
        IsFetch(IsFetch), Directories(std::move(Files)) {
    Options.TableColumns = asFields(Op.Source->Storage.Columns);
    for (const ScanColumn &C : Op.Columns) {
      if (C.K == ScanColumn::Stored)
        Options.Projection.push_back(C.Index);
      if (C.K == ScanColumn::OfFormat)
        Options.FormatColumns.push_back(C.Index);
      Options.BlockOffset |= C.K == ScanColumn::BlockOffset;
      Options.RowOffset |= C.K == ScanColumn::RowOffset;
    }
    if (Op.Source->isFullAcid() && Conf.dialect().has(Feature::WriteIds))
      for (auto [C, Ty] : llvm::zip(Op.Columns, this->Types))
        if (C.K == ScanColumn::RowId)
          Options.RowId = Ty;
    Options.KeepsTimes =
        Execution.Rewritten && Execution.Rewritten->qualifiedName() == Op.Source->qualifiedName();
    Options.BatchRows = TheRun.BatchRows;
    Rules = Execution.Conf;
    Options.Config = &Execution.Conf;
    Options.Places = &Execution.Txn.mounts();
    Options.Unparsed = &Unparsed;

    size_t FileCount = 0;
    for (const ScanDirectory &Dir : Directories) {
      FileCount += Dir.Files.size();
      StringRef Format = storageOf(*Op.Source, Dir.Of).InputFormat;
      for (const FileStatus &File : filesWithRows(Format, Dir.Files, Execution.Txn.mounts())) {
        TotalBytes += File.Size;
        HasDistantFiles |= isDistant(File.Path);
      }
    }
    // A sample is the same on any machine, and a distant row group is fetched whole.
    if (!Op.Sample && !HasDistantFiles && TotalBytes >= ParallelBytes)
      Options.ThreadsForFile = llvm::divideCeil(TheRun.Threads, FileCount);
  }

  uint64_t bytesToRead() const override { return TotalBytes; }

  void offerPredicate(const ColumnPredicate &Predicate) override {
    const ScanColumn &C = Op.Columns[Predicate.Column];
    if (C.K == ScanColumn::Stored && !Op.Sample)
      Options.Predicates.push_back({C.Index, Predicate.Op, Predicate.Value});
  }

  void produce(Sink &Target) override {
    if (Op.StopAfter == 0)
      return;
    cutPieces();
    if (Op.Sample && (Op.Sample->K == TableSample::Percent || Op.Sample->K == TableSample::Bytes))
      samplePieces(*Op.Sample);
    bool Counted = Op.Sample && Op.Sample->K == TableSample::Rows;
    uint64_t RowsLeft = Counted ? uint64_t(Op.Sample->Amount) : 0;
    bool StopsSoon = Counted || (Op.StopAfter && size_t(*Op.StopAfter) < ParallelRows);
    unsigned Threads = TotalBytes < ParallelBytes || StopsSoon ? 1 : TheRun.Threads;
    std::unique_ptr<ReadAhead> Ahead = readAhead(StopsSoon);
    auto ReadPieces = [&](size_t First, size_t End) {
      runMorsels(TheRun, Target, End - First, Threads, [&](size_t Offset, Outlet &Out) {
        if (Counted && RowsLeft == 0)
          return;
        const Piece &Next = Pieces[First + Offset];
        if (Ahead)
          Ahead->begin(First + Offset);
        read(Next, *Next.Format->open(Next.Range), Out, Counted ? &RowsLeft : nullptr);
        // The pieces of a Parquet file do not cover it, so each counts for an equal share.
        TheRun.Status.BytesRead += TotalBytes / Pieces.size();
        if (Ahead)
          Ahead->end(First + Offset);
      });
    };
    // One piece with most of the bytes would leave the other threads idle.
    auto Largest = llvm::find_if(Pieces, [&](const Piece &Each) {
      return Each.Range.End - Each.Range.Begin > TotalBytes / 3 * 2;
    });
    std::unique_ptr<SharedRange> Shared = Largest != Pieces.end() && Threads > 1
                                              ? Largest->Format->share(Largest->Range, Threads)
                                              : nullptr;
    if (!Shared)
      return ReadPieces(0, Pieces.size());
    const size_t Index = Largest - Pieces.begin();
    ReadPieces(0, Index);
    if (Ahead)
      Ahead->begin(Index);
    runDealt(
        TheRun, Target, [&](unsigned Thread) { return Shared->deal(Thread); },
        [&](unsigned Thread, Outlet &Out) { read(*Largest, Shared->readerOf(Thread), Out); });
    TheRun.Status.BytesRead += TotalBytes / Pieces.size();
    if (Ahead)
      Ahead->end(Index);
    ReadPieces(Index + 1, Pieces.size());
  }

private:
  struct Piece {
    const Partition *Of;
    const Scan *Format;
    FileRange Range;
  };

  /// Cutting a file may take a look at its footer, which for many distant ones is best done at
  /// once.
  void cutPieces() {
    struct File {
      const Partition *Of;
      const Scan *Format;
      const FileStatus *Status;
      std::vector<FileRange> Ranges;
    };
    std::vector<File> Files;
    for (const ScanDirectory &Dir : Directories) {
      FormatSpec Spec = Txn.files().specOf(*Op.Source, Dir.Of);
      if (Formats.empty() || !sameFormat(Formats.back()->Spec, Spec))
        Formats.push_back(
            Txn.formatOf(*Op.Source, Dir.Of).scan(*Op.Source, std::move(Spec), Options));
      for (const FileStatus &Status : Dir.Files)
        Files.push_back({Dir.Of, Formats.back().get(), &Status});
    }
    TheRun.forEach(Files.size(), HasDistantFiles ? RequestsAtOnce : 1, [&](size_t Index) {
      Files[Index].Ranges = Files[Index].Format->split(*Files[Index].Status);
    });
    for (File &Each : Files)
      for (FileRange &Range : Each.Ranges)
        Pieces.push_back({Each.Of, Each.Format, std::move(Range)});
  }

  /// Null for files on this machine.
  std::unique_ptr<ReadAhead> readAhead(bool StopsSoon) const {
    constexpr uint64_t MostBytesAhead = uint64_t(128) << 20;
    if (!HasDistantFiles)
      return nullptr;
    std::vector<ReadAhead::Piece> Coming;
    for (const Piece &Each : Pieces)
      Coming.push_back({Each.Format, &Each.Range});
    return std::make_unique<ReadAhead>(
        std::move(Coming),
        StopsSoon ? 0 : std::min<uint64_t>(MostBytesAhead, TheRun.Memory.workingSet()));
  }

  /// As Hive does, takes whole pieces until there are enough bytes. A fetch cuts the last.
  void samplePieces(const TableSample &Sample) {
    if (Pieces.empty())
      return;
    double Wanted =
        Sample.K == TableSample::Bytes ? Sample.Amount : double(TotalBytes) * Sample.Amount / 100;
    size_t First = uint64_t(Conf.get(setting::SampleSeednumber)) % Pieces.size(), Count = 0;
    std::rotate(Pieces.begin(), Pieces.begin() + ptrdiff_t(First), Pieces.end());
    do {
      Wanted -= double(Pieces[Count].Range.End - Pieces[Count].Range.Begin);
    } while (++Count < Pieces.size() && Wanted > 0);
    Pieces.resize(Count);
    if (FileRange &Last = Pieces.back().Range; IsFetch && Wanted < 0)
      Last.End = std::max(Last.Begin + 1, Last.End - uint64_t(-Wanted));
  }

  /// The value of a column that is the same throughout a piece; else null.
  VectorPtr constantFor(const ScanColumn &C, const Type *Ty, const Piece &P) const {
    if (C.K == ScanColumn::FileName)
      return Vector::constant<StringRef>(Ty, qualifyLocation(P.Range.Path));
    if (C.K == ScanColumn::RowId && !P.Format->Options.RowId)
      return Vector::constantNull(Ty);
    if (C.K != ScanColumn::PartitionKey && C.K != ScanColumn::PartitionText)
      return nullptr;
    VectorPtr Value = Vector::create(Ty);
    appendParsed(*Value, P.Of->Values[C.Index], Rules);
    Value->makeConstant();
    return Value;
  }

  void read(const Piece &P, Reader &In, Outlet &Out, uint64_t *RowsLeft = nullptr) const {
    Batch Rows, Read;
    std::vector<std::pair<unsigned, unsigned>> FromReader;
    unsigned NumStored = Options.Projection.size(), Stored = 0;
    const unsigned AfterOffsets = NumStored + Options.BlockOffset + Options.RowOffset;
    unsigned Added = 0;
    for (auto [Position, C] : llvm::enumerate(Op.Columns)) {
      Rows.Columns.emplace_back(constantFor(C, Types[Position], P));
      if (C.K == ScanColumn::Stored)
        FromReader.emplace_back(Position, Stored++);
      else if (C.K == ScanColumn::BlockOffset)
        FromReader.emplace_back(Position, NumStored);
      else if (C.K == ScanColumn::RowOffset)
        FromReader.emplace_back(Position, NumStored + Options.BlockOffset);
      else if (C.K == ScanColumn::RowId && P.Format->Options.RowId)
        FromReader.emplace_back(Position, AfterOffsets);
      else if (C.K == ScanColumn::OfFormat)
        FromReader.emplace_back(Position, AfterOffsets + Added++);
    }
    while (In.next(Read)) {
      for (auto [Position, Source] : FromReader)
        Rows.Columns[Position] = std::move(Read.Columns[Source]);
      Rows.Rows = Read.Rows;
      if (RowsLeft && *RowsLeft <= Rows.Rows) {
        Out.pushWhole(Rows.slice(0, std::exchange(*RowsLeft, 0)));
        break;
      }
      if (RowsLeft)
        *RowsLeft -= Rows.Rows;
      if (!Out.pushWhole(Rows))
        break;
      // Letting go lets the reader use its buffers again.
      for (auto [Position, Source] : FromReader)
        Rows.Columns[Position] = {};
    }
  }

  const TableScanOp &Op;
  const Settings &Conf;
  Transaction &Txn;
  const bool IsFetch;
  ScanOptions Options;
  const ScanFiles Directories;
  uint64_t TotalBytes = 0;
  bool HasDistantFiles = false;
  std::vector<std::unique_ptr<Scan>> Formats;
  std::vector<Piece> Pieces;
  Conventions Rules;
};

} // namespace

ScanFiles listFiles(Transaction &Txn, const TableScanOp &Op) {
  ScanFiles Directories;
  auto Add = [&](const Partition *P) {
    std::vector<FileStatus> Files = Txn.files().dataFiles(*Op.Source, P);
    if (!Op.Buckets.empty() && int(Files.size()) == Op.Source->Storage.NumBuckets &&
        Txn.formatOf(*Op.Source, P).holdsPlainFiles(*Op.Source, P)) {
      std::vector<FileStatus> Chosen;
      for (unsigned Bucket : Op.Buckets)
        Chosen.push_back(Files[Bucket]);
      Files = std::move(Chosen);
    }
    Directories.push_back({P, std::move(Files)});
  };
  for (const Partition *P : Op.Partitions)
    Txn.files().listAhead(*Op.Source, P, /*WithFooters=*/false);
  if (!Op.Source->isPartitioned())
    Add(nullptr);
  llvm::for_each(Op.Partitions, Add);
  return Directories;
}

NodePtr makeTableScan(Run &TheRun, ExecContext &Execution, const TableScanOp &Op, ScanFiles Files,
                      TypeList Types, UnparsedCells &Unparsed, bool IsFetch) {
  return std::make_unique<TableScan>(TheRun, Execution, Op, std::move(Files), std::move(Types),
                                     Unparsed, IsFetch);
}

} // namespace hivec::exec
