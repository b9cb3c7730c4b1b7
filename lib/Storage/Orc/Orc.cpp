#include "Storage/Orc/Orc.h"

#include "IO/LocalFileSystem.h"
#include "IO/Path.h"

#include <orc/MemoryPool.hh>

#include <cstdlib>
#include <dlfcn.h>
#include <mutex>

const hivec::FileFormat hivecFileFormat{hivec::makeOrcScan, hivec::makeOrcWriters};

void hivec::findOrcTimeZones() {
  static std::once_flag Once;
  std::call_once(Once, [] {
    Dl_info Library{};
    if (!dladdr(reinterpret_cast<void *>(&orc::getDefaultPool), &Library))
      return;
    std::string Zones = path::join(path::parentOf(Library.dli_fname), "../share/zoneinfo");
    if (localDisk().isDirectory(Zones))
      setenv("TZDIR", Zones.c_str(), /*replace=*/0);
  });
}
