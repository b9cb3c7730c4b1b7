#include "Vector/Compare.h"

#include <llvm/Support/xxhash.h>

#include <bit>
#include <cmath>

namespace hivec {

template <typename T> static int threeWay(T Left, T Right) {
  return (Left > Right) - (Left < Right);
}

/// NullOrder is -1 to put NULL first, and 1 to put it last. SignedZeros puts -0.0 before 0.0.
template <int NullOrder, bool SignedZeros = false>
static int compareIn(const Vector &Left, size_t LeftRow, const Vector &Right, size_t RightRow);

template <int NullOrder, bool SignedZeros>
static int compareLists(const Vector &Left, Span First, const Vector &Right, Span Second) {
  for (uint32_t I = 0; I < std::min(First.Length, Second.Length); ++I)
    for (size_t C = 0; C < Left.numChildren(); ++C)
      if (int Order = compareIn<NullOrder, SignedZeros>(Left.child(C), First.Offset + I,
                                                        Right.child(C), Second.Offset + I))
        return Order;
  return threeWay(First.Length, Second.Length);
}

template <int NullOrder, bool SignedZeros>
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
    if (SignedZeros && Left.get<double>(LeftRow) == 0 && Right.get<double>(RightRow) == 0)
      return std::signbit(Right.get<double>(RightRow)) - std::signbit(Left.get<double>(LeftRow));
    return compareDoubles(Left.get<double>(LeftRow), Right.get<double>(RightRow));
  case Physical::Int128:
    return threeWay(Left.get<Int128>(LeftRow), Right.get<Int128>(RightRow));
  case Physical::String:
    return Left.get<StringRef>(LeftRow).compare(Right.get<StringRef>(RightRow));
  case Physical::List:
    return compareLists<NullOrder, SignedZeros>(Left, Left.get<Span>(LeftRow), Right,
                                                Right.get<Span>(RightRow));
  case Physical::Struct:
    for (size_t C = 0; C < Left.numChildren(); ++C)
      if (int Order =
              compareIn<NullOrder, SignedZeros>(Left.child(C), LeftRow, Right.child(C), RightRow))
        return Order;
    return 0;
  case Physical::Union:
    break;
  }
  int64_t Tag = Left.get<int64_t>(LeftRow);
  if (int Order = threeWay(Tag, Right.get<int64_t>(RightRow)))
    return Order;
  return compareIn<NullOrder, SignedZeros>(Left.child(Tag), LeftRow, Right.child(Tag), RightRow);
}

int compareCells(const Vector &Left, size_t LeftRow, const Vector &Right, size_t RightRow) {
  return compareIn<-1>(Left, LeftRow, Right, RightRow);
}

int compareWithNullsLast(const Vector &Left, size_t LeftRow, const Vector &Right, size_t RightRow) {
  return compareIn<1>(Left, LeftRow, Right, RightRow);
}

bool identicalCells(const Vector &Left, size_t LeftRow, const Vector &Right, size_t RightRow) {
  return compareIn<-1, /*SignedZeros=*/true>(Left, LeftRow, Right, RightRow) == 0;
}

static uint64_t mix(uint64_t Seed, uint64_t Value) {
  UInt128 Product = UInt128(Value ^ std::rotl(Seed, 23) ^ 0x2d358dccaa6c78a5) * 0x9e3779b97f4a7c15;
  return uint64_t(Product) ^ uint64_t(Product >> 64);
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
    return mix(0, doubleToLongBits(Values.get<double>(Row) + 0.0)); // Adding turns -0.0 into 0.0.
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

} // namespace hivec
