#include "Basic/LazyLibrary.h"

#include "Basic/Error.h"

#include <dlfcn.h>

namespace hivec {

void *findLazySymbol(const char *Library, const char *Name) {
  void *Handle = dlopen(Library, RTLD_LAZY | RTLD_LOCAL);
  void *Address = Handle ? dlsym(Handle, Name) : nullptr;
  if (!Address)
    fail(ErrorMsg::FILE_ERROR, "cannot load {}: {}", Library, dlerror());
  return Address;
}

} // namespace hivec
