#include "Project/FindFiles.h"

#include "Driver/Session.h"
#include "IO/LocalFileSystem.h"
#include "IO/Path.h"
#include "Jobs/SourceTree.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/FileSystem.h>

namespace hivec {

static void findUnder(const std::string &Directory, ArrayRef<StringRef> Extensions,
                      std::vector<std::string> &Found) {
  std::vector<FileStatus> Entries = localDisk().list(Directory);
  // So that the migration V2 comes before V10.
  llvm::sort(Entries, [](const FileStatus &One, const FileStatus &Other) {
    return StringRef(One.Path).compare_numeric(Other.Path) < 0;
  });
  for (const FileStatus &Entry : Entries) {
    StringRef Name = path::baseName(Entry.Path);
    if (Name.starts_with("."))
      continue;
    if (!Entry.IsDirectory) {
      if (llvm::any_of(Extensions,
                       [&](StringRef Each) { return Name.ends_with_insensitive(Each); }))
        Found.push_back(Entry.Path);
    } else if (!llvm::sys::fs::is_symlink_file(Entry.Path)) {
      findUnder(Entry.Path, Extensions, Found);
    }
  }
}

std::vector<std::string> findFiles(ArrayRef<std::string> Paths, ArrayRef<StringRef> Extensions) {
  std::vector<std::string> Found;
  for (const std::string &Path : Paths)
    if (localDisk().isDirectory(Path))
      findUnder(Path, Extensions, Found);
    else
      Found.push_back(Path);
  for (std::string &Path : Found)
    if (Path.starts_with("./"))
      Path.erase(0, 2);
  return Found;
}

std::vector<Script> readScripts(ArrayRef<std::string> Paths) {
  std::vector<Script> Scripts;
  for (const std::string &Path : findFiles(Paths, scriptExtensions()))
    Scripts.push_back(readScript(Path));
  return Scripts;
}

} // namespace hivec
