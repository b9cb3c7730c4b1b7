#include "Exec/Runtime/Candidates.h"

#include "Exec/Runtime/JoinTable.h"
#include "Exec/Runtime/Sorting.h"
#include "Vector/Compare.h"

#include <llvm/ADT/STLExtras.h>

#include <bit>
#include <deque>

namespace hivec::exec {
namespace {

/// A hash table for each alternative.
class AlternativesIndex final : public CandidateIndex {
public:
  AlternativesIndex(const Run &TheRun, const JoinShortcut &Shortcut, const Batch &Values)
      : Choices(Shortcut.Choices) {
    const size_t FirstKey = Shortcut.Values[0].Results.size();
    for (JoinShortcut::Alternative &Choice : Choices) {
      llvm::append_range(Choice.Values, rowRange(FirstKey, Values.Columns.size() - FirstKey));
      Choice.NullSafe.resize(Choice.Values.size());
      Tables.emplace_back(TheRun, columnsAt(Values, Choice.Values), Values.Rows, Choice.NullSafe,
                          /*Merges=*/false);
    }
  }

  std::unique_ptr<Search> search() const override { return std::make_unique<Lookups>(*this); }

private:
  class Lookups final : public Search {
  public:
    explicit Lookups(const AlternativesIndex &Index) : Index(Index), Firsts(Index.Tables.size()) {
      for (const JoinTable &Table : Index.Tables)
        Buffers.emplace_back(Table);
    }

    void begin(const Batch &Values) override {
      for (auto [I, Table] : llvm::enumerate(Index.Tables))
        Table.find(columnsAt(Values, Index.Choices[I].Values), Values.Rows, Buffers[I], Firsts[I]);
    }
    void find(uint32_t Row, Selection &Out) override {
      for (auto [Table, First] : llvm::zip(Index.Tables, Firsts))
        for (uint32_t Match = First[Row]; Match != NoRow; Match = Table.next(Match))
          Out.push_back(Match);
    }

  private:
    const AlternativesIndex &Index;
    std::vector<JoinTable::Scratch> Buffers;
    std::vector<Selection> Firsts;
  };

  std::vector<JoinShortcut::Alternative> Choices; ///< Each with the keys too.
  std::deque<JoinTable> Tables;
};

/// A build row has a low value, which must be at most the probe row's, and a high one, which must
/// be at least the probe row's. The rows are sorted by their keys and low values, so those that
/// pass the first test are one run. A binary tree over that order holds, in each node, the row
/// with the greatest high value below it. The search goes down only where that row passes.
class RangeIndex final : public CandidateIndex {
public:
  RangeIndex(const Run &TheRun, unsigned Low, Batch Given)
      : Values(std::move(Given)), High(1 - Low) {
    for (unsigned Key = 2; Key < Values.Columns.size(); ++Key)
      Keys.push_back({Key});
    KeysAndLow = Keys;
    KeysAndLow.push_back({Low});
    Sorted = sortRows(TheRun, Values, KeysAndLow, TheRun.threadsFor(Values.Rows));
    llvm::erase_if(Sorted, [&](uint32_t Row) { return hasNull(Values, Row); });

    Leaves = std::bit_ceil(Sorted.size());
    Greatest.assign(2 * Leaves, NoRow);
    llvm::copy(Sorted, Greatest.begin() + ptrdiff_t(Leaves));
    const Vector &Highs = *Values[High];
    for (size_t Node = Leaves - 1; Node != 0; --Node) {
      uint32_t Left = Greatest[2 * Node], Right = Greatest[2 * Node + 1];
      Greatest[Node] = Right != NoRow && compareCells(Highs, Left, Highs, Right) < 0 ? Right : Left;
    }
  }

  std::unique_ptr<Search> search() const override { return std::make_unique<Descents>(*this); }

private:
  static bool hasNull(const Batch &Rows, uint32_t Row) {
    return llvm::any_of(Rows.Columns, [&](const BatchColumn &C) { return C.get()->isNull(Row); });
  }

  class Descents final : public Search {
  public:
    explicit Descents(const RangeIndex &Index) : Index(Index) {}

    void begin(const Batch &Values) override { Wanted = Values; }
    void find(uint32_t Row, Selection &Out) override {
      if (hasNull(Wanted, Row))
        return;
      auto PlaceAfter = [&](ArrayRef<OrderKey> By, int Order) {
        return llvm::partition_point(Index.Sorted,
                                     [&](uint32_t Own) {
                                       return compareRows(By, Index.Values, Own, Wanted, Row) <
                                              Order;
                                     }) -
               Index.Sorted.begin();
      };
      size_t Begin = Index.Leaves + (Index.Keys.empty() ? 0 : PlaceAfter(Index.Keys, 0));
      size_t End = Index.Leaves + PlaceAfter(Index.KeysAndLow, 1);
      for (; Begin < End; Begin /= 2, End /= 2) {
        if (Begin % 2)
          descend(Begin++, Row, Out);
        if (End % 2)
          descend(--End, Row, Out);
      }
    }

  private:
    void descend(size_t Node, uint32_t Row, Selection &Out) const {
      uint32_t Best = Index.Greatest[Node];
      if (compareCells(*Index.Values[Index.High], Best, *Wanted[Index.High], Row) < 0)
        return;
      if (Node >= Index.Leaves)
        return Out.push_back(Best);
      descend(2 * Node, Row, Out);
      descend(2 * Node + 1, Row, Out);
    }

    const RangeIndex &Index;
    Batch Wanted;
  };

  const Batch Values;
  const unsigned High;
  std::vector<OrderKey> Keys, KeysAndLow;
  Selection Sorted, Greatest;
  size_t Leaves = 0;
};

} // namespace

std::unique_ptr<CandidateIndex> CandidateIndex::create(const Run &TheRun,
                                                       const JoinShortcut &Shortcut,
                                                       bool BuildsLeft, Batch Values) {
  if (Shortcut.K == JoinShortcut::Range)
    return std::make_unique<RangeIndex>(TheRun, BuildsLeft ? 0 : 1, std::move(Values));
  return std::make_unique<AlternativesIndex>(TheRun, Shortcut, Values);
}

} // namespace hivec::exec
