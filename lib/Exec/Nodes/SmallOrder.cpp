#include "Exec/Nodes/SmallOrder.h"

#include <llvm/ADT/STLExtras.h>

namespace hivec::exec {

Consumer &SmallOrder::open(Lane &TheLane) {
  return TheLane.consume([this, &TheLane, &Out = Next.open(TheLane)](const Batch &Rows) {
    push(Rows, TheLane.Morsel, Out);
  });
}

void SmallOrder::push(const Batch &Rows, uint64_t Morsel, Consumer &Out) {
  constexpr size_t MaxHeldBytes = 64 << 20;
  if (!Passing) {
    std::unique_lock Lock(Mutex);
    if (!Passing && HeldRows + Rows.Rows <= SmallInputRows && HeldBytes < MaxHeldBytes) {
      BatchBuilder Copy(Types);
      Copy.append(Rows);
      HeldRows += Rows.Rows;
      HeldBytes += Copy.bytes();
      Held.emplace_back(Morsel, Copy.take());
      return;
    }
    Passing = true;
    Batch Earlier = takeHeld();
    Lock.unlock();
    Outlet(TheRun, Next, Out).push(Earlier);
  }
  Out.push(Rows);
}

Batch SmallOrder::takeHeld() {
  llvm::stable_sort(Held, llvm::less_first());
  std::vector<Batch> Parts;
  for (Part &P : Held)
    Parts.push_back(std::move(P.second));
  Held.clear();
  return concatenate(TheRun, Types, Parts);
}

void SmallOrder::finish() {
  if (Held.empty())
    return;
  Batch Rows = takeHeld();
  runBatch(TheRun, Next, Rows.select(share(Order(Rows))));
}

namespace {

class Shuffle : public StreamingNode {
public:
  Shuffle(Run &TheRun, Node &Input, std::vector<OrderKey> Keys)
      : StreamingNode(TheRun, Input.Types, Input), Keys(std::move(Keys)) {}

  void connect(Sink &Target) override {
    StreamingNode::connect(Target);
    Small.emplace(TheRun, Types, Target,
                  [this](const Batch &Rows) { return sortRows(TheRun, Rows, Keys); });
  }
  Consumer &open(Lane &TheLane) override { return Small->open(TheLane); }
  void finish() override { Small->finish(); }
  bool isOrdered() const override { return false; }
  bool offerFilter(unsigned Column, const KeyFilterPtr &Filter) override {
    return input().offerFilter(Column, Filter);
  }

private:
  const std::vector<OrderKey> Keys;
  std::optional<SmallOrder> Small;
};

} // namespace

NodePtr makeShuffle(Run &TheRun, Node &Input, std::vector<OrderKey> Keys) {
  return std::make_unique<Shuffle>(TheRun, Input, std::move(Keys));
}

} // namespace hivec::exec
