#include "Exec/Runtime/Run.h"

#include "Basic/Limits.h"
#include "Basic/Settings.h"
#include "Exec/Executor.h"
#include "Exec/Runtime/ControlGroups.h"
#include "IO/FileError.h"
#include "IO/LocalFileSystem.h"
#include "IO/Path.h"

#include <llvm/Support/Threading.h>
#include <llvm/Support/thread.h>

#include <fcntl.h>
#include <unistd.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace hivec::exec {

SpillFile::~SpillFile() {
  if (Descriptor >= 0)
    ::close(Descriptor);
}

void SpillFile::create() {
  localDisk().createDirectories(Directory);
  std::string Path = path::join(Directory, "hivec-spill-XXXXXX");
  Descriptor = ::mkostemp(Path.data(), O_CLOEXEC);
  if (Descriptor < 0)
    failOn("create a spill file in", Directory, errno);
  ::unlink(Path.c_str());
}

SpillFile::Extent SpillFile::write(StringRef Bytes) {
  std::call_once(Created, [&] { create(); });
  // Extents take whole pages, since only those can be discarded.
  Extent Where{End.fetch_add(llvm::alignTo(Bytes.size(), 4096)), Bytes.size()};
  for (size_t Done = 0; Done < Bytes.size();) {
    ssize_t Count =
        ::pwrite(Descriptor, Bytes.data() + Done, Bytes.size() - Done, off_t(Where.Offset + Done));
    if (Count < 0 && errno != EINTR)
      failOn("write a spill file in", Directory, errno);
    Done += std::max<ssize_t>(Count, 0);
  }
  return Where;
}

void SpillFile::read(Extent Where, char *Out) const {
  for (size_t Done = 0; Done < Where.Length;) {
    ssize_t Count =
        ::pread(Descriptor, Out + Done, Where.Length - Done, off_t(Where.Offset + Done));
    if (Count == 0 || (Count < 0 && errno != EINTR))
      failOn("read a spill file in", Directory, Count == 0 ? EIO : errno);
    Done += std::max<ssize_t>(Count, 0);
  }
}

void SpillFile::discard([[maybe_unused]] Extent Where) {
#ifdef FALLOC_FL_PUNCH_HOLE
  // Where this fails, the space comes back when the file is closed.
  (void)::fallocate(Descriptor, FALLOC_FL_PUNCH_HOLE | FALLOC_FL_KEEP_SIZE, off_t(Where.Offset),
                    off_t(llvm::alignTo(Where.Length, 4096)));
#endif
}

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

/// Most of what the machine, or the control group that the process is in, allows.
static size_t defaultMemoryLimit() {
  static const size_t Limit = [] {
    size_t Bytes = size_t(::sysconf(_SC_PHYS_PAGES)) * size_t(::sysconf(_SC_PAGESIZE));
    return std::min<uint64_t>(Bytes, controlGroupMemoryLimit().value_or(Bytes)) / 5 * 4;
  }();
  return Limit;
}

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
          std::min(MaxBatchRows, positiveOr(Conf, setting::HivecBatchRows, [] { return 2048; }))),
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

void runOnThreads(unsigned Count, function_ref<void(unsigned)> Work, function_ref<void()> Stop) {
  if (Count <= 1)
    return Work(0);
  std::mutex Mutex;
  std::exception_ptr Failure;
  auto Guarded = [&](unsigned Thread) {
    try {
      Work(Thread);
    } catch (...) {
      std::lock_guard Lock(Mutex);
      if (!Failure)
        Failure = std::current_exception();
      Stop();
    }
  };
  std::vector<llvm::thread> Helpers;
  Helpers.reserve(Count);
  for (unsigned Thread = 1; Thread < Count; ++Thread)
    Helpers.emplace_back(std::optional(ThreadStackSize), [&Guarded, Thread] { Guarded(Thread); });
  Guarded(0);
  for (llvm::thread &Helper : Helpers)
    Helper.join();
  if (Failure)
    std::rethrow_exception(Failure);
}

} // namespace hivec::exec
