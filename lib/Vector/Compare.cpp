#include "Vector/Compare.h"

#include "Vector/DateTime.h"
#include "Vector/Decimal.h"

#include <llvm/Support/xxhash.h>

#include <bit>
#include <cmath>

namespace hivec {

template <typename T> static int threeWay(T Left, T Right) {
  return (Left > Right) - (Left < Right);
}

/// NullOrder is -1 to put NULL first, and 1 to put it last.
template <int NullOrder>
static int compareIn(const Vector &Left, size_t LeftRow, const Vector &Right, size_t RightRow);

template <int NullOrder>
static int compareLists(const Vector &Left, Span A, const Vector &Right, Span B) {
  for (uint32_t I = 0; I < std::min(A.Length, B.Length); ++I)
    for (size_t C = 0; C < Left.numChildren(); ++C)
      if (int Order =
              compareIn<NullOrder>(Left.child(C), A.Offset + I, Right.child(C), B.Offset + I))
        return Order;
  return threeWay(A.Length, B.Length);
}

template <int NullOrder>
static int compareIn(const Vector &Left, size_t LeftRow, const Vector &Right, size_t RightRow) {
  bool LeftNull = Left.isNull(LeftRow), RightNull = Right.isNull(RightRow);
  if (LeftNull || RightNull)
    return NullOrder * (LeftNull - RightNull);
  switch (Left.type()->physical()) {
  case Physical::Bool:
    return threeWay(Left.get<bool>(LeftRow), Right.get<bool>(RightRow));
  case Physical::Int64:
    return threeWay(Left.get<int64_t>(LeftRow), Right.get<int64_t>(RightRow));
  case Physical::Double:
    return compareDoubles(Left.get<double>(LeftRow), Right.get<double>(RightRow));
  case Physical::Int128:
    return threeWay(Left.get<Int128>(LeftRow), Right.get<Int128>(RightRow));
  case Physical::String:
    return Left.get<StringRef>(LeftRow).compare(Right.get<StringRef>(RightRow));
  case Physical::List:
    return compareLists<NullOrder>(Left, Left.get<Span>(LeftRow), Right, Right.get<Span>(RightRow));
  case Physical::Struct:
    for (size_t C = 0; C < Left.numChildren(); ++C)
      if (int Order = compareIn<NullOrder>(Left.child(C), LeftRow, Right.child(C), RightRow))
        return Order;
    return 0;
  case Physical::Union:
    break;
  }
  int64_t Tag = Left.get<int64_t>(LeftRow);
  if (int Order = threeWay(Tag, Right.get<int64_t>(RightRow)))
    return Order;
  return compareIn<NullOrder>(Left.child(Tag), LeftRow, Right.child(Tag), RightRow);
}

int compareCells(const Vector &Left, size_t LeftRow, const Vector &Right, size_t RightRow) {
  return compareIn<-1>(Left, LeftRow, Right, RightRow);
}

int compareWithNullsLast(const Vector &Left, size_t LeftRow, const Vector &Right, size_t RightRow) {
  return compareIn<1>(Left, LeftRow, Right, RightRow);
}

static uint64_t mix(uint64_t Seed, uint64_t Value) {
  UInt128 Product = UInt128(Value ^ std::rotl(Seed, 23) ^ 0x2d358dccaa6c78a5) * 0x9e3779b97f4a7c15;
  return uint64_t(Product) ^ uint64_t(Product >> 64);
}

/// Java's doubleToLongBits, under which all NaNs are one.
static uint64_t bitsOf(double Value) {
  return std::isnan(Value) ? 0x7ff8000000000000 : std::bit_cast<uint64_t>(Value);
}

uint64_t hashCell(const Vector &Values, size_t Row) {
  uint64_t Hash = 0;
  if (Values.isNull(Row))
    return Hash;
  switch (Values.type()->physical()) {
  case Physical::Bool:
    return mix(0, Values.get<bool>(Row));
  case Physical::Int64:
    return mix(0, Values.get<int64_t>(Row));
  case Physical::Double:
    return mix(0, bitsOf(Values.get<double>(Row) + 0.0)); // Adding turns -0.0 into 0.0.
  case Physical::Int128: {
    Int128 Value = Values.get<Int128>(Row);
    return mix(mix(0, uint64_t(Value >> 64)), uint64_t(Value));
  }
  case Physical::String:
    return llvm::xxh3_64bits(Values.get<StringRef>(Row));
  case Physical::List: {
    Span Items = Values.get<Span>(Row);
    for (uint32_t Item = Items.Offset; Item < Items.end(); ++Item)
      for (size_t C = 0; C < Values.numChildren(); ++C)
        Hash = mix(Hash, hashCell(Values.child(C), Item));
    return Hash;
  }
  case Physical::Struct:
    for (size_t C = 0; C < Values.numChildren(); ++C)
      Hash = mix(Hash, hashCell(Values.child(C), Row));
    return Hash;
  case Physical::Union:
    break;
  }
  int64_t Tag = Values.get<int64_t>(Row);
  return mix(Tag, hashCell(Values.child(Tag), Row));
}

static uint32_t foldLong(uint64_t Value) { return uint32_t(Value ^ (Value >> 32)); }

static uint32_t hashBytes(uint32_t Hash, StringRef Bytes) {
  for (char Byte : Bytes)
    Hash = Hash * 31 + int8_t(Byte);
  return Hash;
}

/// java.math.BigDecimal's.
static uint32_t hashDecimal(Decimal Value) {
  Value = Value.trimmed();
  UInt128 Magnitude = Value.Unscaled < 0 ? -Value.Unscaled : Value.Unscaled;
  uint32_t Hash = 0;
  for (int Shift = 96; Shift >= 0; Shift -= 32)
    Hash = Hash * 31 + uint32_t(Magnitude >> Shift);
  return (Value.Unscaled < 0 ? -Hash : Hash) * 31 + Value.Scale;
}

static uint32_t floatBits(double Value) {
  return std::isnan(Value) ? 0x7fc00000 : std::bit_cast<uint32_t>(float(Value));
}

static uint32_t javaHashOfPrimitive(const Vector &Values, size_t Row) {
  switch (Values.type()->kind()) {
  case TypeKind::Boolean:
    return Values.get<bool>(Row);
  case TypeKind::BigInt:
    return foldLong(Values.get<int64_t>(Row));
  case TypeKind::Float:
    return floatBits(Values.get<double>(Row));
  case TypeKind::Double:
    return foldLong(bitsOf(Values.get<double>(Row)));
  case TypeKind::Decimal:
    return hashDecimal({Values.getDecimal(Row), Values.type()->scale()});
  case TypeKind::String:
    return hashBytes(0, Values.get<StringRef>(Row));
  case TypeKind::Varchar:
  case TypeKind::Char:
  case TypeKind::Binary:
    return hashBytes(1, Values.get<StringRef>(Row));
  case TypeKind::Timestamp:
  case TypeKind::TimestampTZ: {
    Int128 Nanos = Values.get<Int128>(Row);
    return foldLong(uint64_t(floorDiv(Nanos, NanosPerSecond)) << 30 |
                    floorMod(Nanos, NanosPerSecond));
  }
  case TypeKind::IntervalDayTime: {
    Int128 Nanos = Values.get<Int128>(Row);
    return (17 * 37 + foldLong(uint64_t(Nanos / NanosPerSecond))) * 37 +
           uint32_t(Nanos % NanosPerSecond);
  }
  case TypeKind::Void:
  case TypeKind::Unknown:
    return 0;
  default:
    return uint32_t(Values.get<int64_t>(Row));
  }
}

/// MurmurHash3's 32-bit form, with Hive's seed.
static uint32_t murmur3(StringRef Bytes) {
  auto Scramble = [](uint32_t K) { return std::rotl(K * 0xcc9e2d51, 15) * 0x1b873593; };
  uint32_t Hash = 104729;
  size_t Next = 0;
  for (; Next + 4 <= Bytes.size(); Next += 4) {
    uint32_t Block;
    std::memcpy(&Block, Bytes.data() + Next, 4);
    Hash = std::rotl(Hash ^ Scramble(Block), 13) * 5 + 0xe6546b64;
  }
  uint32_t Tail = 0; // Hive takes the last bytes as signed.
  for (unsigned Shift = 0; Next < Bytes.size(); ++Next, Shift += 8)
    Tail ^= uint32_t(int8_t(Bytes[Next])) << Shift;
  Hash ^= Scramble(Tail) ^ uint32_t(Bytes.size());
  Hash = (Hash ^ (Hash >> 16)) * 0x85ebca6b;
  Hash = (Hash ^ (Hash >> 13)) * 0xc2b2ae35;
  return Hash ^ (Hash >> 16);
}

static uint32_t murmurOfBigEndian(uint64_t Value, size_t Size) {
  char Bytes[8];
  for (size_t I = 0; I < Size; ++I)
    Bytes[I] = char(Value >> (8 * (Size - 1 - I)));
  return murmur3({Bytes, Size});
}

static uint32_t murmurOfPrimitive(const Vector &Values, size_t Row) {
  switch (Values.type()->kind()) {
  case TypeKind::Boolean:
  case TypeKind::TinyInt:
    return javaHashOfPrimitive(Values, Row);
  case TypeKind::SmallInt:
    return murmurOfBigEndian(Values.get<int64_t>(Row), 2);
  case TypeKind::BigInt:
    return murmurOfBigEndian(Values.get<int64_t>(Row), 8);
  case TypeKind::Double:
    return murmurOfBigEndian(bitsOf(Values.get<double>(Row)), 8);
  case TypeKind::String:
  case TypeKind::Varchar:
  case TypeKind::Char:
  case TypeKind::Binary:
    return murmur3(Values.get<StringRef>(Row));
  default:
    return murmurOfBigEndian(javaHashOfPrimitive(Values, Row), 4);
  }
}

using PrimitiveHash = uint32_t (*)(const Vector &, size_t);

static uint32_t hashNested(const Vector &Values, size_t Row, PrimitiveHash OfPrimitive) {
  uint32_t Hash = 0;
  if (Values.isNull(Row))
    return Hash;
  auto OfChild = [&](size_t C, size_t At) { return hashNested(Values.child(C), At, OfPrimitive); };
  switch (Values.type()->physical()) {
  case Physical::List: {
    Span Items = Values.get<Span>(Row);
    for (uint32_t Item = Items.Offset; Item < Items.end(); ++Item)
      Hash = Values.numChildren() == 1 ? Hash * 31 + OfChild(0, Item)
                                       : Hash + (OfChild(0, Item) ^ OfChild(1, Item));
    return Hash;
  }
  case Physical::Struct:
    for (size_t C = 0; C < Values.numChildren(); ++C)
      Hash = Hash * 31 + OfChild(C, Row);
    return Hash;
  case Physical::Union:
    return OfChild(Values.get<int64_t>(Row), Row);
  default:
    return OfPrimitive(Values, Row);
  }
}

static int32_t hashColumns(ArrayRef<VectorPtr> Columns, size_t Row, PrimitiveHash OfPrimitive) {
  uint32_t Hash = 0;
  for (const VectorPtr &Column : Columns)
    Hash = Hash * 31 + hashNested(*Column, Row, OfPrimitive);
  return int32_t(Hash);
}

int32_t javaHashCode(const Vector &Values, size_t Row) {
  return int32_t(hashNested(Values, Row, javaHashOfPrimitive));
}

int32_t javaHashCode(ArrayRef<VectorPtr> Columns, size_t Row) {
  return hashColumns(Columns, Row, javaHashOfPrimitive);
}

int32_t murmurHashCode(ArrayRef<VectorPtr> Columns, size_t Row) {
  return hashColumns(Columns, Row, murmurOfPrimitive);
}

} // namespace hivec
