// CREATE, REBUILD and DROP of an index, which is a record in its table and a table of its own.
#include "DDL/Definitions.h"
#include "DDL/Records.h"
#include "DDL/TableQuery.h"
#include "DDL/Tasks.h"
#include "DDL/Writes.h"
#include "Metastore/Catalog.h"
#include "Warehouse/CatalogEditor.h"
#include "Warehouse/Transaction.h"

#include <llvm/ADT/STLExtras.h>

namespace hivec::ddl {

void run(TaskContext &Task, const CreateIndexDesc &Desc) {
  createTable(Task.Txn, Desc.IndexTable);
  Table Indexed = *Desc.Target;
  Indexed.Indexes.emplace_back(Desc.Index).CreateTime = currentSeconds();
  Task.Txn.editor().alterTable(std::move(Indexed));
}

void run(TaskContext &Task, const DropIndexDesc &Desc) {
  dropIndexTable(Task.Txn, *Desc.Target, Desc.Index);
  Table Indexed = *Desc.Target;
  std::erase(Indexed.Indexes, Desc.Index);
  Task.Txn.editor().alterTable(std::move(Indexed));
}

/// A compact index has a row for each value of its keys in each file, with the offsets of the
/// blocks that hold that value.
static Relation *compactIndexRows(TableQuery &Query, const TableIndex &Index, const Table &Holder) {
  RelationBuilder &Build = Query.relations();
  Aggregation Groups;
  for (const std::string &Name : Index.Columns)
    Groups.Keys.push_back(Build.bind(Query.column(Name)));
  Groups.Keys.push_back(Build.bind(Query.fileName()));
  Groups.Calls.push_back(Build.aggregateCall("collect_set", Query.blockOffset()));
  Relation *Entries = Build.aggregate(Query.rows(), std::move(Groups));

  ArrayRef<Column> Stored = Holder.Storage.Columns;
  std::vector<const Expr *> Values = Build.columns(Entries->Outputs);
  if (Values.size() != Stored.size() || Values.back()->Ty != Stored.back().Ty)
    fail(ErrorMsg::TARGET_TABLE_COLUMN_MISMATCH, "{} no longer has the columns of the index {}",
         Holder.qualifiedName(), Index.Name);
  for (auto [Value, Wanted] : llvm::zip(Values, Stored))
    Value = Query.expressions().implicitCast(Value, Wanted.Ty);
  return Build.project(Entries, Values);
}

void run(TaskContext &Task, const RebuildIndexDesc &Desc) {
  if (Task.Txn.isDryRun())
    return;
  const Table &Indexed = *Desc.Target;
  TablePtr Holder = Task.Txn.catalog().getTable(Indexed.Database, Desc.Index.IndexTable);
  for (const PartitionPtr &P : Desc.Partitions) {
    TableQuery Query(Task, Indexed, valuesOf(P));
    Destination To{.K = Destination::ExistingTable,
                   .Query = compactIndexRows(Query, Desc.Index, *Holder),
                   .Target = Holder.get(),
                   .StaticPartition = valuesOf(P),
                   .Overwrite = true};
    for (const StagedOutput &Output : Query.run(std::move(To), Task.Results)) {
      publish(Task, Output);
      recordWrite(Task, Output);
    }
  }
}

} // namespace hivec::ddl
