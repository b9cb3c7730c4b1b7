// One column's values for a run of rows. Basic/Type.h says how each type is held.
#pragma once

#include "Basic/Type.h"

#include <cstring>
#include <memory>
#include <utility>

namespace hivec {

class Vector;
/// A vector is never changed once another operator or thread can see it.
using VectorPtr = std::shared_ptr<Vector>;

/// The rows of a list's children that make up one array or map.
struct Span {
  uint32_t Offset, Length;

  uint32_t end() const { return Offset + Length; }
};

/// In a list of row numbers: a NULL in place of a row, as an outer join needs.
constexpr uint32_t NoRow = ~0u;

/// Reads flat and constant vectors alike, without a branch.
template <typename T> struct VectorView {
  const T *Values;
  const bool *Nulls; ///< Null when no row is NULL.
  size_t Mask;       ///< 0 for a constant, else all ones.

  const T &operator[](size_t Row) const { return Values[Row & Mask]; }
  bool isNull(size_t Row) const { return Nulls && Nulls[Row & Mask]; }
};

/// A vector is flat, or constant: one value that stands for any number of rows. A constant struct's
/// or union's children are constant too; a list's children are always flat. The value under a NULL
/// is unspecified: it must not be followed, if it is a string or a span.
class Vector {
public:
  /// An empty vector to append to.
  static VectorPtr create(const Type *Ty);
  /// Rows rows, none NULL, whose values the caller writes through data(). Children stay empty.
  static VectorPtr create(const Type *Ty, size_t Rows);
  static VectorPtr constantNull(const Type *Ty);
  /// T is the physical type: bool, int64_t, double, Int128 or StringRef, whose text is copied.
  template <typename T> static VectorPtr constant(const Type *Ty, T Value) {
    VectorPtr Result = create(Ty);
    Result->append<T>(Value);
    Result->makeConstant();
    return Result;
  }
  /// A copy of one row of Source.
  static VectorPtr constantOf(const Vector &Source, size_t Row);

  explicit Vector(const Type *Ty);
  Vector(const Vector &) = delete;
  Vector &operator=(const Vector &) = delete;
  ~Vector();

  const Type *type() const { return Ty; }
  /// The number of rows held: 1 for a constant.
  size_t size() const { return Size; }
  bool isConstant() const { return Mask == 0; }
  /// Memory held, with strings and children.
  size_t bytes() const;

  // Reading.
  bool mayHaveNulls() const { return Nulls != nullptr; }
  const bool *nulls() const { return Nulls; }
  bool isNull(size_t Row) const { return Nulls && Nulls[Row & Mask]; }
  template <typename T> const T *data() const { return reinterpret_cast<const T *>(Data); }
  template <typename T> const T &get(size_t Row) const { return data<T>()[Row & Mask]; }
  template <typename T> VectorView<T> view() const { return {data<T>(), Nulls, Mask}; }
  /// A decimal's unscaled value, whichever width holds it.
  Int128 getDecimal(size_t Row) const {
    return Ty->physical() == Physical::Int64 ? Int128(get<int64_t>(Row)) : get<Int128>(Row);
  }
  size_t numChildren() const { return Children.size(); }
  const Vector &child(size_t Index) const { return *Children[Index]; }
  const VectorPtr &childPtr(size_t Index) const { return Children[Index]; }

  // Writing in place.
  template <typename T> T *data() { return reinterpret_cast<T *>(Data); }
  /// The NULL flags, made (all false) on first use.
  bool *mutableNulls();
  /// Frees the flags if none is set.
  void dropUnusedNulls();
  void setNull(size_t Row) { (Nulls ? Nulls : mutableNulls())[Row] = true; }
  Vector &child(size_t Index) { return *Children[Index]; }
  void setChild(size_t Index, VectorPtr Child) { Children[Index] = std::move(Child); }
  /// Memory for text that lives as long as this vector, and as those that share its strings.
  char *allocateString(size_t Length) {
    if (size_t(HeapEnd - HeapNext) < Length)
      growHeap(Length);
    return std::exchange(HeapNext, HeapNext + Length);
  }
  StringRef copyString(StringRef Text) {
    if (Text.empty())
      return "";
    return {static_cast<char *>(std::memcpy(allocateString(Text.size()), Text.data(), Text.size())),
            Text.size()};
  }
  /// Lets this vector's strings point into Owner's memory, such as a file's buffer.
  void keepAlive(std::shared_ptr<const void> Owner) { Owners.push_back(std::move(Owner)); }
  /// Lets this vector's strings point into those of Other.
  void shareStrings(const Vector &Other);
  /// Turns a vector of one row into a constant.
  void makeConstant();

  // Appending. Text is copied, so the result depends on no other vector.
  void reserve(size_t Rows);
  /// Sets the number of rows; new ones are unwritten and not NULL. Children are left alone.
  void resize(size_t Rows) {
    reserve(Rows);
    Size = Rows;
  }
  template <typename T> void append(std::type_identity_t<T> Value) {
    if constexpr (std::is_same_v<T, StringRef>)
      Value = copyString(Value);
    size_t Row = addRow();
    data<T>()[Row] = Value;
  }
  /// Without a copy, of text that this vector keeps alive.
  void appendShared(StringRef Text) {
    size_t Row = addRow();
    data<StringRef>()[Row] = Text;
  }
  void appendDecimal(Int128 Unscaled);
  void appendNull();
  void appendFrom(const Vector &Source, size_t Row);
  void appendRange(const Vector &Source, size_t Begin, size_t Count);
  /// The same, but a column of text goes on pointing into Source, which this vector keeps alive.
  void appendRangeShared(const Vector &Source, size_t Begin, size_t Count);
  /// Ends an array or map: it holds the child rows appended since the previous one ended.
  void closeList() {
    auto End = uint32_t(child(0).size());
    append<Span>({ListEnd, End - ListEnd});
    ListEnd = End;
  }
  /// Ends a struct, after one value was appended to each child.
  void closeStruct() { addRow(); }
  /// Ends a union, after one value was appended to child Tag.
  void closeUnion(size_t Tag);

  // Deriving. The results share strings and lists' children with this vector.
  /// A flat vector of the given rows, which may repeat or be NoRow.
  VectorPtr gather(ArrayRef<uint32_t> Rows) const;
  /// The same values under another type with the same physical form.
  VectorPtr withType(const Type *Other) const;

private:
  size_t addRow() {
    if (Size == Capacity)
      reserve(Size < 8 ? 8 : 2 * Size);
    return Size++;
  }
  void growHeap(size_t Length);

  struct Heap;
  const Type *Ty;
  size_t Size = 0, Capacity = 0, Mask = ~size_t(0);
  char *Data = nullptr;
  bool *Nulls = nullptr;
  char *HeapNext = nullptr, *HeapEnd = nullptr;
  uint32_t ListEnd = 0;
  std::shared_ptr<Heap> Strings;
  std::vector<std::shared_ptr<const void>> Owners;
  std::vector<VectorPtr> Children;
};

/// V itself when it is flat; else its value, Rows times.
VectorPtr flatten(const VectorPtr &V, size_t Rows);

/// Calls Fn with a value of the C++ type that holds Layout, which must be one of the five scalars.
template <typename F> decltype(auto) withScalarType(Physical Layout, F &&Fn) {
  switch (Layout) {
  case Physical::Bool:
    return Fn(bool());
  case Physical::Double:
    return Fn(double());
  case Physical::Int128:
    return Fn(Int128());
  case Physical::String:
    return Fn(StringRef());
  default:
    return Fn(int64_t());
  }
}

} // namespace hivec
