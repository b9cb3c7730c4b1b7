// LOCK and UNLOCK.

#include "Basic/Error.h"
#include "DDL/Tasks.h"
#include "Warehouse/MetastoreSession.h"
#include "Warehouse/Transaction.h"

namespace hivec::ddl {

void run(TaskContext &Task, const LockDesc &Desc) {
  if (Task.Txn.isDryRun())
    return;
  if (!Desc.Unlock)
    Task.Txn.session().lock(Desc.Object);
  else if (!Task.Txn.session().unlock(Desc.Object))
    fail(ErrorMsg::GENERIC_ERROR, "this session has not locked {}", Desc.Object.name());
}

} // namespace hivec::ddl
