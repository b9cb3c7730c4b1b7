#include "Exec/FileOutput.h"

#include "Basic/Settings.h"
#include "Exec/Nodes/Script.h"
#include "Exec/Runtime/Evaluator.h"
#include "Exec/Runtime/Keys.h"
#include "IO/FileSystem.h"
#include "IO/LocalFileSystem.h"
#include "IO/Mounts.h"
#include "IO/Path.h"
#include "Metastore/Catalog.h"
#include "Vector/Compare.h"
#include "Vector/Text.h"
#include "Warehouse/DataFiles.h"
#include "Warehouse/Formats/TableFormat.h"
#include "Warehouse/Home.h"
#include "Warehouse/MetastoreSession.h"
#include "Warehouse/Staging.h"
#include "Warehouse/Transaction.h"

#include <deque>
#include <llvm/ADT/STLExtras.h>

namespace hivec::exec {

static unsigned positionOf(const Table &T, StringRef Name) {
  std::optional<size_t> Position = findColumn(T.Storage.Columns, Name);
  if (!Position)
    fail(ErrorMsg::INVALID_COLUMN,
         "{} is bucketed or sorted by '{}', which is not one of its columns", T.qualifiedName(),
         Name);
  return *Position;
}

/// The partition that a write without dynamic keys goes to, if it exists.
static PartitionPtr staticPartition(ExecContext &Execution, const Destination &To) {
  if (To.K != Destination::ExistingTable || !To.Target->isPartitioned() || To.DynamicKeys != 0)
    return nullptr;
  return Execution.Txn.catalog().getPartition(*To.Target, To.StaticPartition);
}

static FormatSpec formatFor(ExecContext &Execution, const Destination &To,
                            ArrayRef<const Type *> Types) {
  if (To.K == Destination::Directory)
    return formatOf(To.Format, Types, Execution);
  FormatSpec Spec = Execution.Txn.files().specOf(*To.Target);
  if (PartitionPtr Existing = To.Overwrite ? nullptr : staticPartition(Execution, To)) {
    // New files must be like those that the partition has.
    std::vector<Field> Columns = std::move(Spec.Columns);
    Spec = Execution.Txn.files().specOf(*To.Target, Existing.get());
    Spec.Columns = std::move(Columns);
  }
  return Spec;
}

/// Makes the staging directory: beside the one partition that is written, if that is known.
static std::string stageFor(Transaction &Txn, const Destination &To) {
  if (To.K == Destination::Directory)
    return Txn.staging().directoryFor(directoryPath(Txn, To));
  const Table &T = *To.Target;
  if (To.StaticPartition.empty() || To.DynamicKeys != 0)
    return Txn.formatOf(T).stage(T, nullptr);
  PartitionPtr Existing = Txn.catalog().getPartition(T, To.StaticPartition);
  Partition P = Existing ? *Existing : newPartition(T, To.StaticPartition);
  return Txn.formatOf(T, &P).stage(T, &P);
}

std::vector<OrderKey> FileOutput::requiredOrder(const Destination &To) {
  std::vector<OrderKey> Keys;
  if (To.K != Destination::Directory && To.Target)
    for (const auto &[Name, Ascending] : To.Target->Storage.SortColumns)
      Keys.push_back({positionOf(*To.Target, Name), !Ascending, Ascending});
  return Keys;
}

static std::string fileExtension(const Settings &Conf, const Destination &To,
                                 const WriterFactory &Writers) {
  constexpr auto Chosen = setting::OutputFileExtension;
  if (!Conf.isSet(Chosen) || (To.K != Destination::Directory && To.Target->isTransactional()))
    return Writers.extension().str();
  if (Conf.get(Chosen).find_first_of(StringRef("/\0", 2)) != StringRef::npos)
    fail(ErrorMsg::INVALID_SETTING, "{} is '{}', which cannot end a file's name", Chosen,
         Conf.get(Chosen));
  return Conf.get(Chosen).str();
}

bool FileOutput::isSkipped(ExecContext &Execution, const Destination &To) {
  return To.IfNotExists && staticPartition(Execution, To);
}

FileOutput::FileOutput(Run &TheRun, ExecContext &Execution, const Destination &To,
                       const TypeList &Types, bool KeepsOrder)
    : TheRun(TheRun), Execution(Execution), To(To), Types(Types), KeepsOrder(KeepsOrder),
      NumStored(Types.size() - To.DynamicKeys - To.HasKeepColumn),
      Writers(WriterFactory::create(formatFor(Execution, To, Types), Execution.Conf,
                                    &Execution.Txn.mounts())),
      FilesLeft(Execution.Conf.get(setting::ExecMaxCreatedFiles)) {
  if (To.K != Destination::Directory && To.Target->Storage.NumBuckets > 0) {
    for (const std::string &Name : To.Target->Storage.BucketColumns)
      BucketColumns.push_back(positionOf(*To.Target, Name));
    NumBuckets = BucketColumns.empty() ? 0 : To.Target->Storage.NumBuckets;
    UsesMurmurHash = To.Target->hasMurmurBuckets();
  }
  Extension = fileExtension(Execution.Conf, To, *Writers);
  if (To.K == Destination::ExistingTable)
    Skewed = ListBuckets::of(*To.Target);
  FilesEach = NumBuckets ? NumBuckets : To.DynamicKeys ? 1 : TheRun.Threads;
  Staging = stageFor(Execution.Txn, To);
  if (To.DynamicKeys == 0)
    directoryFor(To.StaticPartition);
}

Consumer &FileOutput::open(Lane &TheLane) {
  return TheLane.inOrder(
      TheLane.consume([this, &TheLane](const Batch &Rows) { write(TheLane.Thread, Rows); }),
      &OrderWaived);
}

void FileOutput::write(unsigned Thread, const Batch &Rows) {
  if (IsPostponing)
    postpone(OrderWaived ? Thread : 0, Rows);
  else if (To.DynamicKeys != 0)
    writeDynamic(Rows);
  else
    writeDirectory(Directories.begin()->second, Rows, OrderWaived ? Thread : 0);
  if (!KeepsOrder && (RowsWritten += Rows.Rows) > 2 * ParallelRows)
    OrderWaived = true;
}

/// Threads meet the partitions in much the same order, so one that is busy is left for later.
void FileOutput::writeDynamic(const Batch &Rows) {
  std::deque<std::pair<Directory *, Batch>> Waiting;
  divide(Rows, [&](Directory &Dir, Selection Members) {
    Waiting.emplace_back(
        &Dir, Members.size() == Rows.Rows ? Rows : Rows.select(share(std::move(Members))));
  });
  for (size_t Postponements = Waiting.size(); !Waiting.empty(); Waiting.pop_front()) {
    auto &[Dir, Own] = Waiting.front();
    if (Postponements != 0 && !std::unique_lock(Dir->Files[0].Mutex, std::try_to_lock)) {
      --Postponements;
      Waiting.emplace_back(Dir, std::move(Own));
    } else {
      writeDirectory(*Dir, Own, 0);
    }
  }
  if (HeldBytes > TheRun.Memory.workingSet())
    IsPostponing = true;
}

void FileOutput::postpone(unsigned Thread, const Batch &Rows) {
  std::call_once(StartedPostponing, [&] { Postponed.emplace(TheRun, Types, 0); });
  std::vector<uint64_t> Hashes(Rows.Rows);
  divide(Rows, [&](const Directory &Dir, const Selection &Members) {
    for (uint32_t Row : Members)
      Hashes[Row] = HashDivision::hashIn(Dir.Turn);
  });
  Postponed->add(Thread, Rows, Hashes);
}

void FileOutput::writePostponed() {
  Postponed->seal();
  TheRun.forEach(SpillPartitions::Count, TheRun.Threads, [&](size_t Turn) {
    RowStore &Rows = (*Postponed)[Turn];
    for (size_t Chunk = 0; Chunk < Rows.numChunks(); ++Chunk)
      writeDynamic(Rows.read(Chunk));
    Rows.clear();
    for (Directory &Dir : llvm::make_second_range(Directories))
      for (unsigned Index = 0; Dir.Turn == Turn && Index < Dir.Files.size(); ++Index)
        if (Dir.Files[Index].Out)
          finishFile(Dir, Index);
  });
}

void FileOutput::divide(const Batch &Rows, function_ref<void(Directory &, Selection)> Use) {
  VectorList Keys = columnsAt(Rows, rowRange(NumStored, To.DynamicKeys));
  TypeList KeyTypes = typesOf(Keys);
  KeyBlock Block(KeyTypes);
  Block.encode(Keys, Rows.Rows, KeyBlock::IfNeeded);
  GroupTable Table(KeyTypes);
  Selection Groups;
  Table.find(Block, Groups);
  std::vector<Selection> Members(Table.size());
  for (uint32_t Row = 0; Row < Rows.Rows; ++Row)
    Members[Groups[Row]].push_back(Row);

  std::vector<BatchColumn> Distinct;
  Table.keys().decode(0, Table.size(), Distinct);
  StringRef Default = Execution.Conf.get(setting::ExecDefaultPartitionName);
  Rows.materialize();
  for (size_t Group = 0; Group < Members.size(); ++Group) {
    std::vector<std::string> Values = To.StaticPartition;
    for (const BatchColumn &Key : Distinct) {
      std::string Text = partitionText(*Key.get(), Group, Writers->Spec.Rules);
      Values.push_back(Text.empty() ? Default.str() : Text);
    }
    Use(directoryFor(Values), std::move(Members[Group]));
  }
}

void FileOutput::writeDirectory(Directory &Dir, const Batch &Rows, unsigned Unbucketed) {
  if (!Skewed)
    return writeBuckets(Dir, Rows, 0, Unbucketed);
  Rows.materialize();
  std::vector<Selection> Members = Skewed->split(Rows, Writers->Spec.Rules);
  for (auto [Index, Chosen] : llvm::enumerate(Members))
    if (!Chosen.empty())
      writeBuckets(Dir, Rows.select(share(std::move(Chosen))), Index * FilesEach, Unbucketed);
}

void FileOutput::writeBuckets(Directory &Dir, const Batch &Rows, unsigned First,
                              unsigned Unbucketed) {
  if (NumBuckets == 0)
    return writeFile(Dir, First + Unbucketed, Rows);
  Rows.materialize();
  VectorList Keys = columnsAt(Rows, BucketColumns);
  std::map<unsigned, Selection> Members;
  for (uint32_t Row = 0; Row < Rows.Rows; ++Row) {
    int32_t Hash = UsesMurmurHash ? murmurHashCode(Keys, Row, Writers->Spec.Rules)
                                  : javaHashCode(Keys, Row, Writers->Spec.Rules);
    Members[bucketOf(Hash, NumBuckets)].push_back(Row);
  }
  for (auto &[Bucket, Chosen] : Members)
    writeFile(Dir, First + Bucket, Rows.select(share(std::move(Chosen))));
}

void FileOutput::writeFile(Directory &Dir, unsigned Index, const Batch &Rows) {
  Batch Kept;
  if (To.HasKeepColumn) {
    Selection Chosen = rowRange(0, Rows.Rows);
    llvm::erase_if(Chosen, [&](uint32_t Row) { return !isTrue(*Rows.Columns.back().get(), Row); });
    if (Chosen.empty())
      return;
    Kept = Rows.select(share(std::move(Chosen)));
  }
  std::lock_guard Lock(Dir.Files[Index].Mutex);
  openFile(Dir, Index);
  Writer &Out = *Dir.Files[Index].Out;
  size_t Before = Out.heldBytes();
  Out.write(To.HasKeepColumn ? Kept : Rows);
  HeldBytes += Out.heldBytes() - Before;
}

void FileOutput::checkPartitionCount() const {
  // Hive checks a task's limit before it counts the new partition.
  auto Count = int64_t(Directories.size());
  if (int64_t Limit = Execution.Conf.get(setting::ExecMaxDynamicPartitionsPernode);
      Count - 1 > Limit)
    fail(ErrorMsg::DYNAMIC_PARTITIONS_TOO_MANY_PER_NODE_ERROR,
         "the query writes more dynamic partitions than the {} that "
         "hive.exec.max.dynamic.partitions.pernode allows",
         Limit);
  if (int64_t Limit = Execution.Conf.get(setting::ExecMaxDynamicPartitions); Count > Limit)
    fail(ErrorMsg::GENERIC_ERROR,
         "the query writes more dynamic partitions than the {} that "
         "hive.exec.max.dynamic.partitions allows",
         Limit);
}

FileOutput::Directory &FileOutput::directoryFor(const std::vector<std::string> &Values) {
  std::lock_guard Lock(Mutex);
  auto [Entry, IsNew] = Directories.try_emplace(Values);
  Directory &Dir = Entry->second;
  if (!IsNew)
    return Dir;
  Dir.Files = std::vector<File>(FilesEach * (Skewed ? Skewed->size() : 1));
  Dir.Turn = Directories.size() % SpillPartitions::Count;
  Dir.Path = Staging;
  if (To.DynamicKeys != 0) {
    Dir.Path = path::join(Staging, std::to_string(Directories.size()));
    checkPartitionCount();
    Execution.Txn.mounts().fileAt(Dir.Path).System->createDirectories(Dir.Path);
  }
  return Dir;
}

void FileOutput::openFile(Directory &Dir, unsigned Index) {
  if (Dir.Files[Index].Out)
    return;
  if (--FilesLeft < 0)
    fail(ErrorMsg::GENERIC_ERROR,
         "the query writes more files than the {} that hive.exec.max.created.files allows",
         Execution.Conf.get(setting::ExecMaxCreatedFiles));
  FileRef Parent = Execution.Txn.mounts().fileAt(Dir.Path);
  if (Skewed) {
    Parent = Parent.child(Skewed->directory(Index / FilesEach));
    Parent.System->createDirectories(Parent.Path);
  }
  Dir.Files[Index].Out =
      Writers->open(Parent.child(fmt::format("{:06}_0{}", Index % FilesEach, Extension)));
}

void FileOutput::finishFile(Directory &Dir, unsigned Index) {
  File &F = Dir.Files[Index];
  if (std::exchange(F.IsFinished, true))
    return;
  openFile(Dir, Index);
  WrittenFile Written = std::exchange(F.Out, nullptr)->finish();
  constexpr uint64_t BytesWorthHeadStart = 1 << 20;
  if (Written.Bytes >= BytesWorthHeadStart && !isRemote(Written.Path) &&
      Execution.Txn.session().home().outlivesRun(Written.Path))
    localDisk().startSync(Written.Path);
  std::lock_guard Lock(Mutex);
  Dir.Rows += Written.Rows;
  Dir.RawDataSize += Written.RawDataSize;
}

void FileOutput::finish() {
  if (Postponed)
    writePostponed();
  if (Directories.empty() && Execution.Conf.get(setting::ErrorOnEmptyPartition))
    fail(ErrorMsg::GENERIC_ERROR,
         "the query writes no partition, which hive.error.on.empty.partition forbids");
  std::vector<std::pair<Directory *, unsigned>> All;
  for (Directory &Dir : llvm::make_second_range(Directories))
    for (unsigned Index = 0; Index < Dir.Files.size(); ++Index)
      if (Dir.Files[Index].Out || Index < std::max(NumBuckets, 1u)) // Hive leaves empty files too.
        All.emplace_back(&Dir, Index);
  TheRun.forEach(All.size(), TheRun.threadsFor(RowsWritten),
                 [&](size_t I) { finishFile(*All[I].first, All[I].second); });
}

StagedOutput FileOutput::staged() const {
  StagedOutput Output{&To};
  for (const auto &[Values, Dir] : Directories) {
    Output.Directories.push_back({Values, Dir.Path, Dir.Rows, Dir.RawDataSize});
    Output.Rows += Dir.Rows;
  }
  return Output;
}

} // namespace hivec::exec
