#include "Exec/SpillDirectory.h"

#include "Basic/Settings.h"
#include "Metastore/Home.h"
#include "Metastore/Transaction.h"
#include "Storage/Mounts.h"

#include <llvm/ADT/SmallString.h>
#include <llvm/Support/Path.h>

namespace hivec::exec {

std::string spillDirectory(const Settings &Conf, const Transaction &Txn) {
  llvm::SmallString<64> Wanted = Conf.getString("hive.exec.local.scratchdir");
  if (Wanted.empty())
    llvm::sys::path::system_temp_directory(/*ErasedOnReboot=*/true, Wanted);
  if (!Txn.mounts().isSandbox())
    return Wanted.str().str();
  // The path is a local one, to which the session's mounts do not apply.
  Mounts Sandbox;
  Sandbox.enableSandbox(Txn.session().home().directory());
  std::string Directory = Sandbox.resolve(Wanted, Mounts::Read);
  Txn.mounts().checkWritable(Directory);
  return Directory;
}

} // namespace hivec::exec
