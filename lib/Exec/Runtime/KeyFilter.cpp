#include "Exec/Runtime/KeyFilter.h"

#include "Exec/Runtime/Keys.h"
#include "Vector/Compare.h"

namespace hivec::exec {
namespace {

struct Bounds {
  int64_t Least = INT64_MAX, Greatest = INT64_MIN;

  explicit Bounds(const Vector &Keys) {
    if (Keys.type()->physical() != Physical::Int64)
      return;
    VectorView<int64_t> In = Keys.view<int64_t>();
    for (size_t Row = 0, Rows = Keys.size(); Row < Rows; ++Row) {
      if (In.isNull(Row))
        continue;
      Least = std::min(Least, In[Row]);
      Greatest = std::max(Greatest, In[Row]);
    }
  }

  bool areKnown() const { return Least <= Greatest; }
  bool areClose(size_t Rows) const {
    // A bitmap must be small enough for the cache, or not much larger than a hash table.
    uint64_t Allowed = std::max<uint64_t>(128 * Rows, std::min<uint64_t>(Rows << 16, 1 << 23));
    return areKnown() && uint64_t(Greatest) - uint64_t(Least) < Allowed;
  }
};

/// A key sets three bits of one word.
uint64_t bloomBits(uint64_t Hash) {
  return uint64_t(1) << (Hash >> 58) | uint64_t(1) << (Hash >> 52 & 63) |
         uint64_t(1) << (Hash >> 46 & 63);
}

/// Calls Visit with each row that is not NULL, and its hash.
template <typename F> void forEachHash(const Vector &Values, size_t Rows, F Visit) {
  bool IsInteger = Values.type()->physical() == Physical::Int64;
  VectorView<int64_t> In = Values.view<int64_t>();
  for (uint32_t Row = 0; Row < Rows; ++Row)
    if (!In.isNull(Row))
      Visit(Row, IsInteger ? mixHash(0, In[Row]) : hashCell(Values, Row));
}

} // namespace

bool KeyFilter::wouldBeExact(const Vector &Keys) { return Bounds(Keys).areClose(Keys.size()); }

KeyFilter::KeyFilter(const Vector &Keys) {
  Bounds B(Keys);
  size_t Rows = Keys.size();
  if (B.areKnown()) {
    Least = Vector::constant<int64_t>(Keys.type(), B.Least);
    Greatest = Vector::constant<int64_t>(Keys.type(), B.Greatest);
  }
  if (!B.areClose(Rows)) {
    Bits.resize(llvm::NextPowerOf2(Rows / 4));
    size_t Mask = Bits.size() - 1;
    forEachHash(Keys, Rows, [&](uint32_t, uint64_t Hash) { Bits[Hash & Mask] |= bloomBits(Hash); });
    return;
  }
  Base = B.Least;
  Range = uint64_t(B.Greatest) - Base + 1;
  Bits.resize(Range / 64 + 1);
  VectorView<uint64_t> In = Keys.view<uint64_t>();
  for (size_t Row = 0; Row < Rows; ++Row)
    if (uint64_t Offset = In[Row] - uint64_t(B.Least); !In.isNull(Row))
      Bits[Offset / 64] |= uint64_t(1) << Offset % 64;
}

Selection KeyFilter::select(const Vector &Values, size_t Rows) const {
  Selection Kept(Rows);
  uint32_t *Out = Kept.data();
  const uint64_t *Words = Bits.data();
  if (isExact()) {
    VectorView<uint64_t> In = Values.view<uint64_t>();
    for (uint32_t Row = 0; Row < Rows; ++Row) {
      uint64_t Offset = std::min(In[Row] - Base, Range);
      *Out = Row;
      Out += (Words[Offset / 64] >> Offset % 64 & 1) & !In.isNull(Row);
    }
  } else {
    size_t Mask = Bits.size() - 1;
    forEachHash(Values, Rows, [&](uint32_t Row, uint64_t Hash) {
      *Out = Row;
      Out += (bloomBits(Hash) & ~Words[Hash & Mask]) == 0;
    });
  }
  Kept.resize(Out - Kept.data());
  return Kept;
}

} // namespace hivec::exec
