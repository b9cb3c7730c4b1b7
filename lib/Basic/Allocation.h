// Makes a lack of memory inside LLVM an exception, as it is everywhere else.
#pragma once

namespace hivec {

/// From now on, where LLVM would end the process because it cannot grow a container or start a
/// thread, it throws std::bad_alloc.
void throwOnFailedAllocations();

} // namespace hivec
