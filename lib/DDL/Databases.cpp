// CREATE, ALTER, DROP and USE of a database.

#include "DDL/Definitions.h"
#include "DDL/Tasks.h"
#include "Metastore/Catalog.h"
#include "Warehouse/CatalogEditor.h"
#include "Warehouse/Transaction.h"

namespace hivec::ddl {

void run(TaskContext &Task, const CreateDatabaseDesc &Desc) {
  if (!Desc.IfNotExists || !Task.Txn.catalog().getDatabase(Desc.New.Name))
    createDatabase(Task.Txn, Desc.New);
}

void run(TaskContext &Task, const AlterDatabaseDesc &Desc) {
  Task.Txn.editor().alterDatabase(Desc.New);
}

void run(TaskContext &Task, const DropDatabaseDesc &Desc) {
  dropDatabase(Task.Txn, *Task.Txn.catalog().getDatabase(Desc.Name), Desc.Cascade);
}

void run(TaskContext &Task, const UseDatabaseDesc &Desc) { Task.Session.Database = Desc.Name; }

} // namespace hivec::ddl
