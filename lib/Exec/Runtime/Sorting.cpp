// A stable radix sort, which compares almost nothing.
//
// The keys are cut into levels, each of which gives a row a 64-bit code whose order as a number is
// that of the keys. Numbers are counted from their least value, and take only the bits that their
// range needs, so several keys often fit one level. A string gives seven bytes at a time. A nested
// value is ranked by comparing.
//
// Rows are sorted by the code of the first level, from its highest bits down: a counting sort on
// the top bits in which the codes differ, then the same within each digit, and an insertion sort
// for a few rows. Only the rows whose codes tie are coded by the next level, so most later keys are
// never read.

#include "Exec/Runtime/Sorting.h"

#include "Vector/Compare.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/Endian.h>

#include <bit>

namespace hivec::exec {
namespace {

#pragma pack(push, 4)
/// Packed into 12 bytes, since moving these is most of the work.
struct Entry {
  uint64_t Code;
  uint32_t Row;
};
#pragma pack(pop)

// Unsigned numbers in the order of the values.
uint64_t ordinalOf(bool Value) { return Value; }
uint64_t ordinalOf(int64_t Value) { return uint64_t(Value) ^ uint64_t(1) << 63; }
UInt128 ordinalOf(Int128 Value) { return UInt128(Value) ^ UInt128(1) << 127; }
uint64_t ordinalOf(double Value) {
  if (Value != Value)
    return ~uint64_t(0);
  auto Bits = std::bit_cast<uint64_t>(Value + 0.0);
  return Bits >> 63 ? ~Bits : Bits | uint64_t(1) << 63;
}

template <typename F> void withNumbers(const Vector &Values, F Visit) {
  withScalarType(Values.type()->physical(), [&]<typename T>(T) {
    if constexpr (!std::is_same_v<T, StringRef>)
      Visit(Values.view<T>());
  });
}

int compareKey(const OrderKey &Key, const Vector &Left, size_t LeftRow, const Vector &Right,
               size_t RightRow) {
  bool LeftNull = Left.isNull(LeftRow), RightNull = Right.isNull(RightRow);
  if (LeftNull || RightNull)
    return Key.NullsFirst ? RightNull - LeftNull : LeftNull - RightNull;
  // A NULL inside a struct or an array goes where the key's own would.
  auto *Compare = Key.NullsFirst == Key.Descending ? compareWithNullsLast : compareCells;
  return Key.Descending ? Compare(Right, RightRow, Left, LeftRow)
                        : Compare(Left, LeftRow, Right, RightRow);
}

/// Some bits of a code: whether a key is NULL, or part of its distance from the least value.
struct BitField {
  const Vector *Values;
  bool IsNullFlag = false;
  bool Inverted; ///< For a descending key, or for NULLs that come first.
  unsigned Bits;
  unsigned Shift = 0; ///< 64 for the high half of a 128-bit distance.
  UInt128 Least = 0;

  void appendTo(MutableArrayRef<Entry> Entries) const {
    const uint64_t Flip = Inverted ? ~uint64_t(0) >> (64 - Bits) : 0;
    const unsigned Room = Bits - 1; // One shift by 64 would be undefined.
    auto Append = [&](Entry &Item, uint64_t Code) {
      Item.Code = Item.Code << Room << 1 | (Code ^ Flip);
    };
    if (IsNullFlag) {
      for (Entry &Item : Entries)
        Append(Item, Values->isNull(Item.Row));
      return;
    }
    withNumbers(*Values, [&](auto In) {
      using Ordinal = decltype(ordinalOf(In[0]));
      const auto Base = Ordinal(Least);
      const unsigned Dropped = Shift;
      for (Entry &Item : Entries)
        Append(Item,
               In.isNull(Item.Row) ? 0 : uint64_t((ordinalOf(In[Item.Row]) - Base) >> Dropped));
    });
  }
};

struct Level {
  std::vector<BitField> Fields;
  unsigned Bits = 0;
  /// Set instead of Fields, for strings and nested values.
  const Vector *Values = nullptr;
  OrderKey Key{};
};

constexpr size_t TextStep = 7;

/// The seven bytes from Depth on, and then how many are left, up to eight. So a text comes before a
/// longer one that goes on with zero bytes, and a count of eight says that a tie is not settled.
uint64_t textCode(StringRef Text, size_t Depth) {
  Text = Text.substr(Depth);
  if (Text.size() > TextStep)
    return (llvm::support::endian::read64be(Text.data()) & ~uint64_t(0xff)) | (TextStep + 1);
  uint64_t Code = Text.size();
  for (size_t I = 0; I < Text.size(); ++I)
    Code |= uint64_t(uint8_t(Text[I])) << (56 - 8 * I);
  return Code;
}

class Sorter {
public:
  Sorter(const Run &TheRun, const Batch &Input, ArrayRef<OrderKey> Keys) : TheRun(TheRun) {
    for (const OrderKey &Key : Keys)
      addKey(*Input[Key.Column], Key);
    Entries.resize_for_overwrite(Input.Rows);
    Spare.resize_for_overwrite(Input.Rows);
    for (uint32_t Row = 0; Row < Input.Rows; ++Row)
      Entries[Row].Row = Row;
  }

  /// All threads work together on the large ranges, and put the small ones aside. Then each takes
  /// whole ranges of those.
  Selection sort(unsigned Threads) {
    DeferBelow = Threads > 1 ? Entries.size() / (4 * size_t(Threads)) : 0;
    Helpers = Threads;
    sortFromLevel({0, Entries.size(), 0, 0});
    DeferBelow = 0;
    Helpers = 1;
    TheRun.forEach(Deferred.size(), Threads, [&](size_t I) { sortByCode(Deferred[I]); });
    Spare = {};
    Selection Order(Entries.size());
    for (size_t I = 0; I < Order.size(); ++I)
      Order[I] = Entries[I].Row;
    return Order;
  }

private:
  /// Entries that tie on all before the given level, and on Depth bytes of that one.
  struct Range {
    size_t Begin, Count, Level, Depth;
  };

  void addField(BitField Field) {
    if (Field.Bits == 0)
      return;
    if (Levels.empty() || Levels.back().Values || Levels.back().Bits + Field.Bits > 64)
      Levels.emplace_back();
    Levels.back().Fields.push_back(Field);
    Levels.back().Bits += Field.Bits;
  }

  void addKey(const Vector &Values, const OrderKey &Key) {
    if (Values.isConstant())
      return;
    if (Values.mayHaveNulls())
      addField({.Values = &Values, .IsNullFlag = true, .Inverted = Key.NullsFirst, .Bits = 1});
    if (Values.type()->physical() >= Physical::String)
      return Levels.push_back({{}, 0, &Values, Key});
    withNumbers(Values, [&](auto In) {
      decltype(ordinalOf(In[0])) Greatest = 0, Least = ~Greatest;
      for (size_t Row = 0, Rows = Values.size(); Row < Rows; ++Row) {
        if (In.isNull(Row))
          continue;
        Least = std::min(Least, ordinalOf(In[Row]));
        Greatest = std::max(Greatest, ordinalOf(In[Row]));
      }
      UInt128 Spread = Least < Greatest ? Greatest - Least : 0;
      unsigned High = std::bit_width(uint64_t(Spread >> 64));
      unsigned Low = High ? 64 : std::bit_width(uint64_t(Spread));
      addField({.Values = &Values,
                .Inverted = Key.Descending,
                .Bits = High,
                .Shift = 64,
                .Least = Least});
      addField({.Values = &Values, .Inverted = Key.Descending, .Bits = Low, .Least = Least});
    });
  }

  MutableArrayRef<Entry> entriesOf(const Range &Part) {
    return {Entries.data() + Part.Begin, Part.Count};
  }

  unsigned slicesOf(const Range &Part) const { return Part.Count < ParallelRows ? 1 : Helpers; }

  /// Calls Work with the number and the entries of each slice, side by side.
  template <typename F> void forEachSlice(const Range &Part, F Work) {
    unsigned Count = slicesOf(Part);
    if (Count == 1)
      return Work(0, entriesOf(Part));
    TheRun.forEach(Count, Count, [&](size_t I) {
      size_t Begin = Part.Count * I / Count;
      Work(I, entriesOf(Part).slice(Begin, Part.Count * (I + 1) / Count - Begin));
    });
  }

  static void encode(const Level &L, size_t Depth, MutableArrayRef<Entry> Slice) {
    if (L.Values) {
      const uint64_t Flip = L.Key.Descending ? ~uint64_t(0) : 0;
      VectorView<StringRef> In = L.Values->view<StringRef>();
      for (Entry &Item : Slice)
        Item.Code = (In.isNull(Item.Row) ? 0 : textCode(In[Item.Row], Depth)) ^ Flip;
      return;
    }
    constexpr size_t CachedEntries = 2048;
    for (size_t Begin = 0; Begin < Slice.size(); Begin += CachedEntries) {
      MutableArrayRef<Entry> Some = Slice.drop_front(Begin).take_front(CachedEntries);
      for (Entry &Item : Some)
        Item.Code = 0;
      for (const BitField &Field : L.Fields)
        Field.appendTo(Some);
    }
  }

  void sortFromLevel(Range Part) {
    if (Part.Count < 2 || Part.Level == Levels.size())
      return;
    const Level &L = Levels[Part.Level];
    if (L.Values && !L.Values->type()->isPrimitive())
      rankByComparing(L, entriesOf(Part));
    else
      forEachSlice(Part,
                   [&](size_t, MutableArrayRef<Entry> Slice) { encode(L, Part.Depth, Slice); });
    sortByCode(Part);
  }

  static void rankByComparing(const Level &L, MutableArrayRef<Entry> Slice) {
    auto Before = [&](const Entry &Left, const Entry &Right) {
      return compareKey(L.Key, *L.Values, Left.Row, *L.Values, Right.Row) < 0;
    };
    llvm::stable_sort(Slice, Before);
    for (size_t I = 0; I < Slice.size(); ++I)
      Slice[I].Code = I == 0 ? 0 : Slice[I - 1].Code + Before(Slice[I - 1], Slice[I]);
  }

  /// Goes on with entries that have one code: to the next bytes of a text that has more, and else
  /// to the next level.
  void breakTie(Range Part) {
    const Level &L = Levels[Part.Level];
    auto Left = uint8_t(L.Key.Descending ? ~Entries[Part.Begin].Code : Entries[Part.Begin].Code);
    if (L.Values && L.Values->type()->isPrimitive() && Left > TextStep)
      sortFromLevel({Part.Begin, Part.Count, Part.Level, Part.Depth + TextStep});
    else
      sortFromLevel({Part.Begin, Part.Count, Part.Level + 1, 0});
  }

  void insertionSort(Range Part) {
    MutableArrayRef<Entry> Slice = entriesOf(Part);
    for (size_t I = 1; I < Slice.size(); ++I) {
      Entry Moved = Slice[I];
      size_t At = I;
      for (; At > 0 && Slice[At - 1].Code > Moved.Code; --At)
        Slice[At] = Slice[At - 1];
      Slice[At] = Moved;
    }
    for (size_t Begin = 0, End = 0; Begin < Slice.size(); Begin = End) {
      while (++End < Slice.size() && Slice[End].Code == Slice[Begin].Code) {
      }
      if (End - Begin > 1)
        breakTie({Part.Begin + Begin, End - Begin, Part.Level, Part.Depth});
    }
  }

  /// One pass of the radix sort. Each slice counts its digits; the sums of the counts, digit by
  /// digit and slice by slice, are the places to which the entries move, which keeps ties in order.
  void sortByCode(Range Part) {
    constexpr size_t FewEntries = 24;
    constexpr unsigned MaxDigitBits = 10;
    if (Part.Count < DeferBelow)
      return Deferred.push_back(Part);
    if (Part.Count <= FewEntries)
      return insertionSort(Part);
    TheRun.checkCancelled();
    MutableArrayRef<Entry> Slice = entriesOf(Part);
    uint64_t Differing = 0;
    for (const Entry &Item : Slice)
      Differing |= Item.Code ^ Slice[0].Code;
    if (Differing == 0)
      return breakTie(Part);

    unsigned Top = std::bit_width(Differing);
    unsigned Bits = std::min({Top, MaxDigitBits, unsigned(std::bit_width(Part.Count))});
    const unsigned Shift = Top - Bits, Mask = (1u << Bits) - 1;
    // Each slice has a counter for each digit.
    const size_t Digits = Mask + 1;
    SmallVector<uint32_t, 256> Ends(Digits * slicesOf(Part));
    forEachSlice(Part, [=, All = Ends.data()](size_t I, ArrayRef<Entry> Own) {
      for (const Entry &Item : Own)
        ++All[I * Digits + (Item.Code >> Shift & Mask)];
    });
    uint32_t Total = 0;
    for (size_t Digit = 0; Digit < Digits; ++Digit)
      for (size_t At = Digit; At < Ends.size(); At += Digits)
        Total += std::exchange(Ends[At], Total);
    Entry *Out = Spare.data() + Part.Begin;
    forEachSlice(Part, [=, All = Ends.data()](size_t I, ArrayRef<Entry> Own) {
      for (const Entry &Item : Own)
        Out[All[I * Digits + (Item.Code >> Shift & Mask)]++] = Item;
    });
    forEachSlice(Part, [&](size_t, MutableArrayRef<Entry> Own) {
      std::copy_n(Out + (Own.begin() - Slice.begin()), Own.size(), Own.begin());
    });

    size_t Begin = 0;
    for (size_t End : ArrayRef(Ends).take_back(Digits)) {
      if (End - Begin > 1)
        sortByCode({Part.Begin + Begin, End - Begin, Part.Level, Part.Depth});
      Begin = End;
    }
  }

  const Run &TheRun;
  std::vector<Level> Levels;
  Buffer<Entry> Entries, Spare;
  /// Helpers split the entries together into ranges this small, which single threads then finish.
  size_t DeferBelow = 0;
  unsigned Helpers = 1;
  std::vector<Range> Deferred;
};

} // namespace

Selection sortRows(const Run &TheRun, const Batch &Input, ArrayRef<OrderKey> Keys,
                   unsigned Threads) {
  return Sorter(TheRun, Input, Keys).sort(Threads);
}

int compareRows(ArrayRef<OrderKey> Keys, const Batch &Left, size_t LeftRow, const Batch &Right,
                size_t RightRow) {
  for (const OrderKey &Key : Keys)
    if (int Order = compareKey(Key, *Left[Key.Column], LeftRow, *Right[Key.Column], RightRow))
      return Order;
  return 0;
}

std::vector<OrderKey> leadingKeys(unsigned Count) {
  std::vector<OrderKey> Keys;
  for (unsigned Column = 0; Column < Count; ++Column)
    Keys.push_back({Column});
  return Keys;
}

} // namespace hivec::exec
