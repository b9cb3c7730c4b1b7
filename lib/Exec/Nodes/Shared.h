// Runs a node once for several consumers.
#pragma once

#include "Exec/Nodes/Node.h"
#include "Exec/Runtime/RowStore.h"

namespace hivec::exec {

/// Consumers that subscribe before it runs get the rows as they come, as the branches of a
/// multi-insert do. The rows are stored for the others.
class SharedNode : public Node {
public:
  SharedNode(Run &TheRun, Node &Input, unsigned Consumers)
      : Node(TheRun, Input.Types, {&Input}), Remaining(Consumers), Store(TheRun, Types) {}

  void subscribe(Sink &Target);
  /// Does nothing after the first time.
  void run();
  void produce(Sink &Target) override;
  bool isOrdered() const override { return Inputs[0]->isOrdered(); }
  SharedNode *asShared() override { return this; }

private:
  std::vector<Sink *> Subscribers;
  unsigned Remaining;
  bool HasRun = false;
  RowStore Store;
};

} // namespace hivec::exec
