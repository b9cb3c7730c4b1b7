#include "Basic/Allocation.h"

#include "Basic/LLVM.h"

#include <llvm/Support/ErrorHandling.h>
#include <llvm/Support/raw_ostream.h>

#include <mutex>
#include <new>

namespace hivec {

static void onFailedAllocation(void *, const char *, bool) { throw std::bad_alloc(); }

static void onFatalError(void *, const char *Text, bool) {
  StringRef Reason = Text;
  if (Reason.starts_with("SmallVector") || Reason.starts_with("pthread_create"))
    throw std::bad_alloc();
  llvm::errs() << "hivec: error: " << Reason << '\n';
}

void throwOnFailedAllocations() {
  static std::once_flag Installed;
  std::call_once(Installed, [] {
    llvm::install_bad_alloc_error_handler(onFailedAllocation);
    llvm::install_fatal_error_handler(onFatalError);
  });
}

} // namespace hivec
