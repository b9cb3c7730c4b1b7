#include "Exec/Runtime/Keys.h"

#include "Basic/Error.h"
#include "Vector/Compare.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/xxhash.h>

#include <bit>
#include <limits>

namespace hivec::exec {
namespace {

static_assert(std::endian::native == std::endian::little, "short strings are packed by loads");

// A string or nested value takes two words. A short string has its bytes in the first 15 and its
// length in the last. Anything else has a pointer, and then its hash with this bit set.
constexpr uint64_t PointerMark = uint64_t(1) << 63;
constexpr size_t MaxShortLength = 15;

template <typename T> uint64_t load(const char *Bytes) {
  T Value;
  std::memcpy(&Value, Bytes, sizeof(T));
  return Value;
}

template <typename T> const T &pointee(const uint64_t *Key) { return *std::bit_cast<T *>(Key[0]); }

void encodePointer(const void *Target, uint64_t Hash, uint64_t *Out) {
  Out[0] = std::bit_cast<uint64_t>(Target);
  Out[1] = Hash | PointerMark;
}

void encodeValue(const StringRef &Text, uint64_t *Out) {
  const char *Bytes = Text.data();
  size_t Length = Text.size();
  uint64_t Low = 0, High = 0;
  if (Length > MaxShortLength)
    return encodePointer(&Text, llvm::xxh3_64bits(Text), Out);
  // Loads that overlap cover any length without reading past the end.
  if (Length >= 8) {
    Low = load<uint64_t>(Bytes);
    High = load<uint64_t>(Bytes + Length - 8) >> 8 >> 8 * (15 - Length);
  } else if (Length >= 4) {
    Low = load<uint32_t>(Bytes) | load<uint32_t>(Bytes + Length - 4) << 8 * (Length - 4);
  } else if (Length != 0) {
    Low = load<uint8_t>(Bytes) | load<uint8_t>(Bytes + Length / 2) << 8 * (Length / 2) |
          load<uint8_t>(Bytes + Length - 1) << 8 * (Length - 1);
  }
  Out[0] = Low;
  Out[1] = High | uint64_t(Length) << 56;
}

void encodeValue(bool Value, uint64_t *Out) { *Out = Value; }
void encodeValue(int64_t Value, uint64_t *Out) { *Out = Value; }
void encodeValue(Int128 Value, uint64_t *Out) { std::memcpy(Out, &Value, sizeof(Value)); }
void encodeValue(double Value, uint64_t *Out) {
  // There is one NaN, and adding zero turns -0 into 0.
  *Out = std::bit_cast<uint64_t>(Value == Value ? Value + 0.0
                                                : std::numeric_limits<double>::quiet_NaN());
}

unsigned wordsFor(const Type *Ty) { return Ty->physical() < Physical::Int128 ? 1 : 2; }

} // namespace

KeyBlock::KeyBlock(ArrayRef<const Type *> Types) : NestedValues(Types.size()) {
  for (const Type *Ty : Types) {
    Parts.push_back({Ty, ValueWidth, Ty->physical() >= Physical::String});
    ValueWidth += wordsFor(Ty);
    HasPointers |= Parts.back().MayPoint;
  }
  Width = ValueWidth;
  if (HasPointers)
    Pointees = std::make_shared<llvm::BumpPtrAllocator>();
}

size_t KeyBlock::bytes() const {
  return Words.size_in_bytes() + (Pointees ? Pointees->getBytesAllocated() : 0) + NestedBytes;
}

void KeyBlock::encodePart(const Part &P, const Vector &Values) {
  uint64_t *Out = Words.data() + P.Offset;
  const size_t Count = Rows, Stride = Width, Size = wordsFor(P.Ty);
  if (!P.Ty->isPrimitive()) {
    for (size_t Row = 0; Row < Count; ++Row, Out += Stride)
      if (Values.isNull(Row))
        std::fill_n(Out, Size, 0);
      else
        encodePointer(new (*Pointees) Cell{&Values, Row}, hashCell(Values, Row), Out);
    return;
  }
  withScalarType(P.Ty->physical(), [&]<typename T>(T) {
    VectorView<T> In = Values.view<T>();
    for (size_t Row = 0; Row < Count; ++Row, Out += Stride)
      if (In.isNull(Row)) [[unlikely]]
        std::fill_n(Out, Size, 0);
      else
        encodeValue(In[Row], Out);
  });
}

void KeyBlock::encode(ArrayRef<VectorPtr> Columns, size_t NewRows, NullFlags Flags) {
  auto HasNulls = [](const VectorPtr &V) {
    return V->mayHaveNulls() && llvm::is_contained(ArrayRef(V->nulls(), V->size()), true);
  };
  if (Flags == Always || (Flags == IfNeeded && llvm::any_of(Columns, HasNulls)))
    Width = flaggedWidth();
  Rows = NewRows;
  Words.clear();
  if (Width == ValueWidth)
    Words.resize_for_overwrite(Rows * Width);
  else
    Words.resize(Rows * Width);
  if (Pointees)
    Pointees->Reset();
  for (size_t I = 0; I < Parts.size(); ++I) {
    const Vector &Values = *Columns[I];
    encodePart(Parts[I], Values);
    if (Width != ValueWidth && Values.mayHaveNulls())
      for (size_t Row = 0; Row < Rows; ++Row)
        Words[Row * Width + ValueWidth + I / 64] |= uint64_t(Values.isNull(Row)) << I % 64;
  }
}

void KeyBlock::gather(const KeyBlock &Source, ArrayRef<uint32_t> SourceRows) {
  Width = Source.Width;
  Rows = SourceRows.size();
  Words.resize_for_overwrite(Rows * Width);
  withKeyWidth(Width, [&]<unsigned Fixed>() {
    const size_t Size = Fixed ? Fixed : Width;
    const uint64_t *In = Source.Words.data();
    uint64_t *Out = Words.data();
    for (uint32_t Row : SourceRows)
      Out = std::copy_n(In + Row * Size, Size, Out);
  });
}

void KeyBlock::rearrange(ArrayRef<uint32_t> Places) {
  Buffer<uint64_t> Moved;
  Moved.resize_for_overwrite(Words.size());
  withKeyWidth(Width, [&]<unsigned Fixed>() {
    const size_t Size = Fixed ? Fixed : Width;
    const uint64_t *In = Words.data();
    for (uint32_t Place : Places)
      std::copy_n(std::exchange(In, In + Size), Size, Moved.data() + Place * Size);
  });
  Words = std::move(Moved);
}

/// Makes the last row point to copies of its long strings and nested values.
void KeyBlock::copyPointees() {
  for (size_t I = 0; I < Parts.size(); ++I) {
    const Part &P = Parts[I];
    uint64_t *Key = Words.end() - Width + P.Offset;
    if (!P.MayPoint || !(Key[1] & PointerMark))
      continue;
    if (P.Ty->isPrimitive()) {
      // The text follows its reference, so that one prefetch brings both.
      auto *Copy = Pointees->Allocate<StringRef>();
      encodePointer(new (Copy) StringRef(pointee<StringRef>(Key).copy(*Pointees)), Key[1], Key);
      continue;
    }
    VectorPtr &Copies = NestedValues[I];
    if (!Copies)
      Copies = Vector::create(P.Ty);
    NestedBytes -= Copies->size() ? Copies->bytes() : 0;
    Copies->appendFrom(*pointee<Cell>(Key).Values, pointee<Cell>(Key).Row);
    NestedBytes += Copies->bytes();
    encodePointer(new (*Pointees) Cell{Copies.get(), Copies->size() - 1}, Key[1], Key);
  }
}

void KeyBlock::addNullFlags() {
  if (Width != ValueWidth)
    return;
  unsigned Wide = flaggedWidth();
  Buffer<uint64_t> Widened(Rows * Wide);
  for (size_t Row = 0; Row < Rows; ++Row)
    std::copy_n(row(Row), Width, Widened.data() + Row * Wide);
  Words = std::move(Widened);
  Width = Wide;
}

/// Leaves out pointers and NULL flags, so that a key has one hash in every block.
void KeyBlock::hash(size_t Begin, size_t Count, uint64_t *Hashes) const {
  std::fill_n(Hashes, Count, 0);
  const size_t Stride = Width;
  for (const Part &P : Parts) {
    const uint64_t *Key = row(Begin) + P.Offset;
    if (wordsFor(P.Ty) == 1) {
      for (size_t I = 0; I < Count; ++I, Key += Stride)
        Hashes[I] = mixHash(Hashes[I], Key[0]);
      continue;
    }
    const uint64_t Mark = P.MayPoint ? PointerMark : 0;
    for (size_t I = 0; I < Count; ++I, Key += Stride)
      Hashes[I] = mixHash(mixHash(Hashes[I], Key[1] & Mark ? 0 : Key[0]), Key[1]);
  }
}

void KeyBlock::prefetchPointees(const uint64_t *Key) const {
  for (const Part &P : Parts) {
    if (!P.MayPoint || !(Key[P.Offset + 1] & PointerMark))
      continue;
    __builtin_prefetch(std::bit_cast<const char *>(Key[P.Offset]));
    __builtin_prefetch(std::bit_cast<const char *>(Key[P.Offset] + 48));
  }
}

bool KeyBlock::equalPointees(const uint64_t *Left, const uint64_t *Right) const {
  for (const Part &P : Parts) {
    const uint64_t *First = Left + P.Offset, *Second = Right + P.Offset;
    if (wordsFor(P.Ty) == 2 && First[1] != Second[1])
      return false;
    if (First[0] == Second[0])
      continue;
    if (!P.MayPoint || !(First[1] & PointerMark))
      return false;
    if (P.Ty->isPrimitive() ? pointee<StringRef>(First) != pointee<StringRef>(Second)
                            : !equalCells(*pointee<Cell>(First).Values, pointee<Cell>(First).Row,
                                          *pointee<Cell>(Second).Values, pointee<Cell>(Second).Row))
      return false;
  }
  return std::equal(Left + ValueWidth, Left + Width, Right + ValueWidth);
}

VectorPtr KeyBlock::decodePart(unsigned Index, size_t Begin, size_t Count) const {
  const Part &P = Parts[Index];
  const uint64_t *Key = row(Begin) + P.Offset;
  const size_t Stride = Width;
  if (!P.Ty->isPrimitive()) {
    Selection Copies(Count);
    for (size_t I = 0; I < Count; ++I, Key += Stride)
      Copies[I] = Key[1] ? pointee<Cell>(Key).Row : NoRow;
    return NestedValues[Index] ? NestedValues[Index]->gather(Copies) : Vector::constantNull(P.Ty);
  }
  VectorPtr Values = Vector::create(P.Ty, Count);
  withScalarType(P.Ty->physical(), [&]<typename T>(T) {
    T *Out = Values->data<T>();
    if constexpr (std::is_same_v<T, StringRef>) {
      Values->keepAlive(Pointees);
      for (size_t I = 0; I < Count; ++I, Key += Stride)
        Out[I] = Key[1] & PointerMark
                     ? pointee<StringRef>(Key)
                     : Values->copyString({reinterpret_cast<const char *>(Key), Key[1] >> 56});
    } else {
      for (size_t I = 0; I < Count; ++I, Key += Stride)
        std::memcpy(Out + I, Key, sizeof(T));
    }
  });
  if (Width != ValueWidth)
    for (size_t I = 0; I < Count; ++I)
      if (row(Begin + I)[ValueWidth + Index / 64] >> Index % 64 & 1)
        Values->setNull(I);
  return Values;
}

void KeyBlock::decode(size_t Begin, size_t Count, std::vector<BatchColumn> &Out) const {
  for (unsigned I = 0; I < Parts.size(); ++I)
    Out.emplace_back(decodePart(I, Begin, Count));
}

Buffer<uint64_t> hashRows(const Batch &Rows, ArrayRef<unsigned> Columns) {
  VectorList Keys = columnsAt(Rows, Columns);
  KeyBlock Block(typesOf(Keys));
  Block.encode(Keys, Rows.Rows, KeyBlock::Never);
  Buffer<uint64_t> Hashes;
  Hashes.resize_for_overwrite(Rows.Rows);
  Block.hash(0, Rows.Rows, Hashes.data());
  return Hashes;
}

/// Keeps the table at most two thirds full. Growing reads only the tags.
void GroupTable::reserve(size_t Groups) {
  if (Groups + Groups / 2 < Slots.size())
    return;
  if (Groups > NoRow / 2)
    fail(ErrorMsg::LIMIT_EXCEEDED, "an aggregation cannot hold {} groups in memory", Groups);
  std::vector<Slot> Grown(llvm::NextPowerOf2(Groups + Groups / 2));
  size_t Mask = Grown.size() - 1;
  for (Slot Totals : Slots) {
    if (!Totals.RowPlusOne)
      continue;
    size_t At = Totals.Tag & Mask;
    while (Grown[At].RowPlusOne)
      At = (At + 1) & Mask;
    Grown[At] = Totals;
  }
  Slots = std::move(Grown);
}

/// In a table that outgrows the cache, each row would wait for its slot and then for the key that
/// the slot names. So the loop asks for the slot of a row far ahead, and for the key of one half as
/// far, whose slot has come by then; and likewise for the text of long strings.
template <unsigned Width>
void GroupTable::probe(const KeyBlock &Block, uint32_t *Groups, bool MayGrow) {
  constexpr size_t CachedSlots = 1 << 15, Ahead = 12;
  const size_t Mask = Slots.size() - 1, Count = Block.rows(), Stride = Width ? Width : Keys.width();
  const uint64_t *Hash = Hashes.data(), *Key = Block.row(0);
  Slot *Table = Slots.data();
  const size_t Prefetched = Slots.size() > CachedSlots && Count > 2 * Ahead ? Count - 2 * Ahead : 0;
  for (size_t I = 0; I < Count; ++I, Key += Stride) {
    if (I < Prefetched) {
      __builtin_prefetch(&Table[Hash[I + 2 * Ahead] & Mask]);
      Slot Soon = Table[Hash[I + Ahead] & Mask];
      __builtin_prefetch(Keys.row(0) + (Soon.RowPlusOne ? Soon.RowPlusOne - 1 : 0) * Stride);
    }
    if (Width != 1 && Keys.hasPointers() && I + Ahead < Count) {
      Keys.prefetchPointees(Key + Ahead * Stride);
      if (Slot Soon = Table[Hash[I + Ahead / 2] & Mask]; I < Prefetched && Soon.RowPlusOne)
        Keys.prefetchPointees(Keys.row(Soon.RowPlusOne - 1));
    }
    auto Tag = uint32_t(Hash[I]);
    for (size_t At = Tag & Mask;; At = (At + 1) & Mask) {
      Slot &Totals = Table[At];
      if (Totals.RowPlusOne) {
        if (Totals.Tag != Tag ||
            !Keys.equal<Width>(Keys.row(0) + (Totals.RowPlusOne - 1) * Stride, Key))
          continue;
      } else if (MayGrow) {
        Keys.adopt<Width>(Key);
        Totals = {Tag, uint32_t(Keys.rows())};
      }
      Groups[I] = Totals.RowPlusOne - 1;
      break;
    }
  }
}

void GroupTable::find(KeyBlock &Block, Selection &Groups, bool MayGrow) {
  if (Block.width() != Keys.width()) {
    Block.addNullFlags();
    Keys.addNullFlags();
  }
  reserve(size() + (MayGrow ? Block.rows() : 0));
  Hashes.resize_for_overwrite(Block.rows());
  Block.hash(0, Block.rows(), Hashes.data());
  Groups.resize(Block.rows());
  withKeyWidth(Keys.width(),
               [&]<unsigned Width>() { probe<Width>(Block, Groups.data(), MayGrow); });
}

} // namespace hivec::exec
