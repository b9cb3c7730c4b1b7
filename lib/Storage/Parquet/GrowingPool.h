// Memory for buffers that grow, as those do in which a row group's pages wait.
#pragma once

#include <arrow/memory_pool.h>

namespace hivec::pq {

/// Arrow's own pools grow a buffer by copying it to a new one, and so touch twice the memory. This
/// one has the kernel move the pages of large buffers.
arrow::MemoryPool *growingPool();

} // namespace hivec::pq
