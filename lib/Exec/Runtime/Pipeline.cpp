#include "Exec/Runtime/Pipeline.h"

#include "Exec/Runtime/Helpers.h"
#include "Exec/Runtime/RowStore.h"

#include <llvm/ADT/STLExtras.h>

#include <condition_variable>

namespace hivec::exec {

/// Hands out the morsels of one source, and knows the oldest that has not ended.
class MorselQueue {
public:
  MorselQueue(uint64_t First, size_t Count)
      : First(First), Count(Count), Next(First), Oldest(First) {}

  std::optional<uint64_t> take() {
    uint64_t Morsel = Next++;
    return Morsel - First < Count && !Stopped ? std::optional(Morsel) : std::nullopt;
  }

  void end(uint64_t Morsel) {
    std::lock_guard Lock(Mutex);
    Ended.resize(std::max<size_t>(Ended.size(), Morsel - First + 1));
    Ended[Morsel - First] = true;
    while (Oldest - First < Ended.size() && Ended[Oldest - First])
      ++Oldest;
    Changed.notify_all();
  }

  void stop() {
    std::lock_guard Lock(Mutex);
    Stopped = true;
    Changed.notify_all();
  }

  bool isOldest(uint64_t Morsel) const { return Oldest == Morsel; }

  /// False when another lane failed instead.
  bool waitUntilOldest(uint64_t Morsel) {
    std::unique_lock Lock(Mutex);
    Changed.wait(Lock, [&] { return isOldest(Morsel) || Stopped; });
    return !Stopped;
  }

  const uint64_t First;

private:
  const size_t Count;
  std::vector<bool> Ended;
  std::atomic<uint64_t> Next, Oldest;
  std::atomic<bool> Stopped = false;
  std::mutex Mutex;
  std::condition_variable Changed;
};

namespace {

/// Holds a lane's batches back until every earlier morsel has ended. The lane with the oldest
/// morsel passes its batches straight on, and never waits, so there is always one that makes
/// progress. The others wait when their morsel ends, or when they hold too much.
class InOrder : public Consumer {
public:
  InOrder(const Lane &TheLane, MorselQueue &Queue, Consumer &Next, const std::atomic<bool> *Waived)
      : TheLane(TheLane), Queue(Queue), Next(Next), Waived(Waived) {}

  void push(const Batch &Rows) override {
    if (mayPass()) {
      release();
      return Next.push(Rows);
    }
    Rows.materialize();
    Waiting.push_back(Rows);
    WaitingBytes += bytesOf(Rows);
    if (WaitingBytes > MaxWaitingBytes)
      endMorsel();
  }

  void endMorsel() override {
    if (Waiting.empty())
      return;
    if (!mayPass() && !Queue.waitUntilOldest(TheLane.Morsel))
      Waiting.clear();
    release();
  }

private:
  static constexpr size_t MaxWaitingBytes = 16 << 20;

  bool mayPass() const { return Queue.isOldest(TheLane.Morsel) || (Waived && *Waived); }

  void release() {
    for (const Batch &Rows : Waiting)
      Next.push(Rows);
    Waiting.clear();
    WaitingBytes = 0;
  }

  const Lane &TheLane;
  MorselQueue &Queue;
  Consumer &Next;
  const std::atomic<bool> *Waived;
  std::vector<Batch> Waiting;
  size_t WaitingBytes = 0;
};

} // namespace

void Consumer::pushStored(RowStore &Rows) { push(Rows.take()); }

Consumer &Lane::inOrder(Consumer &Next, const std::atomic<bool> *Waived) {
  return make<InOrder>(*this, Queue, Next, Waived);
}

void Lane::endMorsel() {
  for (const std::unique_ptr<Consumer> &C : llvm::reverse(Consumers))
    C->endMorsel();
  Queue.end(Morsel);
}

Consumer &CallbackSink::open(Lane &TheLane) {
  Consumer &Caller =
      TheLane.consume([this, &TheLane](const Batch &Rows) { Push(TheLane.Thread, Rows); });
  return InOrder ? TheLane.inOrder(Caller) : Caller;
}

bool Outlet::push(const Batch &Rows) {
  for (size_t Begin = 0; Begin < Rows.Rows; Begin += TheRun.BatchRows)
    if (!pushWhole(Rows.slice(Begin, std::min(TheRun.BatchRows, Rows.Rows - Begin))))
      return false;
  return true;
}

bool Outlet::pushWhole(const Batch &Rows) {
  TheRun.checkCancelled();
  if (Rows.Rows != 0)
    First.push(Rows);
  return !Target.isSatisfied();
}

bool Outlet::pushStored(RowStore &Rows) {
  First.pushStored(Rows);
  return !Target.isSatisfied();
}

static void runLanes(Run &TheRun, Sink &Target, MorselQueue &Queue, unsigned Threads,
                     function_ref<std::optional<uint64_t>(unsigned Thread)> Take,
                     function_ref<void(const Lane &, Outlet &)> Produce) {
  auto Work = [&](unsigned Thread) {
    Lane TheLane(Queue, Thread);
    Outlet Out(TheRun, Target, Target.open(TheLane));
    while (!Target.isSatisfied()) {
      std::optional<uint64_t> Morsel = Take(Thread);
      if (!Morsel)
        break;
      TheLane.Morsel = *Morsel;
      Produce(TheLane, Out);
      TheLane.endMorsel();
    }
  };
  runOnThreads(Threads, Work, [&] { Queue.stop(); });
}

void runMorsels(Run &TheRun, Sink &Target, size_t Count, unsigned Threads,
                function_ref<void(size_t, Outlet &)> Produce) {
  if (Count == 0)
    return;
  MorselQueue Queue(TheRun.numberMorsels(Count), Count);
  runLanes(
      TheRun, Target, Queue, std::min<size_t>(Threads, Count),
      [&](unsigned) { return Queue.take(); },
      [&](const Lane &TheLane, Outlet &Out) { Produce(TheLane.Morsel - Queue.First, Out); });
}

void runDealt(Run &TheRun, Sink &Target, function_ref<bool(unsigned)> Deal,
              function_ref<void(unsigned, Outlet &)> Produce) {
  constexpr size_t MoreThanAny = size_t(1) << 40;
  MorselQueue Queue(TheRun.numberMorsels(MoreThanAny), MoreThanAny);
  std::mutex Dealing;
  bool MayDeal = true;
  auto Take = [&](unsigned Thread) -> std::optional<uint64_t> {
    std::lock_guard Lock(Dealing);
    // It stays off when Deal fails.
    MayDeal = std::exchange(MayDeal, false) && Deal(Thread);
    return MayDeal ? Queue.take() : std::nullopt;
  };
  runLanes(TheRun, Target, Queue, TheRun.Threads, Take,
           [&](const Lane &TheLane, Outlet &Out) { Produce(TheLane.Thread, Out); });
}

void runBatch(Run &TheRun, Sink &Target, const Batch &Rows) {
  runMorsels(TheRun, Target, 1, 1, [&](size_t, Outlet &Out) { Out.push(Rows); });
}

void runSelection(Run &TheRun, Sink &Target, const Batch &All, ArrayRef<uint32_t> Rows) {
  size_t Step = 2 * TheRun.BatchRows;
  runMorsels(TheRun, Target, llvm::divideCeil(Rows.size(), Step), TheRun.threadsFor(Rows.size()),
             [&](size_t Index, Outlet &Out) {
               Out.push(selectRows(All, Rows.drop_front(Index * Step).take_front(Step)));
             });
}

} // namespace hivec::exec
