// How batches move. A source cuts its rows into numbered morsels; each thread takes the next one
// and pushes its batches through a chain of consumers of its own. The morsels' numbers are the
// order of the rows, for those who need it.
#pragma once

#include "Exec/Runtime/Run.h"
#include "Vector/Batch.h"

namespace hivec::exec {

class MorselQueue;
class RowStore;

/// One thread's end of a Sink.
class Consumer {
public:
  virtual ~Consumer() = default;
  /// Rows has at least one row.
  virtual void push(const Batch &Rows) = 0;
  /// In place of a batch that must not be cut, and is too large for memory.
  virtual void pushStored(RowStore &Rows);
  virtual void endMorsel() {}
};

/// One thread's pass over one source. It owns the thread's consumers.
class Lane {
public:
  Lane(MorselQueue &Queue, unsigned Thread) : Thread(Thread), Queue(Queue) {}

  /// A consumer must be made after those that it pushes to.
  template <typename T, typename... Ts> T &make(Ts &&...Args) {
    return static_cast<T &>(*Consumers.emplace_back(new T(std::forward<Ts>(Args)...)));
  }
  /// A consumer that calls Push with each batch.
  template <typename F> Consumer &consume(F Push) {
    struct Calling : Consumer {
      explicit Calling(F Push) : Push(std::move(Push)) {}
      void push(const Batch &Rows) override { Push(Rows); }
      F Push;
    };
    return make<Calling>(std::move(Push));
  }
  /// A consumer that passes batches to Next in the order of their morsels, on one lane at a time.
  /// Once Waived is true, it passes them on as they come.
  Consumer &inOrder(Consumer &Next, const std::atomic<bool> *Waived = nullptr);

  void endMorsel();

  const unsigned Thread; ///< Below Run::Threads.
  uint64_t Morsel = 0;

private:
  MorselQueue &Queue;
  std::vector<std::unique_ptr<Consumer>> Consumers;
};

/// Takes the rows of any number of sources, one source after another.
class Sink {
public:
  virtual ~Sink() = default;
  virtual Consumer &open(Lane &TheLane) = 0;
  /// Whether further rows would make no difference, as after a LIMIT.
  virtual bool isSatisfied() const { return false; }
};

/// A sink that calls a function with each batch and the thread that it came on.
class CallbackSink : public Sink {
public:
  using Callback = std::function<void(unsigned Thread, const Batch &)>;
  explicit CallbackSink(Callback Push, bool InOrder = false)
      : Push(std::move(Push)), InOrder(InOrder) {}
  Consumer &open(Lane &TheLane) override;

private:
  Callback Push;
  bool InOrder;
};

/// Where a source puts the batches of one morsel. Each call says whether more rows are wanted.
class Outlet {
public:
  Outlet(const Run &TheRun, const Sink &Target, Consumer &First)
      : TheRun(TheRun), Target(Target), First(First) {}

  /// Cuts Rows into batches of the usual size.
  bool push(const Batch &Rows);
  bool pushWhole(const Batch &Rows);
  bool pushStored(RowStore &Rows);

private:
  const Run &TheRun;
  const Sink &Target;
  Consumer &First;
};

/// Runs a source of Count morsels into Target, on up to Threads threads.
void runMorsels(Run &TheRun, Sink &Target, size_t Count, unsigned Threads,
                function_ref<void(size_t Index, Outlet &)> Produce);
/// Runs a source whose morsels are found one after the other. Deal finds the next for a thread, or
/// says that there is none, and is called by one thread at a time.
void runDealt(Run &TheRun, Sink &Target, function_ref<bool(unsigned Thread)> Deal,
              function_ref<void(unsigned Thread, Outlet &)> Produce);
/// Runs a source of one morsel.
void runBatch(Run &TheRun, Sink &Target, const Batch &Rows);
/// Runs a source of the given rows of flat columns.
void runSelection(Run &TheRun, Sink &Target, const Batch &All, ArrayRef<uint32_t> Rows);

/// State that a sink keeps for each thread, from one source to the next.
template <typename T> class PerThread {
public:
  explicit PerThread(const Run &TheRun) : Items(TheRun.Threads) {}

  template <typename... Ts> T &get(unsigned Thread, Ts &&...Args) {
    if (!Items[Thread])
      Items[Thread] = std::make_unique<T>(std::forward<Ts>(Args)...);
    return *Items[Thread];
  }
  /// Those that were made. Only while no source runs.
  std::vector<std::unique_ptr<T>> take() {
    std::vector<std::unique_ptr<T>> Made;
    for (std::unique_ptr<T> &Item : Items)
      if (Item)
        Made.push_back(std::move(Item));
    return Made;
  }

private:
  std::vector<std::unique_ptr<T>> Items;
};

} // namespace hivec::exec
