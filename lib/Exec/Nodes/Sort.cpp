// A sort collects its input in a RowStore, and then takes one of three ways:
// - Rows that fit in memory are sorted at once.
// - Many rows that need only be in order within each window partition are divided by hash, and each
//   part is sorted on its own.
// - Rows that do not fit are sorted a working set at a time into runs on disk, which are then
//   merged.
// Under a LIMIT, a sieve drops most rows before they are stored.

#include "Exec/Nodes/Sort.h"

#include "Exec/Runtime/HashPartitions.h"
#include "Exec/Runtime/Keys.h"

#include <llvm/ADT/STLExtras.h>

#include <ranges>

namespace hivec::exec {

namespace {

/// About what computing a window takes for each row of a partition.
constexpr size_t WindowBytesPerRow = 96;

/// Drops the rows that cannot be among the first N, because their thread has passed N better ones.
///
/// It keeps the keys of the rows that it let pass. When there are 2N, it sorts them, keeps the best
/// N, and takes the last of those as its bound. A later row passes only if it comes strictly before
/// the bound, since ties go to the earlier row. That costs one comparison for most rows, and no
/// heap.
class TopNSieve {
public:
  TopNSieve(const Run &TheRun, const TypeList &Types, ArrayRef<OrderKey> Keys, size_t N)
      : TheRun(TheRun), InputKeys(Keys), N(N) {
    for (const OrderKey &Key : Keys) {
      OwnKeys.push_back({unsigned(KeyTypes.size()), Key.Descending, Key.NullsFirst});
      KeyTypes.push_back(Types[Key.Column]);
    }
    Best.emplace(KeyTypes);
  }

  void run(const Batch &Rows, Consumer &Out) {
    Batch Keys{{}, Rows.Rows};
    for (const OrderKey &Key : InputKeys)
      Keys.Columns.push_back(Rows.Columns[Key.Column]);
    Selection Kept = candidates(Keys);
    if (Kept.empty())
      return;
    size_t Earlier = Best->rows();
    Best->append(selectRows(Keys, Kept));
    if (Best->rows() >= 2 * N)
      Kept = tighten(Kept, Earlier);
    if (!Kept.empty())
      Out.push(Rows.select(share(std::move(Kept))));
  }

private:
  Selection candidates(const Batch &Keys) const {
    if (Bound.Rows == 0)
      return rowRange(0, Keys.Rows);
    Selection Kept;
    const Vector &First = *Keys[0], &Limit = *Bound[0];
    bool IsInteger = First.type()->physical() == Physical::Int64 && !Limit.isNull(0);
    // Most rows lose on the first key alone. Inverting the bits reverses the order of integers.
    const int64_t Flip = OwnKeys[0].Descending ? -1 : 0;
    for (uint32_t Row = 0; Row < Keys.Rows; ++Row) {
      if (IsInteger && !First.isNull(Row) &&
          (First.get<int64_t>(Row) ^ Flip) > (Limit.get<int64_t>(0) ^ Flip))
        continue;
      if (compareRows(OwnKeys, Keys, Row, Bound, 0) < 0)
        Kept.push_back(Row);
    }
    return Kept;
  }

  /// Keeps the best N keys, and gives those of the Latest rows that are among them.
  Selection tighten(const Selection &Latest, size_t Earlier) {
    Batch All = Best->take();
    Selection Order = sortRows(TheRun, All, OwnKeys), Kept;
    Order.resize(N);
    Best->append(selectRows(All, Order));
    Bound = selectRows(All, Order.back());
    for (uint32_t Row : Order)
      if (Row >= Earlier)
        Kept.push_back(Latest[Row - Earlier]);
    llvm::sort(Kept);
    return Kept;
  }

  const Run &TheRun;
  ArrayRef<OrderKey> InputKeys;
  const size_t N;
  TypeList KeyTypes;
  std::vector<OrderKey> OwnKeys; ///< InputKeys, over a batch that has only the keys.
  std::optional<BatchBuilder> Best;
  Batch Bound; ///< One row, or none until the first tightening.
};

/// A sorted run on disk, and the part of its current block that is not merged yet.
struct RunCursor {
  std::unique_ptr<RowStore> Blocks;
  size_t NextBlock = 0;
  Batch Block;
  size_t Position = 0;

  bool refill() {
    if (Position == Block.Rows && NextBlock < Blocks->numChunks()) {
      Block = Blocks->read(NextBlock++);
      Position = 0;
    }
    return Position < Block.Rows;
  }
};

/// A group of sorted rows that has not ended yet. A large one goes to disk, in chunks of one
/// length.
class OpenGroup {
public:
  OpenGroup(Run &TheRun, const TypeList &Types)
      : TheRun(TheRun), Held(Types), Stored(TheRun, Types) {
    Stored.spill();
  }

  void append(const Batch &Rows, size_t Begin, size_t Count) {
    for (size_t Step = 0; Count != 0; Begin += Step, Count -= Step) {
      Step = std::min(Count, ChunkRows ? ChunkRows - Held.rows() : TheRun.BatchRows);
      Held.append(Rows, Begin, Step);
      if (!ChunkRows &&
          Held.bytes() + Held.rows() * WindowBytesPerRow > TheRun.Memory.workingSet() / 16)
        ChunkRows = Held.rows();
      if (Held.rows() == ChunkRows)
        Stored.add(Held.take());
    }
  }

  /// Gives the group, and says whether more are wanted.
  bool close(Outlet &Out) {
    if (!std::exchange(ChunkRows, 0))
      return Out.pushWhole(Held.take());
    if (Held.rows() != 0)
      Stored.add(Held.take());
    bool WantsMore = Out.pushStored(Stored);
    Stored.clear();
    return WantsMore;
  }

private:
  Run &TheRun;
  BatchBuilder Held;
  RowStore Stored;
  size_t ChunkRows = 0;
};

class Sort : public UnaryNode {
public:
  Sort(Run &TheRun, Node &Input, SortSpec Spec)
      : UnaryNode(TheRun, Input.Types, Input), Spec(std::move(Spec)),
        Store(TheRun, Types,
              SortBytesPerRow + (this->Spec.KeepTogether == 0u ? WindowBytesPerRow : 0)),
        Sieves(TheRun) {}

  bool isOrdered() const override { return true; }
  bool offerFilter(unsigned Column, const KeyFilterPtr &Filter) override {
    return !Spec.TopN && input().offerFilter(Column, Filter);
  }

  Consumer &open(Lane &TheLane) override {
    constexpr uint64_t MaxSievedRows = 1 << 17;
    Consumer &Out = Store.open(TheLane);
    if (!Spec.TopN || *Spec.TopN == 0 || *Spec.TopN > MaxSievedRows || Spec.Keys.empty())
      return Out;
    TopNSieve &Sieve = Sieves.get(TheLane.Thread, TheRun, Types, Spec.Keys, *Spec.TopN);
    return TheLane.consume([&Sieve, &Out](const Batch &Rows) { Sieve.run(Rows, Out); });
  }

  void finish() override {
    Sieves.take();
    Store.seal();
    if (!Store.fitsInMemory())
      mergeRuns(writeRuns());
    else if (Spec.KeepTogether.value_or(0) != 0 && Store.rows() >= RowsWorthThreads)
      emitByPartition();
    else
      emitSorted(Store.take());
    Store.clear();
  }

private:
  Selection orderOf(const Batch &Rows) const {
    if (Spec.Sampling) {
      RangeOrder Sorted = sortByRanges(TheRun, Rows, Spec.Keys, *Spec.Sampling);
      if (Spec.RangesUsed)
        *Spec.RangesUsed += Sorted.Ranges;
      return std::move(Sorted.Rows);
    }
    Selection Order = sortRows(TheRun, Rows, Spec.Keys, TheRun.threadsFor(Rows.Rows));
    if (Spec.TopN && *Spec.TopN < Order.size())
      Order.resize(*Spec.TopN);
    return Order;
  }

  bool belongTogether(const Batch &Left, size_t LeftRow, const Batch &Right,
                      size_t RightRow) const {
    return compareRows(ArrayRef(Spec.Keys).take_front(*Spec.KeepTogether), Left, LeftRow, Right,
                       RightRow) == 0;
  }

  /// Cuts sorted rows into batches, between groups that are kept together.
  std::vector<ArrayRef<uint32_t>> cut(const Batch &Rows, ArrayRef<uint32_t> Order) const {
    std::vector<ArrayRef<uint32_t>> Pieces;
    for (; !Order.empty(); Order = Order.drop_front(Pieces.back().size())) {
      const uint32_t *Last = &Order.take_front(2 * TheRun.BatchRows).back();
      Pieces.emplace_back(Order.begin(), std::partition_point(Last, Order.end(), [&](uint32_t Row) {
                            return belongTogether(Rows, *Last, Rows, Row);
                          }));
    }
    return Pieces;
  }

  void emitSorted(const Batch &Rows) {
    Selection Order = orderOf(Rows);
    if (!Spec.KeepTogether)
      return runSelection(TheRun, *Next, Rows, Order);
    std::vector<ArrayRef<uint32_t>> Pieces = cut(Rows, Order);
    runMorsels(TheRun, *Next, Pieces.size(), TheRun.threadsFor(Rows.Rows),
               [&](size_t I, Outlet &Out) { Out.pushWhole(selectRows(Rows, Pieces[I])); });
  }

  /// Divides the groups by hash, so that each thread sorts a part that fits in its cache.
  void emitByPartition() {
    std::vector<unsigned> Columns;
    for (const OrderKey &Key : ArrayRef(Spec.Keys).take_front(*Spec.KeepTogether))
      Columns.push_back(Key.Column);
    size_t AllRows = Store.rows();
    DividedRows Divided(TheRun, Store, Columns);
    runMorsels(TheRun, *Next, HashDivision::Parts, TheRun.Threads, [&](size_t Part, Outlet &Out) {
      Batch Rows = Divided.part(Part);
      // A part that holds much of the input gets its share of the threads.
      Selection Order = sortRows(TheRun, Rows, Spec.Keys,
                                 std::max<size_t>(1, TheRun.Threads * Rows.Rows / AllRows));
      for (ArrayRef<uint32_t> Piece : cut(Rows, Order))
        if (!Out.pushWhole(selectRows(Rows, Piece)))
          return;
    });
  }

  /// Each run is stored in small blocks, so that the merge holds only one block of each.
  std::vector<RunCursor> writeRuns() {
    constexpr size_t BlockBytes = 256 << 10;
    size_t BlockRows = std::max<size_t>(1, BlockBytes / (Store.bytes() / Store.rows()));
    std::vector<RunCursor> Runs;
    while (Store.numChunks() != 0) {
      Batch Rows = Store.take(TheRun.Memory.workingSet());
      Selection Order = orderOf(Rows);
      RowStore &Blocks = *Runs.emplace_back(std::make_unique<RowStore>(TheRun, Types)).Blocks;
      Blocks.spill();
      TheRun.forEach(llvm::divideCeil(Order.size(), BlockRows), TheRun.threadsFor(Order.size()),
                     [&](size_t I) {
                       BatchBuilder Block(Types);
                       Block.append(selectRows(
                           Rows, ArrayRef(Order).drop_front(I * BlockRows).take_front(BlockRows)));
                       Blocks.add(Block.take(), I);
                     });
      Blocks.seal();
    }
    Store.clear();
    return Runs;
  }

  /// Takes every run's rows up to the least of their blocks' last rows, since nothing that is still
  /// on disk comes before those, and sorts them.
  Batch mergeStep(std::vector<RunCursor> &Runs) const {
    llvm::erase_if(Runs, [](RunCursor &C) { return !C.refill(); });
    if (Runs.empty())
      return {};
    auto Bound = llvm::min_element(Runs, [&](const RunCursor &First, const RunCursor &Second) {
      return compareRows(Spec.Keys, First.Block, First.Block.Rows - 1, Second.Block,
                         Second.Block.Rows - 1) < 0;
    });
    std::vector<Batch> Parts;
    for (RunCursor &C : Runs) {
      int Allowed = &C <= &*Bound ? 0 : -1; // Ties of later runs must wait.
      auto Left = std::views::iota(C.Position, C.Block.Rows);
      size_t Count =
          std::ranges::partition_point(Left,
                                       [&](size_t Row) {
                                         return compareRows(Spec.Keys, C.Block, Row, Bound->Block,
                                                            Bound->Block.Rows - 1) <= Allowed;
                                       }) -
          Left.begin();
      if (Count != 0)
        Parts.push_back(C.Block.slice(C.Position, Count));
      C.Position += Count;
    }
    Batch Rows = concatenate(TheRun, Types, Parts);
    return Rows.select(share(sortRows(TheRun, Rows, Spec.Keys)));
  }

  void mergeRuns(std::vector<RunCursor> Runs) {
    runMorsels(TheRun, *Next, 1, 1, [&](size_t, Outlet &Out) {
      OpenGroup Open(TheRun, Types);
      Batch Earlier;
      for (Batch Rows = mergeStep(Runs); Rows.Rows != 0; Rows = mergeStep(Runs)) {
        if (!(Spec.KeepTogether ? pushGroups(Earlier, Rows, Open, Out) : Out.push(Rows)))
          return;
        Earlier = std::move(Rows);
      }
      Open.close(Out);
    });
  }

  /// Holds the last group back in Open, since it may go on. Earlier are the rows before these.
  bool pushGroups(const Batch &Earlier, const Batch &Rows, OpenGroup &Open, Outlet &Out) const {
    auto All = std::views::iota(size_t(0), Rows.Rows);
    auto CountWhile = [&](auto Holds) {
      return size_t(std::ranges::partition_point(All, Holds) - All.begin());
    };
    size_t Continued = CountWhile([&](size_t Row) {
      return Earlier.Rows != 0 && belongTogether(Earlier, Earlier.Rows - 1, Rows, Row);
    });
    Open.append(Rows, 0, Continued);
    if (Continued == Rows.Rows)
      return true;
    size_t Last =
        CountWhile([&](size_t Row) { return !belongTogether(Rows, Row, Rows, Rows.Rows - 1); });
    if (!Open.close(Out) || !Out.pushWhole(Rows.slice(Continued, Last - Continued)))
      return false;
    Open.append(Rows, Last, Rows.Rows - Last);
    return true;
  }

  const SortSpec Spec;
  RowStore Store;
  PerThread<TopNSieve> Sieves;
};

} // namespace

NodePtr makeSort(Run &TheRun, Node &Input, SortSpec Spec) {
  return std::make_unique<Sort>(TheRun, Input, std::move(Spec));
}

} // namespace hivec::exec
