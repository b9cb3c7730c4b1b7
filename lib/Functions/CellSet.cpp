#include "Functions/CellSet.h"

#include "Vector/Compare.h"

namespace hivec {

size_t CellSet::probe(const Vector &From, size_t Row) const {
  size_t Mask = Slots.size() - 1, Slot = hashCell(From, Row) & Mask;
  while (Slots[Slot] != NoRow && !equalCells(*Values, Slots[Slot], From, Row))
    Slot = (Slot + 1) & Mask;
  return Slot;
}

uint32_t CellSet::insert(const Vector &From, size_t Row) {
  uint32_t &Slot = Slots[probe(From, Row)];
  if (Slot != NoRow)
    return Slot;
  uint32_t Number = Slot = uint32_t(Values->size());
  Values->appendFrom(From, Row);
  if (Values->size() * 2 > Slots.size()) {
    Slots.assign(Slots.size() * 4, NoRow);
    for (uint32_t I = 0; I <= Number; ++I)
      Slots[probe(*Values, I)] = I;
  }
  return Number;
}

} // namespace hivec
