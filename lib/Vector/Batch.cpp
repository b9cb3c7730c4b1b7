#include "Vector/Batch.h"

#include <llvm/ADT/STLExtras.h>

#include <numeric>

namespace hivec {

void BatchColumn::load() const {
  Base = Source ? Source->load(Index, Rows.get()) : Base->gather(*Rows);
  Source = nullptr;
  Rows.reset();
}

CodedColumn BatchColumn::coded() const {
  if (Source) {
    CodedColumn Coded = Source->loadCoded(Index, Rows.get());
    if (Coded.Codes) {
      Base = Coded.Dictionary;
      Rows = Coded.Codes;
      Source = nullptr;
      IsCoded = true;
    }
    return Coded;
  }
  return (Rows ? IsCoded : Base->isConstant()) ? CodedColumn{Base, Rows} : CodedColumn();
}

Batch Batch::select(SelectionPtr Selected) const {
  Batch Result{Columns, Selected->size()};
  // Columns that came the same way share a selection, which is composed once.
  SmallVector<std::pair<const Selection *, SelectionPtr>, 4> Composed{{nullptr, Selected}};
  for (BatchColumn &C : Result.Columns) {
    if (C.Base && C.Base->isConstant() && !C.Rows)
      continue;
    auto *Known = llvm::find_if(Composed, [&](auto &Entry) { return Entry.first == C.Rows.get(); });
    if (Known == Composed.end()) {
      auto Both = std::make_shared<Selection>(*Selected);
      for (uint32_t &Row : *Both)
        Row = (*C.Rows)[Row];
      Known = &Composed.emplace_back(C.Rows.get(), std::move(Both));
    }
    C.Rows = Known->second;
  }
  return Result;
}

Batch Batch::slice(size_t Begin, size_t Count) const {
  if (Begin == 0 && Count == Rows)
    return *this;
  auto Selected = std::make_shared<Selection>(Count);
  std::iota(Selected->begin(), Selected->end(), uint32_t(Begin));
  return select(std::move(Selected));
}

void Batch::materialize() const {
  for (const BatchColumn &C : Columns)
    C.get();
}

} // namespace hivec
