#include "Exec/Runtime/Run.h"

#include "Basic/Settings.h"
#include "Exec/Executor.h"
#include "Exec/Runtime/Helpers.h"

#include <llvm/Support/Threading.h>

namespace hivec::exec {

static size_t positiveOr(const Settings &Conf, Setting<int64_t> Name,
                         function_ref<size_t()> Default) {
  int64_t Value = Conf.get(Name);
  return Value > 0 ? size_t(Value) : Default();
}

constexpr size_t MaxThreads = 1024, MaxBatchRows = 1 << 20;

Run::Run(const Settings &Conf, Progress &Status, std::string SpillDirectory)
    : Status(Status),
      Threads(
          std::min(MaxThreads,
                   positiveOr(Conf, setting::HivecThreads,
                              [] { return llvm::hardware_concurrency().compute_thread_count(); }))),
      BatchRows(
          std::min(MaxBatchRows, positiveOr(Conf, setting::HivecBatchRows, [] { return 4096; }))),
      Memory(positiveOr(Conf, setting::HivecMemoryLimit, [] { return defaultMemoryLimit(); })),
      Spill(std::move(SpillDirectory)) {}

void Run::checkCancelled() const { Status.checkCancelled(); }

void Run::forEach(size_t Count, unsigned MaxThreads, function_ref<void(size_t)> Task) const {
  std::atomic<size_t> Next = 0;
  auto Work = [&](unsigned) {
    for (size_t Index = Next++; Index < Count; Index = Next++) {
      checkCancelled();
      Task(Index);
    }
  };
  runOnThreads(std::min<size_t>(Count, MaxThreads), Work, [&] { Next = Count; });
}

} // namespace hivec::exec
