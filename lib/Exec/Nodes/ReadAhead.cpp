#include "Exec/Nodes/ReadAhead.h"

#include <llvm/ADT/StringMap.h>

namespace hivec::exec {

constexpr size_t MostPiecesAhead = size_t(2) * RequestsAtOnce;

ReadAhead::ReadAhead(std::vector<Piece> Given, uint64_t Budget)
    : Pieces(std::move(Given)), Budget(Budget) {
  llvm::StringMap<uint64_t> PiecesOfFile;
  for (const Piece &Each : Pieces)
    ++PiecesOfFile[Each.Range->Path];
  for (const Piece &Each : Pieces)
    Slots.push_back({.Bytes = Each.Range->FileSize / PiecesOfFile[Each.Range->Path]});
  for (size_t Index = 0; Index < Pieces.size(); ++Index)
    if (size_t Last = lastUsedBy(Index); Last != Index)
      ++Slots[Last].Readers;
}

size_t ReadAhead::lastUsedBy(size_t Index) const {
  if (Budget == 0 || Index + 1 == Pieces.size())
    return Index;
  const FileRange &Own = *Pieces[Index].Range, &Next = *Pieces[Index + 1].Range;
  return Own.Path == Next.Path && Own.End == Next.Begin ? Index + 1 : Index;
}

FetchedBytes ReadAhead::fetch(size_t Index) {
  std::vector<ByteRange> Wanted = Pieces[Index].Format->bytesOf(*Pieces[Index].Range);
  FetchedBytes Held = Pieces[Index].Range->open()->fetchAhead(Wanted);
  uint64_t Bytes = 0;
  for (ByteRange Range : Wanted)
    Bytes += Range.End - Range.Begin;
  std::lock_guard Lock(Mutex);
  HeldBytes += Bytes - std::exchange(Slots[Index].Bytes, Bytes);
  fillWindow();
  return Held;
}

void ReadAhead::startNext() {
  Slot &Next = Slots[Started];
  Next.Held = onDemand([this, Index = Started] { return fetch(Index); });
  HeldBytes += Next.Bytes;
  ++Started;
  Pool.offer(Next.Held);
}

void ReadAhead::fillWindow() {
  while (Started < std::min(Slots.size(), Ended + MostPiecesAhead) &&
         HeldBytes + Slots[Started].Bytes <= Budget)
    startNext();
}

void ReadAhead::begin(size_t Index) {
  const size_t Last = lastUsedBy(Index);
  std::unique_lock Lock(Mutex);
  while (Started <= Last)
    startNext();
  fillWindow();
  const Awaited<FetchedBytes> Used[] = {Slots[Index].Held, Slots[Last].Held};
  Lock.unlock();
  for (const Awaited<FetchedBytes> &Held : Used)
    Held.wait(); // If that failed, the reader meets the cause and reports it.
}

void ReadAhead::end(size_t Index) {
  std::lock_guard Lock(Mutex);
  for (size_t Used = Index; Used <= lastUsedBy(Index); ++Used)
    if (--Slots[Used].Readers == 0) {
      Slots[Used].Held = {};
      HeldBytes -= Slots[Used].Bytes;
    }
  ++Ended;
  fillWindow();
}

} // namespace hivec::exec
