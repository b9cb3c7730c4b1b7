#include "Exec/Runtime/Dictionaries.h"

#include "Basic/Error.h"

#include <llvm/ADT/STLExtras.h>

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

bool CodeCombinations::locate(const Batch &Rows, size_t Count, Selection &Slots) {
  constexpr unsigned RestingBatches = 16;
  if (Resting != 0 && --Resting != 0)
    return false;
  Shape Next;
  SmallVector<SelectionPtr, 4> Codes;
  size_t Combinations = 1;
  for (const BatchColumn &Column : ArrayRef(Rows.Columns).take_front(Count)) {
    CodedColumn Coded = Column.coded();
    // The columns of one join's build side have the same codes, which count once.
    bool Counts = Coded.Codes && !llvm::is_contained(Codes, Coded.Codes);
    Next.emplace_back(Coded.Dictionary, Counts ? Combinations : 0);
    Combinations *= Counts ? Coded.Dictionary->size() + 1 : 1;
    if (!Coded.Dictionary || Combinations > MaxEntries) {
      Resting = RestingBatches;
      return false;
    }
    Codes.push_back(std::move(Coded.Codes));
  }
  if (Next != Current) {
    Current = std::move(Next);
    Numbers.clear();
    RowsSeen = 0;
  }
  RowsSeen += Rows.Rows;
  if (RowsSeen < Combinations / 8)
    return false;
  Numbers.resize(Combinations, NoRow);

  Slots.assign(Rows.Rows, 0);
  for (size_t I = 0; I < Count; ++I) {
    const uint32_t Stride = Current[I].second;
    // Adding one turns NoRow into 0.
    for (size_t Row = 0, End = Stride ? Rows.Rows : 0; Row < End; ++Row)
      Slots[Row] += ((*Codes[I])[Row] + 1) * Stride;
  }
  return true;
}

} // namespace hivec::exec
