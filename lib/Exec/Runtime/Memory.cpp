#include "Exec/Runtime/Memory.h"

#include "Exec/Runtime/ControlGroups.h"

#include <algorithm>
#include <unistd.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace hivec::exec {

// A fresh page from the system costs more than the work done in it. So the heap keeps what is
// freed, unless memory is short or the query took much of it.
MemoryBudget::MemoryBudget(size_t Limit) : Limit(Limit) {
#ifdef __GLIBC__
  constexpr int MB = 1 << 20;
  bool IsAmple = Limit / MB >= 4096;
  ::mallopt(M_MMAP_MAX, IsAmple ? 0 : 1 << 16);
  ::mallopt(M_MMAP_THRESHOLD, 4 * MB);
  ::mallopt(M_TRIM_THRESHOLD, (IsAmple ? 1024 : 16) * MB);
  ::mallopt(M_TOP_PAD, (IsAmple ? 64 : 1) * MB);
#endif
}

MemoryBudget::~MemoryBudget() {
#ifdef __GLIBC__
  if (GrewLarge)
    ::malloc_trim(0);
#endif
}

size_t defaultMemoryLimit() {
  static const size_t Limit = [] {
    size_t Bytes = size_t(::sysconf(_SC_PHYS_PAGES)) * size_t(::sysconf(_SC_PAGESIZE));
    return std::min<uint64_t>(Bytes, controlGroupMemoryLimit().value_or(Bytes)) / 5 * 4;
  }();
  return Limit;
}

} // namespace hivec::exec
