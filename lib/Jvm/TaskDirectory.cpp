#include "Jvm/TaskDirectory.h"

#include "IO/FileError.h"
#include "IO/Local/SystemCalls.h"
#include "IO/LocalFileSystem.h"
#include "IO/Path.h"

#include <llvm/ADT/ScopeExit.h>
#include <llvm/Support/FileSystem.h>

#include <sched.h>

namespace hivec::jvm {

TaskDirectory::TaskDirectory(std::vector<std::string> Given)
    : Files(std::move(Given)), Path(localDisk().createScratchDirectory("hivec-files-")) {
  for (const std::string &File : Files) {
    std::string Link = path::join(Path, path::baseName(File));
    if (std::error_code Problem = llvm::sys::fs::create_link(File, Link);
        Problem && Problem != std::errc::file_exists)
      failOn("link", Link, Problem.value());
  }
}

TaskDirectory::~TaskDirectory() {
  for (const std::string &File : Files)
    unlink(path::join(Path, path::baseName(File)).c_str());
  std::ignore = llvm::sys::fs::remove_directories(Path); // With what a class has left there.
}

void TaskDirectory::runIn(function_ref<void()> Action) const {
  // Each time, since threads that this one has started meanwhile share its directory.
  if (unshare(CLONE_FS) != 0)
    return Action();
  local::Descriptor Before("open", ".", O_PATH | O_DIRECTORY);
  if (chdir(Path.c_str()) != 0)
    failOn("enter", Path, errno);
  // And again, since those that the class has started are to stay.
  llvm::scope_exit Return([&] {
    unshare(CLONE_FS);
    std::ignore = fchdir(Before.number());
  });
  Action();
}

} // namespace hivec::jvm
