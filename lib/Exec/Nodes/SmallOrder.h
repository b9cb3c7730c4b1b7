// Gives small results the order that they have in Hive, and costs large ones nothing.
//
// Hive's shuffles sort their rows, even where the query promises no order, and the expected output
// of a script's test holds that order. So a node that stands for a shuffle holds back its first
// SmallInputRows rows. If no more come, it sorts them. If more do, it lets all pass as they are.
#pragma once

#include "Exec/Nodes/Node.h"
#include "Exec/Runtime/Sorting.h"

#include <mutex>

namespace hivec::exec {

/// A shuffle whose order nobody asked for: it sorts only a small input.
NodePtr makeShuffle(Run &TheRun, Node &Input, std::vector<OrderKey> Keys);

/// Holds rows back until they prove too many to sort, and then lets all pass.
class SmallOrder : public Sink {
public:
  using Ordering = std::function<Selection(const Batch &)>;
  SmallOrder(Run &TheRun, TypeList Types, Sink &Next, Ordering Order)
      : TheRun(TheRun), Types(std::move(Types)), Next(Next), Order(std::move(Order)) {}

  Consumer &open(Lane &TheLane) override;
  bool isSatisfied() const override { return Next.isSatisfied(); }
  void finish();

private:
  using Part = std::pair<uint64_t, Batch>; ///< Rows, after the number of their morsel.
  void push(const Batch &Rows, uint64_t Morsel, Consumer &Out);
  Batch takeHeld();

  Run &TheRun;
  const TypeList Types;
  Sink &Next;
  const Ordering Order;
  std::atomic<bool> Passing = false;
  std::mutex Mutex;
  std::vector<Part> Held;
  size_t HeldRows = 0, HeldBytes = 0;
};

} // namespace hivec::exec
