#include "Exec/SpillDirectory.h"

#include "Basic/Settings.h"
#include "IO/Mounts.h"
#include "Warehouse/Home.h"

#include <llvm/ADT/SmallString.h>
#include <llvm/Support/Path.h>

namespace hivec::exec {

std::string spillDirectory(const Settings &Conf, const Mounts &Places, Home &TheHome) {
  llvm::SmallString<64> Wanted = Conf.get(setting::ExecLocalScratchdir);
  if (Wanted.empty())
    llvm::sys::path::system_temp_directory(/*ErasedOnReboot=*/true, Wanted);
  if (!Places.isSandbox())
    return Wanted.str().str();
  // The path is a local one, to which the session's mounts do not apply.
  Mounts Sandbox;
  Sandbox.enableSandbox(TheHome.directory());
  std::string Directory = Sandbox.resolve(Wanted, Mounts::Read);
  Places.checkWritable(Directory);
  if (TheHome.isThrowaway())
    TheHome.create(); // Only then does it take the directory along when it goes.
  return Directory;
}

} // namespace hivec::exec
