// A set of cells of any one type, numbered in the order they were added.
#pragma once

#include "Vector/Vector.h"

namespace hivec {

class CellSet {
public:
  explicit CellSet(const Type *Ty) : Values(Vector::create(Ty)), Slots(16, NoRow) {}

  /// The number of the equal cell, which is added if there is none.
  uint32_t insert(const Vector &From, size_t Row);
  bool contains(const Vector &From, size_t Row) const { return Slots[probe(From, Row)] != NoRow; }
  const Vector &values() const { return *Values; }
  size_t bytes() const { return Values->bytes() + Slots.size() * sizeof(uint32_t); }

private:
  /// The slot that holds the cell, or the empty one where it belongs.
  size_t probe(const Vector &From, size_t Row) const;

  VectorPtr Values;
  std::vector<uint32_t> Slots;
};

} // namespace hivec
