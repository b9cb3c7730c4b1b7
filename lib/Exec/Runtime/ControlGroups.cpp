#include "Exec/Runtime/ControlGroups.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Path.h>

#include <fstream>

namespace hivec::exec {

std::optional<uint64_t> controlGroupMemoryLimit(StringRef Root) {
  std::optional<uint64_t> Least;
  // The walk ends at the mount's root, which in a container is often the process's own group,
  // whatever /proc calls it. A file that says "max" sets no limit.
  auto ReadUpFrom = [&](StringRef Mount, StringRef Group, StringRef File) {
    for (; !Group.empty(); Group = llvm::sys::path::parent_path(Group))
      if (uint64_t Allowed = 0; std::ifstream((Root + Mount + Group + "/" + File).str()) >> Allowed)
        Least = std::min(Least.value_or(Allowed), Allowed);
  };

  StringRef Version1 = "/", Version2 = "/";
  std::string Memberships;
  std::getline(std::ifstream((Root + "/proc/self/cgroup").str()), Memberships, '\0');
  for (StringRef Line : llvm::split(Memberships, '\n')) {
    auto [Controllers, Group] = Line.split(':').second.split(':');
    if (Line.starts_with("0::"))
      Version2 = Group;
    else if (llvm::is_contained(llvm::split(Controllers, ','), "memory"))
      Version1 = Group;
  }
  ReadUpFrom("/sys/fs/cgroup/memory", Version1, "memory.limit_in_bytes");
  ReadUpFrom("/sys/fs/cgroup", Version2, "memory.max");
  return Least;
}

} // namespace hivec::exec
