#include "Exec/Nodes/Shared.h"

#include <llvm/ADT/STLExtras.h>

namespace hivec::exec {
namespace {

class Tee : public Sink {
public:
  explicit Tee(ArrayRef<Sink *> Targets) : Targets(Targets) {}

  bool isSatisfied() const override {
    return llvm::all_of(Targets, [](const Sink *Target) { return Target->isSatisfied(); });
  }

  Consumer &open(Lane &TheLane) override {
    std::vector<Consumer *> Outs;
    for (Sink *Target : Targets)
      Outs.push_back(&Target->open(TheLane));
    return TheLane.consume([this, Outs](const Batch &Rows) {
      for (auto [Target, Out] : llvm::zip(Targets, Outs))
        if (!Target->isSatisfied())
          Out->push(Rows);
    });
  }

private:
  ArrayRef<Sink *> Targets;
};

} // namespace

void SharedNode::subscribe(Sink &Target) {
  Subscribers.push_back(&Target);
  --Remaining;
}

void SharedNode::run() {
  if (std::exchange(HasRun, true))
    return;
  if (Remaining != 0)
    Subscribers.push_back(&Store);
  Tee All(Subscribers);
  Inputs[0]->produce(All);
  Store.seal();
}

void SharedNode::produce(Sink &Target) {
  run();
  Store.replay(Target);
  if (--Remaining == 0)
    Store.clear();
}

} // namespace hivec::exec
