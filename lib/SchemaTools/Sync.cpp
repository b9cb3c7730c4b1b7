#include "SchemaTools/Sync.h"

#include "Basic/Error.h"
#include "Warehouse/Transaction.h"

#include <llvm/ADT/STLExtras.h>

namespace hivec {

static TablePtr copyTable(Transaction &Txn, SchemaSource &Source, const Table &T) {
  if (!Txn.getDatabase(T.Database))
    Txn.createDatabase(Source.portable(*Source.getListedDatabase(T.Database)));
  for (const TableIndex &Index : T.Indexes)
    if (TablePtr Rows = Source.getTable(T.Database, Index.IndexTable))
      if (Rows->Indexes.empty() && !Txn.getTable(Rows->Database, Rows->Name))
        copyTable(Txn, Source, *Rows);
  Table Copy = Source.portable(T);
  Copy.Params["transient_lastDdlTime"] = std::to_string(currentSeconds());
  return Txn.createTable(std::move(Copy));
}

static size_t copyPartitions(Transaction &Txn, const Table &To, SchemaSource &Source,
                             const Table &From, const PartitionWindow &Window) {
  std::vector<std::string> Names = Window.select(Source.listPartitionNames(From));
  std::erase_if(Names, [&](StringRef Name) { return Txn.getPartitionByName(To, Name) != nullptr; });
  for (const PartitionPtr &P : Source.getPartitions(From, Names))
    Txn.addPartition(To, SchemaSource::portable(From, *P));
  return Names.size();
}

std::string syncTables(Transaction &Txn, SchemaSource &Source, ArrayRef<TablePtr> Tables,
                       const PartitionWindow &Window) {
  std::vector<LockRequest> Locks;
  for (const TablePtr &T : Tables)
    Locks.push_back({T->Database, T->Name, "", LockMode::Exclusive});
  Txn.lock(Locks);

  std::string Report;
  for (const TablePtr &T : inCreationOrder(Tables)) {
    TablePtr Own = Txn.getTable(T->Database, T->Name);
    if (Own && (Own->allColumns() != T->allColumns() || Own->PartitionKeys != T->PartitionKeys))
      throw Error(ErrorMsg::TABLE_ALREADY_EXISTS, {},
                  fmt::format("{} already exists, with other columns", T->qualifiedName()))
          .note("'hivesql diff' prints the statements that change it");
    Report += (Own ? "kept " : "created ") + T->qualifiedName();
    if (!Own)
      Own = copyTable(Txn, Source, *T);
    if (size_t Count = copyPartitions(Txn, *Own, Source, *T, Window))
      Report += fmt::format(", added {} partition{}", Count, Count == 1 ? "" : "s");
    Report += '\n';
  }
  return Report;
}

} // namespace hivec
