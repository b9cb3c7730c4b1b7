#include "Storage/Presence.h"

#include <llvm/Support/MathExtras.h>

#include <bit>

namespace hivec {

void Presence::appendRun(bool ArePresent, size_t Count) {
  for (size_t Step = 0; Count != 0; Count -= Step) {
    Step = std::min<size_t>(Count, 64);
    append(ArePresent ? llvm::maskTrailingOnes<uint64_t>(Step) : 0, Step);
  }
}

size_t Presence::count(size_t First) const {
  size_t Count = std::popcount(Words[First / 64] >> First % 64);
  for (size_t Word = First / 64 + 1; Word * 64 < Size; ++Word)
    Count += std::popcount(Words[Word]);
  return Count;
}

Selection Presence::placesOf(const Selection &Rows) const {
  SmallVector<uint32_t, 40> Before(Words.size());
  for (size_t Word = 1; Word < Words.size(); ++Word)
    Before[Word] = Before[Word - 1] + std::popcount(Words[Word - 1]);
  Selection Places = Rows;
  for (uint32_t &Row : Places) {
    uint64_t UpToRow = Words[Row / 64] << (63 - Row % 64);
    Row = (Before.data()[Row / 64] + std::popcount(UpToRow) - 1) | (uint32_t(UpToRow >> 63) - 1);
  }
  return Places;
}

/// Each row takes the next value without a branch, and only one that is present moves on from it.
/// The rows after the last that is present are left out, so nothing is read beyond Dense.
Selection Presence::spread(const Selection *Dense) const {
  Selection Result(Size, NoRow);
  size_t LastWord = Size / 64;
  while (LastWord != 0 && Words[LastWord] == 0)
    --LastWord;
  auto Spread = [&](auto ValueAt) {
    size_t Next = 0;
    for (size_t Word = 0; Word <= LastWord; ++Word) {
      uint32_t *Out = Result.data() + Word * 64;
      uint64_t Bits = Words[Word];
      // With few NULLs, it is quicker to copy too many values, and then again after each NULL.
      if (Dense && std::popcount(Bits) >= 56 && Word + 1 < LastWord && Next + 96 <= Dense->size()) {
        for (unsigned Half = 0; Half < 2; ++Half, Out += 32, Bits >>= 32) {
          const uint32_t *In = Dense->data() + Next;
          std::memcpy(Out, In, 32 * sizeof *Out);
          for (auto Nulls = uint32_t(~Bits); Nulls; Nulls &= Nulls - 1) {
            const unsigned Row = std::countr_zero(Nulls);
            Out[Row] = NoRow;
            std::memcpy(Out + Row + 1, In-- + Row, 32 * sizeof *Out);
          }
          Next += std::popcount(uint32_t(Bits));
        }
        continue;
      }
#pragma GCC unroll 8
      for (unsigned Row = 0, End = Word == LastWord ? std::bit_width(Bits) : 64; Row < End; ++Row) {
        Out[Row] = ValueAt(Next) | (uint32_t(Bits & 1) - 1);
        Next += Bits & 1;
        Bits >>= 1;
      }
    }
  };
  if (Dense)
    Spread([Values = Dense->data()](size_t Place) { return Values[Place]; });
  else
    Spread([](size_t Place) { return uint32_t(Place); });
  return Result;
}

static Selection indexesOfRows(const Selection &Indexes, const Selection &Rows) {
  Selection Chosen = Rows;
  for (uint32_t &Row : Chosen)
    Row = Indexes[Row];
  return Chosen;
}

VectorPtr StoredRows::select(const Selection *Rows) const {
  if (Indexes.empty())
    return Rows ? Values->gather(*Rows) : Values;
  return Rows ? Values->gather(indexesOfRows(Indexes, *Rows)) : Values->gather(Indexes);
}

CodedColumn StoredRows::coded(const Selection *Rows) const {
  return {Values, std::make_shared<Selection>(Rows ? indexesOfRows(Indexes, *Rows) : Indexes)};
}

} // namespace hivec
