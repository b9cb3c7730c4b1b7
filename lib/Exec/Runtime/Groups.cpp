#include "Exec/Runtime/Groups.h"

#include <llvm/ADT/STLExtras.h>

namespace hivec::exec {

Groups::Groups(Run &TheRun, const GroupShape &Shape)
    : Shape(Shape), Table(Shape.KeyTypes), Held(TheRun.Memory), Block(Shape.KeyTypes) {
  for (const BoundAggregate *Call : Shape.Calls)
    States.emplace_back(Call->Create())->resize(size());
}

void Groups::find(const Batch &Rows, Selection &Found, bool MayGrow) {
  VectorList Keys;
  for (size_t I = 0; I < Shape.KeyTypes.size(); ++I)
    Keys.push_back(Rows[I]);
  Block.encode(Keys, Rows.Rows, KeyBlock::IfNeeded);
  Table.find(Block, Found, MayGrow);
}

/// Only the rows with a combination of codes that is new need their keys read and hashed.
void Groups::findByCodes(const Batch &Rows) {
  Numbers.resize(Rows.Rows);
  const uint32_t *Known = &ByCodes[0], *Slot = Slots.data();
  uint32_t Bits = 0;
#pragma GCC unroll 4
  for (uint32_t &Number : Numbers)
    Bits |= Number = Known[*Slot++];
  // NoRow has every bit set.
  if (Bits != NoRow)
    return;
  Selection New, Found;
  for (uint32_t Row = 0; Row < Numbers.size(); ++Row)
    if (Numbers[Row] == NoRow)
      New.push_back(Row);
  find(selectRows(Rows, New), Found);
  for (auto [Row, Number] : llvm::zip(New, Found))
    Numbers[Row] = ByCodes[Slots[Row]] = Number;
}

/// Rows that follow each other often have one key, as the lines of an order do. Where the keys have
/// codes that is quick to see, and only the first row of each run is looked up.
bool Groups::findByRuns(const Batch &Rows) {
  constexpr unsigned RestingBatches = 32;
  if (RunsResting != 0 && --RunsResting != 0)
    return false;
  RunsResting = RestingBatches;
  std::vector<uint8_t> Changes(Rows.Rows);
  SelectionPtr Compared;
  for (const BatchColumn &Key : ArrayRef(Rows.Columns).take_front(Shape.KeyTypes.size())) {
    CodedColumn Coded = Key.coded();
    if (!Coded.Dictionary)
      return false;
    if (!Coded.Codes || std::exchange(Compared, Coded.Codes) == Coded.Codes)
      continue;
    const uint32_t *Codes = Coded.Codes->data();
    uint8_t *__restrict Out = Changes.data();
    for (size_t Row = 1, Count = Rows.Rows; Row < Count; ++Row)
      Out[Row] |= Codes[Row] != Codes[Row - 1];
  }
  Changes[0] = true;
  Selection Firsts(Rows.Rows), Found;
  Numbers.resize(Rows.Rows);
  uint32_t Runs = 0;
  for (uint32_t Row = 0; Row < Rows.Rows; ++Row) {
    Firsts[Runs] = Row;
    Runs += Changes[Row];
    Numbers[Row] = Runs - 1;
  }
  if (Runs > Rows.Rows / 3 * 2)
    return false;
  RunsResting = 0;
  Firsts.resize(Runs);
  find(Rows.select(share(std::move(Firsts))), Found);
  for (uint32_t &Number : Numbers)
    Number = Found[Number];
  return true;
}

void Groups::add(const GroupShape::Feed &Feed, const Batch &Rows) {
  if (Shape.KeyTypes.empty())
    return update(Feed, Rows);
  if (ByCodes.locate(Rows, Shape.KeyTypes.size(), Slots))
    findByCodes(Rows);
  else if (!findByRuns(Rows))
    find(Rows, Numbers);
  update(Feed, Rows);
}

Selection Groups::addToExisting(const GroupShape::Feed &Feed, const Batch &Rows,
                                Buffer<uint64_t> &Hashes) {
  find(Rows, Numbers, /*MayGrow=*/false);
  Selection Taken, Refused;
  for (uint32_t Row = 0; Row < Rows.Rows; ++Row)
    (Numbers[Row] == NoRow ? Refused : Taken).push_back(Row);
  for (uint32_t Row : Refused)
    Hashes.push_back(Table.hashes()[Row]);
  llvm::erase(Numbers, NoRow);
  if (!Taken.empty())
    update(Feed, Rows.select(share(std::move(Taken))));
  return Refused;
}

void Groups::update(const GroupShape::Feed &Feed, const Batch &Rows) {
  for (const auto &State : States)
    State->resize(size());
  for (const auto &[Call, Args] : Feed.Calls)
    States[Call]->update(Shape.KeyTypes.empty() ? nullptr : Numbers.data(), columnsAt(Rows, Args),
                         Rows.Rows);
  account();
}

void Groups::mergeStates(const Groups &Other, ArrayRef<uint32_t> From) {
  for (auto [Own, Later] : llvm::zip(States, Other.States)) {
    Own->resize(size());
    Own->merge(*Later, From, Numbers);
  }
  account();
}

void Groups::merge(const Groups &Other, size_t Begin, size_t Count) {
  constexpr size_t Step = 2048;
  for (size_t Done = 0; Done < Count; Done += Step) {
    Selection From = rowRange(Begin + Done, std::min(Step, Count - Done));
    if (Shape.KeyTypes.empty()) {
      Numbers = {0};
    } else {
      Block.gather(Other.Table.keys(), From);
      Table.find(Block, Numbers);
    }
    mergeStates(Other, From);
  }
}

void Groups::mergeAs(const Groups &Other, size_t Begin, const Batch &Keys) {
  find(Keys, Numbers);
  mergeStates(Other, rowRange(Begin, Keys.Rows));
}

Buffer<uint64_t> Groups::hashes() const {
  Buffer<uint64_t> Hashes;
  Hashes.resize_for_overwrite(size());
  Table.keys().hash(0, size(), Hashes.data());
  return Hashes;
}

void Groups::divide(ArrayRef<uint64_t> Hashes) {
  Selection From = rowRange(0, size()), To = Division.place(Hashes, 0);
  Table.renumber(To);
  IsDivided = true;
  for (auto [State, Call] : llvm::zip(States, Shape.Calls)) {
    std::unique_ptr<Accumulator> Moved = Call->Create();
    Moved->resize(size());
    Moved->merge(*State, From, To);
    State = std::move(Moved);
  }
  Block = KeyBlock(Shape.KeyTypes);
  ByCodes = {};
  account();
}

Batch Groups::keys(size_t Begin, size_t Count) const {
  Batch Result{{}, Count};
  Table.keys().decode(Begin, Count, Result.Columns);
  return Result;
}

Batch Groups::results(size_t Begin, size_t Count) {
  Batch Result = keys(Begin, Count);
  for (auto [State, Call] : llvm::zip(States, Shape.Calls)) {
    VectorPtr Values = Vector::create(Call->Result);
    Values->reserve(Count);
    State->finish(Begin, Count, *Values);
    Result.Columns.emplace_back(std::move(Values));
  }
  return Result;
}

void Groups::account() {
  size_t Bytes = Table.bytes();
  for (const auto &State : States)
    Bytes += State->bytes();
  Held.set(Bytes);
}

} // namespace hivec::exec
