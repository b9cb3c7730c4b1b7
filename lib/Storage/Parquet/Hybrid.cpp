// The input is a series of runs of values that are Width bits wide. Each starts with a varint,
// whose low bit says what it is, and whose other bits are a count N:
//
//   0  N times one value, which follows in as many whole bytes as it needs
//   1  N groups of eight values, packed from the low bit of each byte up
//
// A group takes exactly Width bytes, so within it every shift is a constant once Width is. There is
// an unpacker for each width, which reads each value with one 64-bit load. Such a load runs past
// its value, so the groups in the last eight bytes of the input go the slow way, a value at a time,
// as do the values before and after the whole groups.
#include "Storage/Parquet/Hybrid.h"

#include <array>
#include <cstring>
#include <utility>

namespace hivec::pq {

constexpr unsigned MaxWidth = 32;

/// Eight values take Width bytes. Reads up to a word past the last group.
template <unsigned Width> static void unpackGroups(const char *In, size_t Groups, uint32_t *Out) {
  for (; Groups; --Groups, In += Width, Out += 8) {
#pragma GCC unroll 8
    for (unsigned I = 0; I < 8; ++I)
      Out[I] = llvm::support::endian::read64le(In + I * Width / 8) >> I * Width % 8 &
               ((uint64_t(1) << Width) - 1);
  }
}

constexpr auto Unpackers = []<unsigned... Width>(std::integer_sequence<unsigned, Width...>) {
  return std::array{unpackGroups<Width>...};
}(std::make_integer_sequence<unsigned, MaxWidth + 1>());

HybridDecoder::HybridDecoder(StringRef Bytes, unsigned Width) : In(Bytes), Width(Width) {
  if (Width > MaxWidth)
    damaged("a page's bit width is impossible");
}

HybridDecoder HybridDecoder::packed(StringRef Bytes, unsigned Width) {
  HybridDecoder Result("", Width);
  Result.IsPacked = true;
  Result.Packed = Bytes;
  Result.Left = Bytes.size() * 8 / Width;
  return Result;
}

/// Sorted or repeated keys make many short runs of the two kinds, so a mask chooses between them.
inline void HybridDecoder::startRun() {
  const StringRef Rest = In.rest();
  if (Rest.size() < 8 || Rest.front() & 0x80)
    return startAnyRun();
  const size_t Header = uint8_t(Rest.front()), Number = Header >> 1, IfPacked = -(Header & 1);
  const size_t ValueBytes = (Width + 7) / 8;
  const size_t Bytes = (Number * Width & IfPacked) | (ValueBytes & ~IfPacked);
  if (Bytes >= Rest.size())
    return startAnyRun();
  IsPacked = Header & 1;
  Left = Number + (7 * Number & IfPacked);
  Repeated =
      llvm::support::endian::read32le(Rest.data() + 1) & ((uint64_t(1) << 8 * ValueBytes) - 1);
  Packed = {Rest.data() + 1, Rest.size() - 1};
  Position = 0;
  In = ByteCursor({Packed.data() + Bytes, Packed.size() - Bytes});
}

void HybridDecoder::startAnyRun() {
  auto Header = uint32_t(In.varint());
  Left = Header >> 1;
  IsPacked = Header & 1;
  if (IsPacked) {
    Packed = In.rest();
    Position = 0;
    // Some writers cut the padding of the last run.
    size_t Bytes = In.take(std::min(Left * Width, Packed.size())).size();
    Left = Width ? Bytes * 8 / Width : Left * 8;
    return;
  }
  Repeated = 0;
  for (unsigned Shift = 0; Shift < Width; Shift += 8)
    Repeated |= uint32_t(In.byte()) << Shift;
}

/// The bits from the given one on: at least 57, with zeros for those beyond the end.
static uint64_t bitsFrom(StringRef Bytes, size_t Bit) {
  if (Bit / 8 + 8 <= Bytes.size()) [[likely]]
    return llvm::support::endian::read64le(Bytes.data() + Bit / 8) >> Bit % 8;
  char Word[8] = {};
  llvm::copy(Bytes.substr(Bit / 8), Word);
  return llvm::support::endian::read64le(Word) >> Bit % 8;
}

static uint64_t lowBits(uint64_t Bits, size_t Count) { return Bits & ((uint64_t(1) << Count) - 1); }

inline uint32_t HybridDecoder::packedAt(size_t Index) const {
  return lowBits(bitsFrom(Packed, Index * Width), Width);
}

/// Where a few values are NULL, short runs of the two kinds follow each other in no order, so a
/// mask chooses between them. Gives the number of bits that were read.
size_t HybridDecoder::readShortRuns(Presence &Out, size_t Count) {
  const char *Next = In.rest().begin(), *End = In.rest().end();
  size_t Done = 0;
  while (End - Next >= 9) {
    const size_t Header = uint8_t(*Next), Number = Header >> 1, IfPacked = -(Header & 1);
    const size_t Length = Number + (7 * Number & IfPacked);
    if (Length >= 64 || Done + Length > Count)
      break;
    const uint64_t Word = llvm::support::endian::read64le(Next + 1);
    Out.append(lowBits((Word & IfPacked) | (-(Word & 1) & ~IfPacked), Length), Length);
    Next += 2 + ((Number - 1) & IfPacked);
    Done += Length;
  }
  In = ByteCursor({Next, size_t(End - Next)});
  return Done;
}

void HybridDecoder::readBits(Presence &Out, size_t Count) {
  while (Count) {
    if (Left == 0 && (Count -= readShortRuns(Out, Count)) != 0)
      startRun();
    size_t Step = std::min({Left, Count, IsPacked ? size_t(56) : Count});
    if (IsPacked)
      Out.append(lowBits(bitsFrom(Packed, Position), Step), Step);
    else
      Out.appendRun(Repeated & 1, Step);
    Position += Step;
    Left -= Step;
    Count -= Step;
  }
}

void HybridDecoder::pick(Selection &Places) {
  size_t Passed = 0;
  for (uint32_t &Place : Places) {
    if (Place == NoRow)
      continue;
    for (; Place - Passed >= Left; startRun())
      Passed += Left;
    // NoRow would hide a damaged value.
    Place = std::min(IsPacked ? packedAt(Position + Place - Passed) : Repeated, NoRow - 1);
  }
}

void HybridDecoder::unpack(uint32_t *Out, size_t Count) {
  size_t Index = Position, End = Position + Count;
  for (; Index < End && Index % 8; ++Index)
    *Out++ = packedAt(Index);
  StringRef Rest = Packed.substr(Index / 8 * Width);
  size_t Safe = Rest.size() < 8 ? 0 : (Rest.size() - 8) / std::max(Width, 1u);
  size_t Groups = std::min((End - Index) / 8, Safe);
  Unpackers[Width](Rest.data(), Groups, Out);
  Out += 8 * Groups;
  for (Index += 8 * Groups; Index < End; ++Index)
    *Out++ = packedAt(Index);
}

void HybridDecoder::read(uint32_t *Out, size_t Count) {
  constexpr size_t Burst = 32; // Writing too many is quicker than finding where a short run ends.
  while (Count) {
    if (Left == 0)
      startRun();
    size_t Step = std::min(Left, Count);
    if (!IsPacked && Step <= Burst && Count >= Burst)
      std::fill_n(Out, Burst, Repeated);
    else if (!IsPacked)
      std::fill_n(Out, Step, Repeated);
    else if (Position == 0 && Step % 8 == 0 && Step / 8 * Width + 8 <= Packed.size())
      Unpackers[Width](Packed.data(), Step / 8, Out);
    else
      unpack(Out, Step);
    Out += Step;
    Position += Step;
    Left -= Step;
    Count -= Step;
  }
}

void HybridDecoder::skip(size_t Count) {
  for (; Count > Left; startRun())
    Count -= Left;
  Position += Count;
  Left -= Count;
}

bool HybridDecoder::skipRunOf(uint32_t Value, size_t Count) {
  if (Left == 0)
    startRun();
  if (IsPacked || Repeated != Value || Left < Count)
    return false;
  Left -= Count;
  return true;
}

} // namespace hivec::pq
