#include "Vector/Vector.h"

#include <llvm/ADT/STLExtras.h>

#include <cstdlib>

namespace hivec {

struct Vector::Heap {
  std::vector<std::unique_ptr<char[]>> Chunks;
  size_t Bytes = 0;
};

static size_t widthOf(const Type *Ty) {
  switch (Ty->physical()) {
  case Physical::Bool:
  case Physical::Struct:
    return 1;
  case Physical::Int128:
  case Physical::String:
    return 16;
  default:
    return 8;
  }
}

static bool hasParallelChildren(const Type *Ty) { return Ty->physical() >= Physical::Struct; }

template <typename T> static T *reallocate(T *Memory, size_t Bytes) {
  void *Grown = std::realloc(Memory, std::max<size_t>(Bytes, 1));
  if (!Grown)
    throw std::bad_alloc();
  return static_cast<T *>(Grown);
}

Vector::Vector(const Type *Ty) : Ty(Ty) {
  for (const Field &F : Ty->fields())
    Children.push_back(create(F.Ty));
}

Vector::~Vector() {
  std::free(Data);
  std::free(Nulls);
}

VectorPtr Vector::create(const Type *Ty) { return std::make_shared<Vector>(Ty); }

VectorPtr Vector::create(const Type *Ty, size_t Rows) {
  VectorPtr Result = create(Ty);
  Result->resize(Rows);
  return Result;
}

VectorPtr Vector::constantNull(const Type *Ty) {
  VectorPtr Result = create(Ty);
  Result->appendNull();
  Result->makeConstant();
  return Result;
}

VectorPtr Vector::constantOf(const Vector &Source, size_t Row) {
  VectorPtr Result = create(Source.Ty);
  Result->appendFrom(Source, Row);
  Result->makeConstant();
  return Result;
}

size_t Vector::bytes() const {
  size_t Total = Capacity * (widthOf(Ty) + mayHaveNulls()) + (Strings ? Strings->Bytes : 0);
  for (const VectorPtr &Child : Children)
    Total += Child->bytes();
  return Total;
}

bool *Vector::mutableNulls() {
  if (!Nulls)
    std::fill_n(Nulls = reallocate(Nulls, Capacity), Capacity, false);
  return Nulls;
}

void Vector::dropUnusedNulls() {
  if (Nulls && !llvm::is_contained(ArrayRef(Nulls, Size), true))
    std::free(std::exchange(Nulls, nullptr));
}

void Vector::growHeap(size_t Length) {
  constexpr size_t SmallestChunk = 64, LargestChunk = 1 << 20;
  if (!Strings)
    Strings = std::make_shared<Heap>();
  size_t Expected = std::max({SmallestChunk, Strings->Bytes, 8 * Size});
  size_t Bytes = std::max(Length, std::min(Expected, LargestChunk));
  HeapNext = Strings->Chunks.emplace_back(std::make_unique_for_overwrite<char[]>(Bytes)).get();
  HeapEnd = HeapNext + Bytes;
  Strings->Bytes += Bytes;
}

void Vector::shareStrings(const Vector &Other) {
  Owners.insert(Owners.end(), Other.Owners.begin(), Other.Owners.end());
  if (Other.Strings)
    Owners.push_back(Other.Strings);
}

void Vector::makeConstant() {
  assert(Size == 1 && "a constant holds one row");
  Mask = 0;
  if (!hasParallelChildren(Ty))
    return;
  for (VectorPtr &Child : Children) {
    if (Child->isConstant())
      continue;
    if (Child.use_count() > 1) // Others still read it as flat.
      Child = Child->gather({0});
    Child->makeConstant();
  }
}

void Vector::reserve(size_t Rows) {
  if (Rows <= Capacity)
    return;
  Rows = std::max(Rows, Capacity + Capacity / 2);
  Data = reallocate(Data, Rows * widthOf(Ty));
  if (Nulls)
    std::fill_n((Nulls = reallocate(Nulls, Rows)) + Capacity, Rows - Capacity, false);
  Capacity = Rows;
}

void Vector::appendDecimal(Int128 Unscaled) {
  if (Ty->physical() == Physical::Int64)
    append<int64_t>(int64_t(Unscaled));
  else
    append<Int128>(Unscaled);
}

void Vector::appendNull() {
  size_t Row = addRow(), Width = widthOf(Ty);
  std::memset(Data + Row * Width, 0, Width);
  setNull(Row);
  if (hasParallelChildren(Ty))
    for (const VectorPtr &Child : Children)
      Child->appendNull();
}

void Vector::appendFrom(const Vector &Source, size_t Row) {
  if (Source.isNull(Row))
    return appendNull();
  switch (Ty->physical()) {
  case Physical::List: {
    Span Items = Source.get<Span>(Row);
    for (size_t I = 0; I < Children.size(); ++I)
      child(I).appendRange(Source.child(I), Items.Offset, Items.Length);
    return closeList();
  }
  case Physical::Struct:
    for (size_t I = 0; I < Children.size(); ++I)
      child(I).appendFrom(Source.child(I), Row);
    return closeStruct();
  case Physical::Union: {
    size_t Tag = Source.get<int64_t>(Row);
    child(Tag).appendFrom(Source.child(Tag), Row);
    return closeUnion(Tag);
  }
  default:
    withScalarType(Ty->physical(), [&]<typename T>(T) { append<T>(Source.get<T>(Row)); });
  }
}

void Vector::appendRangeShared(const Vector &Source, size_t Begin, size_t Count) {
  reserve(Size + Count);
  if (Source.isConstant() || Ty->physical() >= Physical::List) {
    for (size_t I = 0; I < Count; ++I)
      appendFrom(Source, Begin + I);
    return;
  }
  if (Count == 0)
    return;
  size_t First = std::exchange(Size, Size + Count), Width = widthOf(Ty);
  std::memcpy(Data + First * Width, Source.Data + Begin * Width, Count * Width);
  if (Source.Nulls)
    std::memcpy(mutableNulls() + First, Source.Nulls + Begin, Count);
}

void Vector::appendRange(const Vector &Source, size_t Begin, size_t Count) {
  appendRangeShared(Source, Begin, Count);
  if (Ty->physical() == Physical::String && !Source.isConstant())
    for (size_t Row = Size - Count; Row < Size; ++Row)
      data<StringRef>()[Row] = isNull(Row) ? StringRef() : copyString(get<StringRef>(Row));
}

void Vector::closeUnion(size_t Tag) {
  for (size_t I = 0; I < Children.size(); ++I)
    if (I != Tag)
      child(I).appendNull();
  append<int64_t>(int64_t(Tag));
}

/// A gap reads row 0 and keeps none of its bits, so that there is no branch to mispredict.
template <typename T>
static void gatherValues(const void *From, void *To, ArrayRef<uint32_t> Rows, size_t Mask,
                         bool HasGaps) {
  const auto *In = static_cast<const T *>(From);
  auto *Out = static_cast<T *>(To);
  if (!HasGaps) {
    for (uint32_t Row : Rows)
      *Out++ = In[Row & Mask];
    return;
  }
  for (uint32_t Row : Rows) {
    int64_t Kept = -int64_t(Row != NoRow);
    asm("" : "+r"(Kept)); // Or the compiler would make a branch of it again.
    *Out++ = In[Row & Mask & Kept] & T(Kept);
  }
}

VectorPtr Vector::gather(ArrayRef<uint32_t> Rows) const {
  VectorPtr Result = create(Ty, Rows.size());
  uint32_t Greatest = 0;
  for (uint32_t Row : Rows)
    Greatest = std::max(Greatest, Row);
  const bool HasGaps = Greatest == NoRow;

  size_t Width = widthOf(Ty);
  auto *Gather = Width == 1   ? gatherValues<uint8_t>
                 : Width == 8 ? gatherValues<uint64_t>
                              : gatherValues<UInt128>;
  if (Size != 0)
    Gather(Data, Result->Data, Rows, Mask, HasGaps);
  else
    std::fill_n(Result->Data, Rows.size() * Width, 0);
  if (Nulls || HasGaps) {
    bool *__restrict Out = Result->mutableNulls();
    if (Nulls && Size != 0)
      gatherValues<uint8_t>(Nulls, Out, Rows, Mask, HasGaps);
    for (size_t I = 0, Count = HasGaps ? Rows.size() : 0; I < Count; ++I)
      Out[I] |= Rows.data()[I] == NoRow;
  }
  Result->shareStrings(*this);
  for (size_t I = 0; I < Children.size(); ++I)
    Result->Children[I] = hasParallelChildren(Ty) ? Children[I]->gather(Rows) : Children[I];
  return Result;
}

VectorPtr Vector::withType(const Type *Other) const {
  assert(Other->physical() == Ty->physical());
  VectorPtr Result = create(Other, Size);
  std::copy_n(Data, Size * widthOf(Ty), Result->Data);
  if (Nulls)
    std::copy_n(Nulls, Size, Result->mutableNulls());
  Result->Mask = Mask;
  Result->shareStrings(*this);
  for (size_t I = 0; I < Children.size(); ++I)
    Result->Children[I] = Children[I]->withType(Other->fields()[I].Ty);
  return Result;
}

VectorPtr flatten(const VectorPtr &V, size_t Rows) {
  return V->isConstant() ? V->gather(std::vector<uint32_t>(Rows)) : V;
}

} // namespace hivec
