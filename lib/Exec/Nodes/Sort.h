// The nodes that put rows in order.
#pragma once

#include "Exec/Nodes/Node.h"
#include "Exec/Runtime/RangeSort.h"
#include "Exec/Runtime/RowStore.h"

namespace hivec::exec {

struct SortSpec {
  std::vector<OrderKey> Keys;
  /// Rows beyond this many may be left out.
  std::optional<uint64_t> TopN;
  /// When set, rows that are equal in this many leading keys come in one batch. If there are many
  /// rows, those groups come in any order.
  std::optional<unsigned> KeepTogether;
  /// When set, the rows are sorted by ranges, and RangesUsed, unless null, is told how many.
  std::optional<KeySampling> Sampling;
  size_t *RangesUsed = nullptr;
};

/// Ties stay in input order.
NodePtr makeSort(Run &R, Node &Input, SortSpec Spec);
/// A shuffle whose order nobody asked for: it sorts only a small input.
NodePtr makeShuffle(Run &R, Node &Input, std::vector<OrderKey> Keys);

/// Holds rows back until they prove too many to sort, and then lets all pass.
class SmallOrder : public Sink {
public:
  using Ordering = std::function<Selection(const Batch &)>;
  SmallOrder(Run &R, TypeList Types, Sink &Next, Ordering Order)
      : R(R), Types(std::move(Types)), Next(Next), Order(std::move(Order)) {}

  Consumer &open(Lane &L) override;
  bool isSatisfied() const override { return Next.isSatisfied(); }
  void finish();

private:
  using Part = std::pair<uint64_t, Batch>;
  void push(const Batch &Rows, uint64_t Morsel, Consumer &Out);
  Batch takeHeld();

  Run &R;
  const TypeList Types;
  Sink &Next;
  const Ordering Order;
  std::atomic<bool> Passing = false;
  std::mutex Mutex;
  std::vector<Part> Held;
  size_t HeldRows = 0, HeldBytes = 0;
};

} // namespace hivec::exec
