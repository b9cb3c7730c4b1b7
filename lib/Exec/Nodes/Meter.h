// Counts an operator's rows and time, for EXPLAIN ANALYZE.
#pragma once

#include "Exec/Nodes/Node.h"

namespace hivec::exec {

struct Account {
  std::atomic<uint64_t> Rows = 0, Nanos = 0;
  size_t Parts = 0; ///< The buckets or key ranges that it worked through, if any.
};

/// Stands between two operators. Each thread's time up to a batch is charged to Producer, and the
/// time that the batch then takes, as far as the next meter, to Consumer.
NodePtr makeMeter(Run &TheRun, Node &Input, Account &Producer, Account &Consumer, bool CountsRows);

} // namespace hivec::exec
