#include "DDL/DDLTask.h"

#include "DDL/Tasks.h"
#include "Warehouse/Transaction.h"

namespace hivec {

void runDDL(TaskContext &Task, const DDLDesc &Desc) {
  // A statement that gives rows changes nothing that a check of later statements needs.
  if (Task.Txn.isDryRun() && !Desc.Results.empty())
    return;
  switch (Desc.K) {
#define HIVEC_DDL(Name)                                                                            \
  case DDLKind::Name:                                                                              \
    return ddl::run(Task, cast<Name##Desc>(Desc));
#include "Sema/DDL/Descriptors.def"
  }
}

} // namespace hivec
