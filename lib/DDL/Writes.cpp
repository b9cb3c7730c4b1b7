#include "DDL/Writes.h"

#include "Basic/Settings.h"
#include "DDL/ColumnStatistics.h"
#include "DDL/Definitions.h"
#include "DDL/Records.h"
#include "Exec/ListBucketing.h"
#include "IO/Path.h"
#include "Metastore/Catalog.h"
#include "Warehouse/CatalogEditor.h"
#include "Warehouse/DataFiles.h"
#include "Warehouse/FileChanges.h"
#include "Warehouse/Formats/TableFormat.h"
#include "Warehouse/Formats/TableWrite.h"
#include "Warehouse/Places.h"
#include "Warehouse/Transaction.h"

namespace hivec::ddl {

PartitionPtr preparePartition(Transaction &Txn, const Table &Owner, ArrayRef<std::string> Values,
                              WriteMode Mode) {
  PartitionPtr Old = Txn.catalog().getPartition(Owner, Values);
  if (!Old)
    return addPartition(Txn, Owner, newPartition(Owner, Values));
  Partition New = *Old;
  if (Mode == WriteMode::Overwrite) {
    New.Storage = newPartition(Owner, Values).Storage;
    New.Storage.Location = Old->Storage.Location;
    New.Storage.Columns = Old->Storage.Columns;
  } else {
    // The new files are laid out as the table says, so the old layout no longer holds.
    New.Storage.NumBuckets = Owner.Storage.NumBuckets;
    New.Storage.BucketColumns = Owner.Storage.BucketColumns;
    New.Storage.SortColumns = Owner.Storage.SortColumns;
  }
  return New == *Old ? Old : Txn.editor().alterPartition(Owner, std::move(New));
}

static WriteMode modeOf(const Destination &To) {
  return To.Overwrite ? WriteMode::Overwrite : WriteMode::Append;
}

static PartitionPtr receivingPartition(Transaction &Txn, const Destination &To,
                                       ArrayRef<std::string> Values) {
  const Table &T = *To.Target;
  PartitionPtr P = preparePartition(Txn, T, Values, modeOf(To));
  // The files of dynamic partitions were written before it was known which those are.
  if (To.DynamicKeys != 0 && (P->Storage.InputFormat != T.Storage.InputFormat ||
                              P->Storage.SerDe.Library != T.Storage.SerDe.Library))
    fail(ErrorMsg::GENERIC_ERROR,
         "cannot add rows to partition {} of {}, which has another format than the table",
         partitionName(T.PartitionKeys, Values), T.qualifiedName());
  return P;
}

/// Records which skewed values have a directory in T, or in its partition with these values.
static void recordSkewedLocations(Transaction &Txn, const ListBuckets &Skewed, const Table &T,
                                  ArrayRef<std::string> PartitionValues) {
  editRecord(Txn, T, PartitionValues, [&](Record Edited) {
    Edited.Storage.Skew.Locations.clear();
    for (const auto &[Values, Index] : Skewed.indices())
      if (std::string Place = path::join(Edited.Storage.Location, Skewed.directory(Index));
          Txn.files().exists(Txn.places().pathOf(Place)))
        Edited.Storage.Skew.Locations[Values] = std::move(Place);
  });
}

void publish(TaskContext &Task, const StagedOutput &Output) {
  Transaction &Txn = Task.Txn;
  const Destination &To = *Output.To;
  if (To.K == Destination::Directory)
    return Txn.changes().publish(directoryPath(Txn, To), Output.Directories.front().Path,
                                 WriteMode::Overwrite);
  const Table &T = *To.Target;
  const bool IsNew = To.K == Destination::NewTable;
  if (Output.Write && !IsNew)
    return Output.Write->publish();
  std::optional<ListBuckets> Skewed = IsNew ? std::nullopt : ListBuckets::of(T);
  for (const StagedOutput::Directory &Staged : Output.Directories) {
    Task.Status.checkCancelled();
    ArrayRef<std::string> Values = Staged.PartitionValues;
    // A new table is recorded after its files are in place, and then finds its partitions.
    PartitionPtr P = Values.empty() ? nullptr
                     : IsNew        ? std::make_shared<Partition>(newPartition(T, Values))
                                    : receivingPartition(Txn, To, Values);
    Txn.formatOf(T, P.get())
        .publish(T, P.get(), Staged.Path, IsNew ? WriteMode::Append : modeOf(To));
    if (Skewed)
      recordSkewedLocations(Txn, *Skewed, T, Values);
  }
}

void publishDry(Transaction &Txn, const Destination &To) {
  if (!To.StaticPartition.empty() && To.DynamicKeys == 0)
    receivingPartition(Txn, To, To.StaticPartition);
}

void recordWrite(TaskContext &Task, const StagedOutput &Output) {
  const Destination &To = *Output.To;
  if (Output.Write && To.K == Destination::NewTable)
    Output.Write->publish();
  if (Output.Write && Task.Conf.get(setting::StatsColumnAutogather) &&
      Task.Conf.get(setting::StatsAutogather))
    deferColumns(Task, *Task.Txn.catalog().findAgain(*To.Target), {}, To.Target->Storage.Columns);
  if (To.K != Destination::Directory)
    for (const StagedOutput::Directory &Staged : Output.Directories)
      recordWrite(Task, *To.Target, Staged.PartitionValues, {Staged.Rows, Staged.RawDataSize},
                  modeOf(To), Staged.Columns);
}

void recordWrite(TaskContext &Task, const Table &Target, ArrayRef<std::string> PartitionValues,
                 RowCounts Written, WriteMode Mode, const MeasuredColumns &Measured) {
  TablePtr T = Task.Txn.catalog().findAgain(Target);
  PartitionPtr P = Task.Txn.catalog().getPartition(*T, PartitionValues);
  const Parameters &Before = P ? P->Params : T->Params;
  addToStatistics(Task.Txn, *T, PartitionValues, Written, Mode == WriteMode::Overwrite);
  if (!Task.Conf.get(setting::StatsColumnAutogather))
    return;
  std::vector<Column> Columns = T->Storage.Columns;
  if (P)
    std::erase_if(Columns,
                  [&](const Column &C) { return !findColumn(P->Storage.Columns, C.Name); });
  // A new table's SerDe may have other types than the rows that were measured.
  if (!llvm::equal(Target.Storage.Columns, T->Storage.Columns,
                   [](const Column &Left, const Column &Right) { return Left.Ty == Right.Ty; }))
    return;
  bool HasNoOtherRows = Mode == WriteMode::Overwrite || isKnownEmpty(Before);
  if (HasNoOtherRows && !Measured.empty())
    return storeColumns(Task.Txn, *T, PartitionValues, Columns, Measured);
  if (Task.Conf.isSet(setting::StatsColumnAutogather))
    return analyzeColumns(Task, *T, PartitionValues, Columns);
  // Hive merges the new rows' statistics into the old ones, which have to be accurate.
  if (!HasNoOtherRows)
    Columns = accurateColumns(Before, Columns);
  if (Task.Conf.get(setting::StatsAutogather))
    deferColumns(Task, *T, PartitionValues, Columns, Measured);
}

} // namespace hivec::ddl
