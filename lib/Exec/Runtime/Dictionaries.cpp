#include "Exec/Runtime/Dictionaries.h"

#include "Basic/Error.h"
#include "Exec/Runtime/Keys.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/MathExtras.h>

namespace hivec::exec {

/// More entries than this would not stay in the cache.
constexpr size_t MaxEntries = 1 << 18;

/// Computing all entries is a loss when a filter has left fewer rows than there are entries, so it
/// waits until twice as many rows have come.
bool DictionaryResults::prepare(const CodedColumn &Column, Computation Compute) {
  size_t Entries = Column.Codes ? Column.Dictionary->size() : 0;
  if (Entries == 0 || Entries > MaxEntries)
    return false;
  if (Column.Dictionary != Dictionary) {
    *this = {};
    Dictionary = Column.Dictionary;
  }
  RowsSeen += Column.Codes->size();
  if (Results || HasFailed || RowsSeen < 2 * Entries)
    return Results != nullptr;
  Selection All = rowRange(0, Entries + 1);
  All.back() = NoRow;
  try {
    Results = flatten(Compute(Dictionary->gather(All)), All.size());
  } catch (const Error &) {
    // No row need have the entry that failed. One that does will fail on its own.
    HasFailed = true;
    return false;
  }
  // Without the flag that only NULL itself has set, later work on the rows is quicker.
  if (Results->isNull(Entries)) {
    All.pop_back();
    Results = Results->gather(All);
    Results->dropUnusedNulls();
  }
  return true;
}

CodedColumn DictionaryResults::find(const CodedColumn &Column, Computation Compute) {
  if (!prepare(Column, Compute))
    return {};
  if (Results->size() == Dictionary->size() || !llvm::is_contained(*Column.Codes, NoRow))
    return {Results, Column.Codes};
  Selection Codes = *Column.Codes;
  for (uint32_t &Code : Codes)
    Code = std::min(Code, uint32_t(Dictionary->size()));
  return {Results, share(std::move(Codes))};
}

std::optional<Selection> DictionaryResults::select(const CodedColumn &Column, Computation Compute) {
  if (!prepare(Column, Compute))
    return std::nullopt;
  if (AreTrue.empty()) {
    AreTrue.resize(Dictionary->size() + 1);
    for (size_t Entry = 0; Entry < Results->size(); ++Entry)
      AreTrue[Entry < Dictionary->size() ? Entry + 1 : 0] = isTrue(*Results, Entry);
  }
  // Adding one turns NoRow into 0.
  return selectWhere(Column.Codes->size(), [Table = AreTrue.data(), Codes = Column.Codes->data()](
                                               uint32_t Row) { return Table[Codes[Row] + 1]; });
}

void CodeCombinations::Digit::findClasses() {
  const TypeList Types = typesOf(Dictionaries);
  KeyBlock Block(Types);
  Block.encode(Dictionaries, Base - 1, KeyBlock::IfNeeded);
  GroupTable Table(Types);
  Table.find(Block, Classes);
  Classes.insert(Classes.begin(), Table.size());
  Base = Table.size() + 1;
}

size_t CodeCombinations::combinations() const {
  size_t Product = 1;
  for (const Digit &Each : Digits)
    Product = llvm::SaturatingMultiply(Product, Each.Base);
  return Product;
}

bool CodeCombinations::rest() {
  constexpr unsigned RestingBatches = 16;
  Resting = RestingBatches;
  return false;
}

bool CodeCombinations::locate(const Batch &Rows, size_t Count, Selection &Slots) {
  if (Resting != 0 && --Resting != 0)
    return false;
  decltype(Shape) Next;
  SmallVector<SelectionPtr, 4> Codes;
  size_t Entries = 0;
  for (const BatchColumn &Column : ArrayRef(Rows.Columns).take_front(Count)) {
    auto [Dictionary, Own] = Column.coded();
    if (!Dictionary || Dictionary->size() >= MaxEntries)
      return rest();
    if (Own && !llvm::is_contained(Codes, Own)) {
      Codes.push_back(Own);
      Entries += Dictionary->size();
    }
    Next.emplace_back(Dictionary,
                      Own ? std::optional<size_t>(llvm::find(Codes, Own) - Codes.begin())
                          : std::nullopt);
  }
  if (Next != Shape) {
    Shape = std::move(Next);
    Digits.assign(Codes.size(), {});
    for (const auto &[Dictionary, Place] : Shape)
      if (Place) {
        Digits[*Place].Dictionaries.push_back(Dictionary);
        Digits[*Place].Base = Dictionary->size() + 1;
      }
    Numbers.clear();
    RowsSeen = 0;
  }
  RowsSeen += Rows.Rows;
  if (combinations() > MaxEntries) {
    if (!Digits.front().Classes.empty())
      return rest();
    if (RowsSeen < RowsOfEntry * Entries)
      return false;
    llvm::for_each(Digits, [](Digit &Each) { Each.findClasses(); });
    if (combinations() > MaxEntries) {
      RowsOfEntry *= 4;
      return rest();
    }
  }
  if (RowsSeen < combinations() / 8)
    return false;
  Numbers.resize(combinations(), NoRow);

  Slots.assign(Rows.Rows, 0);
  uint32_t Stride = 1;
  for (auto [Each, Own] : llvm::zip_equal(Digits, Codes)) {
    const uint32_t *In = Own->data(), *Classes = Each.Classes.data();
    // Adding one turns NoRow into 0.
    if (Each.Classes.empty())
      for (uint32_t &Slot : Slots)
        Slot += (*In++ + 1) * Stride;
    else
      for (uint32_t &Slot : Slots)
        Slot += Classes[*In++ + 1] * Stride;
    Stride *= Each.Base;
  }
  return true;
}

} // namespace hivec::exec
