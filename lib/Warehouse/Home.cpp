#include "Warehouse/Home.h"

#include "IO/LocalFileSystem.h"
#include "IO/Path.h"
#include "Metastore/Yaml/IdSequences.h"
#include "Warehouse/Locks/LockFile.h"
#include "Warehouse/ThrowawayHomes.h"

#include <cstdlib>

namespace hivec {

std::shared_ptr<Home> Home::open(StringRef Directory) {
  return std::make_shared<Home>(localDisk().realPath(Directory), /*Throwaway=*/false);
}

std::shared_ptr<Home> Home::throwaway() {
  return std::make_shared<Home>(newThrowawayDirectory(), /*Throwaway=*/true);
}

std::string Home::defaultDirectory(StringRef Folder) {
  const char *Named = std::getenv("HIVEC_HOME");
  return Named && *Named ? Named : Folder.empty() ? ".hivec" : path::join(Folder, ".hivec");
}

Home::Home(std::string Directory, bool Throwaway)
    : Directory(std::move(Directory)), Throwaway(Throwaway),
      Sequences(std::make_unique<IdSequences>(path::join(metastoreDirectory(), "catalog.yaml"),
                                              !Throwaway)) {}

Home::~Home() = default;

bool Home::outlivesRun(StringRef Path) const {
  return !Throwaway || !path::isWithin(Path, Directory);
}

std::string Home::toPortablePath(StringRef Path) const {
  if (Path == Directory)
    return ".";
  return path::isWithin(Path, Directory) ? Path.drop_front(Directory.size()).ltrim('/').str()
                                         : Path.str();
}

std::string Home::fromPortablePath(StringRef Path) const {
  return Path.starts_with("/") ? Path.str() : path::absolute(path::join(Directory, Path));
}

void Home::create() {
  if (localDisk().exists(path::join(runDirectory(), "lock")))
    return;
  Sequences->checkVersion();
  std::lock_guard Lock(CreationMutex);
  if (Throwaway && !Claim)
    Claim = std::make_unique<ThrowawayClaim>(Directory);
  std::string Topmost = localDisk().createDirectories(runDirectory());
  localDisk().createDirectories(warehouseDirectory());
  localDisk().writeFile(path::join(runDirectory(), ".gitignore"), "*\n");
  if (!Throwaway) {
    std::string Path = metastoreDirectory();
    localDisk().sync(Path);
    do
      localDisk().sync(Path = path::parentOf(Path).str());
    while (!Topmost.empty() && path::isWithin(Path, Topmost));
  }
  LockFile Created(*this, LockFile::Create);
}

} // namespace hivec
