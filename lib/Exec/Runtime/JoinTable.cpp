#include "Exec/Runtime/JoinTable.h"

#include "Exec/Runtime/Sorting.h"
#include "Vector/Compare.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/Sequence.h>

#include <bit>

namespace hivec::exec {

static bool anyNulls(ArrayRef<VectorPtr> Columns) {
  return llvm::any_of(Columns, [](const VectorPtr &V) { return V->mayHaveNulls(); });
}

/// The number of bits in Word below Offset's.
static unsigned bitsBelow(uint64_t Word, uint64_t Offset) {
  return std::popcount(Word & ((uint64_t(1) << Offset % 64) - 1));
}

static int compareKeys(ArrayRef<VectorPtr> Left, size_t LeftRow, ArrayRef<VectorPtr> Right,
                       size_t RightRow) {
  for (size_t I = 0; I < Left.size(); ++I)
    if (int Order = compareCells(*Left[I], LeftRow, *Right[I], RightRow))
      return Order;
  return 0;
}

JoinTable::JoinTable(const Run &TheRun, VectorList KeyColumns, size_t Rows,
                     std::vector<bool> NullSafe, bool Merges)
    : Keys(std::move(KeyColumns)), NullSafe(std::move(NullSafe)), Types(typesOf(Keys)),
      Merges(Merges), Encoded(Types) {
  Next.resize_for_overwrite(Rows);
  if (Keys.empty()) {
    for (size_t Row = 0; Row < Rows; ++Row)
      Next[Row] = Row + 1 < Rows ? Row + 1 : NoRow;
    Unique = Rows <= 1;
    Chains = 1;
  } else if (Merges) {
    buildMerged(TheRun);
  } else if (Keys.size() == 1 && !this->NullSafe[0] && KeyFilter::wouldBeExact(*Keys[0])) {
    buildRanked();
  } else {
    buildHashed(TheRun);
  }
}

KeyBlock::NullFlags JoinTable::nullFlags() const {
  return llvm::is_contained(NullSafe, true) ? KeyBlock::Always : KeyBlock::Never;
}

bool JoinTable::canMatch(ArrayRef<VectorPtr> Columns, size_t Row) const {
  for (size_t I = 0; I < Columns.size(); ++I)
    if (Columns[I]->isNull(Row) && !NullSafe[I])
      return false;
  return true;
}

void JoinTable::buildMerged(const Run &TheRun) {
  // Adds a row to the end of the list, unless it belongs before that.
  uint32_t Last = NoRow;
  auto Append = [&](uint32_t Row) {
    int Order = Last == NoRow ? -1 : compareKeys(Keys, Last, Keys, Row);
    if (Order < 0)
      Heads.push_back(Row);
    else
      Next[Last] = Row;
    Next[Last = Row] = NoRow;
    return Order <= 0;
  };
  // The rows of several files, or of one in descending order, are not yet one ascending run.
  if (!llvm::all_of(llvm::seq<uint32_t>(Next.size()), Append)) {
    Heads.clear();
    Last = NoRow;
    Batch Rows{{Keys.begin(), Keys.end()}, Next.size()};
    llvm::for_each(sortRows(TheRun, Rows, leadingKeys(Keys.size()), TheRun.threadsFor(Rows.Rows)),
                   Append);
  }
  Unique = Heads.size() == Next.size();
  Chains = Heads.size();
}

/// Compare takes a build row and a wanted row. The cursor moves in steps that double, so that it
/// costs little to skip many keys, or to go back for another file.
template <typename F>
void JoinTable::findMerged(Scratch &Buffers, MutableArrayRef<uint32_t> First, F Compare) const {
  for (size_t Row = 0; Row < First.size(); ++Row) {
    auto IsBefore = [&](uint32_t Head) { return Compare(Head, Row) < 0; };
    size_t Low = Buffers.Cursor, High = Low;
    for (size_t Step = 1; High < Heads.size() && IsBefore(Heads[High]); Step *= 2) {
      Low = High + 1;
      High = std::min(Heads.size(), High + Step);
    }
    for (size_t Step = 1; Low <= Buffers.Cursor && Low != 0 && !IsBefore(Heads[Low - 1]);
         Step *= 2) {
      High = Low - 1;
      Low -= std::min(Low, Step);
    }
    Buffers.Cursor =
        std::partition_point(Heads.begin() + Low, Heads.begin() + High, IsBefore) - Heads.begin();
    bool Matches = Buffers.Cursor < Heads.size() && Compare(Heads[Buffers.Cursor], Row) == 0;
    First[Row] = Matches ? Heads[Buffers.Cursor] : NoRow;
  }
}

/// Rows are put at the front of their chains, from the last row to the first.
void JoinTable::buildRanked() {
  Bitmap = std::make_shared<KeyFilter>(*Keys[0]);
  ArrayRef<uint64_t> Bits = Bitmap->bits();
  KeysBeforeWord.resize_for_overwrite(Bits.size());
  uint32_t Distinct = 0;
  for (size_t I = 0; I < Bits.size(); ++I)
    KeysBeforeWord[I] = std::exchange(Distinct, Distinct + std::popcount(Bits[I]));
  Heads.assign(Distinct + 1, NoRow);
  VectorView<uint64_t> In = Keys[0]->view<uint64_t>();
  size_t Inserted = 0;
  for (size_t Row = Next.size(), Base = Bitmap->base(); Row-- > 0;) {
    if (In.isNull(Row))
      continue;
    uint64_t Offset = In[Row] - Base;
    uint32_t Rank = KeysBeforeWord[Offset / 64] + bitsBelow(Bits[Offset / 64], Offset);
    Next[Row] = std::exchange(Heads[Rank], Row);
    ++Inserted;
  }
  Unique = Inserted == Distinct;
  Chains = Distinct;
}

void JoinTable::findRanked(const Vector &Wanted, MutableArrayRef<uint32_t> First) const {
  const uint64_t *Bits = Bitmap->bits().data();
  const uint64_t Base = Bitmap->base(), Range = Bitmap->range();
  const uint32_t Absent = Heads.size() - 1;
  VectorView<uint64_t> In = Wanted.view<uint64_t>();
  // A key out of range is clamped to the clear bit at its end. Two passes without branches keep
  // many cache misses in flight.
  for (size_t Row = 0; Row < First.size(); ++Row) {
    uint64_t Offset = std::min(In[Row] - Base, Range), Word = Bits[Offset / 64];
    uint32_t Rank = KeysBeforeWord[Offset / 64] + bitsBelow(Word, Offset);
    First[Row] = Word >> Offset % 64 & 1 ? Rank : Absent;
  }
  for (uint32_t &Entry : First)
    Entry = Heads[Entry];
}

template <unsigned Width> void JoinTable::insertRegion(size_t Region, ArrayRef<uint64_t> Hashes) {
  constexpr size_t Ahead = 24;
  const size_t Mask = RegionSize - 1;
  Slot *Table = Slots.data() + Region * RegionSize;
  std::fill_n(Table, RegionSize, Slot());
  bool HasNulls = anyNulls(Keys), Repeats = false;
  size_t Started = 0;
  for (size_t Row = Hashes.size(); Row-- > 0;) {
    if (Row >= Ahead && regionOf(Hashes[Row - Ahead]) == Region)
      __builtin_prefetch(&Table[Hashes[Row - Ahead] & Mask], 1);
    if (regionOf(Hashes[Row]) != Region || (HasNulls && !canMatch(Keys, Row)))
      continue;
    auto Tag = uint32_t(Hashes[Row]);
    size_t At = Tag & Mask;
    for (; Table[At].RowPlusOne; At = (At + 1) & Mask)
      if (Table[At].Tag == Tag &&
          Encoded.equal<Width>(Encoded.row(Table[At].RowPlusOne - 1), Encoded.row(Row)))
        break;
    Repeats |= Table[At].RowPlusOne != 0;
    Started += Table[At].RowPlusOne == 0;
    Next[Row] = Table[At].RowPlusOne - 1;
    Table[At] = {Tag, uint32_t(Row + 1)};
  }
  Chains += Started;
  if (Repeats)
    Unique = false;
}

/// Some bits of a key's hash choose a region of the slots, and probing wraps within it. So each
/// thread can fill a region of its own, with no locks.
void JoinTable::buildHashed(const Run &TheRun) {
  constexpr size_t MaxRegions = 8;
  size_t Rows = Next.size();
  Encoded.encode(Keys, Rows, nullFlags());
  Buffer<uint64_t> Hashes;
  Hashes.resize_for_overwrite(Rows);
  Encoded.hash(0, Rows, Hashes.data());
  Regions = std::bit_floor(std::min<size_t>(TheRun.threadsFor(Rows), MaxRegions));
  std::vector<size_t> Counts(Regions);
  for (uint64_t Hash : Hashes)
    ++Counts[regionOf(Hash)];
  size_t Fullest = *llvm::max_element(Counts);
  RegionSize = llvm::NextPowerOf2(Fullest + Fullest / 2);
  Slots.resize_for_overwrite(Regions * RegionSize);
  TheRun.forEach(Regions, Regions, [&](size_t Region) {
    withKeyWidth(Encoded.width(), [&]<unsigned Width>() { insertRegion<Width>(Region, Hashes); });
  });
}

/// Asks for slots and keys ahead of their use, as GroupTable::probe does.
template <unsigned Width>
void JoinTable::findHashed(const Scratch &Buffers, MutableArrayRef<uint32_t> First) const {
  constexpr size_t Ahead = 12;
  const size_t Mask = RegionSize - 1, Count = First.size();
  auto RegionFor = [&](uint64_t Hash) { return Slots.data() + regionOf(Hash) * RegionSize; };
  auto HomeOf = [&](size_t Row) {
    return RegionFor(Buffers.Hashes[Row]) + (Buffers.Hashes[Row] & Mask);
  };
  for (size_t Row = 0; Row < Count; ++Row) {
    if (Row + 2 * Ahead < Count) {
      __builtin_prefetch(HomeOf(Row + 2 * Ahead));
      uint32_t Soon = HomeOf(Row + Ahead)->RowPlusOne;
      __builtin_prefetch(Encoded.row(Soon ? Soon - 1 : 0));
    }
    const Slot *Table = RegionFor(Buffers.Hashes[Row]);
    auto Tag = uint32_t(Buffers.Hashes[Row]);
    size_t At = Tag & Mask;
    for (; Table[At].RowPlusOne; At = (At + 1) & Mask)
      if (Table[At].Tag == Tag &&
          Encoded.equal<Width>(Encoded.row(Table[At].RowPlusOne - 1), Buffers.Block.row(Row)))
        break;
    First[Row] = Table[At].RowPlusOne - 1;
  }
}

void JoinTable::find(ArrayRef<VectorPtr> Wanted, size_t Count, Scratch &Buffers,
                     Selection &First) const {
  if (Keys.empty())
    return First.assign(Count, Next.empty() ? NoRow : 0);
  First.resize(Count);
  if (Merges && Keys.size() == 1 && Types[0]->physical() == Physical::Int64 && !anyNulls(Keys) &&
      !anyNulls(Wanted)) {
    findMerged(Buffers, First,
               [Own = Keys[0]->view<int64_t>(), In = Wanted[0]->view<int64_t>()](
                   size_t Head, size_t Row) { return Own[Head] <=> In[Row]; });
  } else if (Merges) {
    findMerged(Buffers, First,
               [&](size_t Head, size_t Row) { return compareKeys(Keys, Head, Wanted, Row); });
  } else if (Bitmap) {
    findRanked(*Wanted[0], First);
  } else {
    Buffers.Block.encode(Wanted, Count, nullFlags());
    Buffers.Hashes.resize_for_overwrite(Count);
    Buffers.Block.hash(0, Count, Buffers.Hashes.data());
    withKeyWidth(Encoded.width(), [&]<unsigned Width>() { findHashed<Width>(Buffers, First); });
  }
  if (anyNulls(Wanted))
    for (size_t Row = 0; Row < Count; ++Row)
      if (!canMatch(Wanted, Row))
        First[Row] = NoRow;
}

KeyFilterPtr JoinTable::filterFor(unsigned Key) const {
  return Bitmap ? Bitmap : std::make_shared<KeyFilter>(*Keys[Key]);
}

} // namespace hivec::exec
