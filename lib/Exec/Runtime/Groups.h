// One table of an aggregation: its keys, and the states of the aggregates for each.
#pragma once

#include "Exec/Runtime/Dictionaries.h"
#include "Exec/Runtime/HashPartitions.h"
#include "Exec/Runtime/Keys.h"
#include "Functions/Function.h"

namespace hivec::exec {

/// What is being computed.
struct GroupShape {
  /// A kind of input row: the keys, and then the arguments of some of the calls.
  struct Feed {
    struct FedCall {
      unsigned Index;             ///< Among the shape's calls.
      std::vector<unsigned> Args; ///< Columns of the row.
    };
    TypeList Types;
    std::vector<FedCall> Calls;
  };

  TypeList KeyTypes;
  std::vector<const BoundAggregate *> Calls;
  std::vector<Feed> Feeds;
};

/// One thread writes it. With no keys, it always has one group.
class Groups {
public:
  Groups(Run &TheRun, const GroupShape &Shape);

  size_t size() const { return Shape.KeyTypes.empty() ? 1 : Table.size(); }
  size_t bytes() const { return Held.bytes(); }
  void reserve(size_t Count) { Table.reserve(Count); }

  void add(const GroupShape::Feed &Feed, const Batch &Rows);
  /// Adds only to the groups that exist. Gives the other rows, and their hashes.
  Selection addToExisting(const GroupShape::Feed &Feed, const Batch &Rows,
                          Buffer<uint64_t> &Hashes);
  /// Adds Count groups of Other, which saw later rows.
  void merge(const Groups &Other, size_t Begin, size_t Count);
  /// Adds the groups of Other from Begin on to the groups that the rows of Keys name.
  void mergeAs(const Groups &Other, size_t Begin, const Batch &Keys);

  Buffer<uint64_t> hashes() const;
  /// Renumbers the groups, so that each hash partition is a range. None can be added after this.
  void divide(ArrayRef<uint64_t> Hashes);
  bool isDivided() const { return IsDivided; }
  const HashDivision &division() const { return Division; }

  Batch keys(size_t Begin, size_t Count) const;
  /// The keys, and then the calls' results.
  Batch results(size_t Begin, size_t Count);

private:
  void find(const Batch &Rows, Selection &Found, bool MayGrow = true);
  void findByCodes(const Batch &Rows);
  bool findByRuns(const Batch &Rows);
  void update(const GroupShape::Feed &Feed, const Batch &Rows);
  void mergeStates(const Groups &Other, ArrayRef<uint32_t> From);
  void account();

  const GroupShape &Shape;
  GroupTable Table;
  std::vector<std::unique_ptr<Accumulator>> States; ///< For each call, of all groups.
  HashDivision Division;
  bool IsDivided = false;
  Reservation Held;

  KeyBlock Block;
  CodeCombinations ByCodes;
  unsigned RunsResting = 0; ///< The batches left until runs are looked for again.
  /// For each row of the batch at hand: its combination of codes, and its group.
  Selection Slots, Numbers;
};

} // namespace hivec::exec
