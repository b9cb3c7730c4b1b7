// Loads the formats whose libraries are too slow to load at every start.
#include "Basic/Error.h"
#include "Storage/FileFormat.h"

#include <dlfcn.h>

namespace hivec {

static FileFormat loadModule(StringRef Name) {
  std::string Program = fs::realPath("/proc/self/exe");
  std::string Path =
      fmt::format("{}/" HIVEC_MODULE_DIR "/{}.so", fs::parentOf(fs::parentOf(Program)), Name);
  void *Module = dlopen(Path.c_str(), RTLD_LAZY | RTLD_LOCAL);
  void *Entry = Module ? dlsym(Module, "hivecFileFormat") : nullptr;
  if (!Entry)
    fail(ErrorMsg::FILE_ERROR, "cannot load the {} module: {}", Name, dlerror());
  return *static_cast<const FileFormat *>(Entry);
}

FileFormat orcFormat() {
  static const FileFormat Format = loadModule("Orc");
  return Format;
}

FileFormat parquetFormat() {
  static const FileFormat Format = loadModule("Parquet");
  return Format;
}

} // namespace hivec
