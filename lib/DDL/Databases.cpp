// CREATE, ALTER, DROP and USE of a database.

#include "DDL/Definitions.h"
#include "DDL/Tasks.h"
#include "Metastore/Catalog.h"
#include "Warehouse/CatalogEditor.h"
#include "Warehouse/Transaction.h"

namespace hivec::ddl {

void run(TaskContext &E, const CreateDatabaseDesc &Desc) {
  if (!Desc.IfNotExists || !E.Txn.catalog().getDatabase(Desc.New.Name))
    createDatabase(E.Txn, Desc.New);
}

void run(TaskContext &E, const AlterDatabaseDesc &Desc) { E.Txn.editor().alterDatabase(Desc.New); }

void run(TaskContext &E, const DropDatabaseDesc &Desc) {
  dropDatabase(E.Txn, *E.Txn.catalog().getDatabase(Desc.Name), Desc.Cascade);
}

void run(TaskContext &E, const UseDatabaseDesc &Desc) { E.Session.Database = Desc.Name; }

} // namespace hivec::ddl
