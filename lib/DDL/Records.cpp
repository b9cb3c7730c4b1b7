#include "DDL/Records.h"

#include "Metastore/Catalog.h"
#include "Warehouse/CatalogEditor.h"
#include "Warehouse/Transaction.h"

namespace hivec::ddl {

void editRecord(Transaction &Txn, const Table &T, ArrayRef<std::string> PartitionValues,
                function_ref<void(Record)> Edit) {
  TablePtr Current = Txn.catalog().findAgain(T);
  if (PartitionValues.empty()) {
    Table New = *Current;
    Edit({New.Storage, New.Params, New.ColumnStats});
    Txn.editor().alterTable(std::move(New));
    return;
  }
  Partition New = *Txn.catalog().getPartition(*Current, PartitionValues);
  Edit({New.Storage, New.Params, New.ColumnStats});
  Txn.editor().alterPartition(*Current, std::move(New));
}

void stampTime(Parameters &Params) {
  Params["transient_lastDdlTime"] = std::to_string(currentSeconds());
}

void stampChange(Parameters &Params, StringRef User) {
  stampTime(Params);
  Params["last_modified_by"] = User;
  Params["last_modified_time"] = std::to_string(currentSeconds());
}

} // namespace hivec::ddl
