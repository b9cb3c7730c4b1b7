// A run of bytes, or of integers in the first version, starts with a signed byte N: from 0 up for
// N + 3 values that follow a rule, and below 0 for -N values as they are.
//
// In the second version, the two high bits of a run's first byte say what it is:
//
//   00WWWCCC           C + 3 times a value of W + 1 bytes
//   01WWWWWC CCCCCCCC  C + 1 values, packed from the high bit down in the width that W stands for
//   10WWWWWC CCCCCCCC  the same above a base, and patches that give a few of them more bits
//   11WWWWWC CCCCCCCC  a first value, a first difference, and the sizes of the other differences
#include "Storage/Orc/Runs.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/MathExtras.h>

#include <array>

namespace hivec::orcfile {
namespace {

/// Eight values take Width bytes, so within a group every shift is a constant.
template <unsigned Width, bool IsZigzag>
void unpackEights(const char *In, size_t Groups, uint64_t *Out) {
  for (; Groups; --Groups, In += Width, Out += 8) {
#pragma GCC unroll 8
    for (unsigned I = 0; I < 8; ++I) {
      uint64_t Value =
          llvm::support::endian::read64be(In + I * Width / 8) << I * Width % 8 >> (64 - Width);
      Out[I] = IsZigzag ? fromZigzag(Value) : Value;
    }
  }
}

/// By the code of a width, and by whether the values are signed.
constexpr auto EightUnpackers = []<size_t... Code>(std::index_sequence<Code...>) {
  return std::array{
      std::array{unpackEights<RunWidths[Code], false>, unpackEights<RunWidths[Code], true>}...};
}(std::make_index_sequence<RunWidths.size()>());

} // namespace

size_t ByteRuns::decodeRun(uint8_t *Out) {
  auto Header = int8_t(In.byte());
  if (Header >= 0)
    return std::fill_n(Out, Header + ShortestRun, In.byte()) - Out;
  return llvm::copy(In.take(-Header), Out) - Out;
}

void BitRuns::read(Presence &Out, size_t Count) {
  Out.reset(Count);
  for (size_t Step = 0; Count != 0; Count -= Step) {
    if (LeftCount == 0) {
      uint8_t Word[8] = {};
      LeftCount = std::min<size_t>(llvm::alignTo(Count, 8), 64);
      Bytes.read(Word, LeftCount / 8);
      Left = llvm::reverseBits(llvm::support::endian::read64be(Word));
    }
    Step = std::min(Count, LeftCount);
    Out.append(Left & llvm::maskTrailingOnes<uint64_t>(Step), Step);
    Left = Left >> (Step - 1) >> 1;
    LeftCount -= Step;
  }
}

void BitRuns::seek(Positions &Place) {
  Bytes.seek(Place);
  LeftCount = 0;
  uint64_t Count = Place.take();
  if (Count > 8)
    damaged("its row index has a wrong position");
  Presence Passed;
  read(Passed, Count);
}

uint64_t IntegerRuns::bigEndianValue(size_t Bytes) {
  return llvm::support::endian::read64be(In.take(Bytes).data()) >> (64 - 8 * Bytes);
}

void IntegerRuns::unpack(unsigned WidthCode, size_t Count, uint64_t *Out, bool IsZigzag) {
  EightUnpackers[WidthCode][IsZigzag](In.take((Count * RunWidths[WidthCode] + 7) / 8).data(),
                                      (Count + 7) / 8, Out);
}

size_t IntegerRuns::decodeFirstVersion(uint64_t *Out) {
  auto Header = int8_t(In.byte());
  if (Header < 0) {
    std::generate_n(Out, -Header, [&] { return varyingValue(); });
    return -Header;
  }
  auto Step = int8_t(In.byte());
  uint64_t First = varyingValue();
  for (size_t I = 0; I < Header + ShortestRun; ++I)
    Out[I] = First + I * Step;
  return Header + ShortestRun;
}

/// Each patch holds how far it is from the one before, and the high bits of its value.
void IntegerRuns::decodePatched(unsigned WidthCode, size_t Count, uint64_t *Out) {
  unsigned Third = In.byte(), Fourth = In.byte();
  unsigned BaseBytes = (Third >> 5) + 1, PatchWidth = RunWidths[Third & 31];
  unsigned GapWidth = (Fourth >> 5) + 1, PatchCount = Fourth & 31, Width = RunWidths[WidthCode];
  if (PatchWidth + GapWidth > 64 || Width == 64)
    damaged("a run's patches are too wide");
  uint64_t Base = bigEndianValue(BaseBytes), Sign = uint64_t(1) << (8 * BaseBytes - 1);
  Base = Base & Sign ? -(Base ^ Sign) : Base;
  unpack(WidthCode, Count, Out);
  std::array<uint64_t, 32> Patches{};
  unpack(llvm::lower_bound(RunWidths, PatchWidth + GapWidth) - RunWidths.begin(), PatchCount,
         Patches.data());
  size_t At = 0;
  for (uint64_t Patch : ArrayRef(Patches).take_front(PatchCount)) {
    if ((At += Patch >> PatchWidth) >= Count)
      damaged("a patch lies outside its run");
    Out[At] |= (Patch & llvm::maskTrailingOnes<uint64_t>(PatchWidth)) << Width;
  }
  for (size_t I = 0; I < Count; ++I)
    Out[I] += Base;
}

/// All differences have the sign of the first. Without a width, they all equal it.
void IntegerRuns::decodeDeltas(unsigned WidthCode, size_t Count, uint64_t *Out) {
  uint64_t Value = varyingValue();
  int64_t First = In.zigzag();
  if (WidthCode == 0) {
    for (size_t I = 0; I < Count; ++I, Value += First)
      Out[I] = Value;
    return;
  }
  if (Count < 2)
    damaged("a run of differences is too short");
  Out[0] = Value;
  Out[1] = Value += First;
  unpack(WidthCode, Count - 2, Out + 2);
  const uint64_t Flip = First < 0 ? -1 : 0;
  for (size_t I = 2; I < Count; ++I)
    Out[I] = Value += (Out[I] ^ Flip) - Flip;
}

size_t IntegerRuns::decodeRun(uint64_t *Out) {
  if (Version == RunVersion::First)
    return decodeFirstVersion(Out);
  const unsigned Header = In.byte();
  const auto Kind = RunKind(Header >> 6);
  if (Kind == RunKind::Repeated) {
    uint64_t Value = bigEndianValue((Header >> 3) + 1);
    std::fill_n(Out, 7 + ShortestRun, IsSigned ? fromZigzag(Value) : Value);
    return (Header & 7) + ShortestRun;
  }
  unsigned WidthCode = Header >> 1 & 31;
  size_t Count = ((Header & 1) << 8 | In.byte()) + 1;
  if (Kind == RunKind::Direct)
    unpack(WidthCode, Count, Out, IsSigned);
  else if (Kind == RunKind::Patched)
    decodePatched(WidthCode, Count, Out);
  else
    decodeDeltas(WidthCode, Count, Out);
  return Count;
}

} // namespace hivec::orcfile
