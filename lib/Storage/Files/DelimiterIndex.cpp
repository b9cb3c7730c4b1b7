// The text is taken in blocks of 64 bytes. A vector comparison turns a block into a 64-bit mask for
// each of the delimiter, LF and CR. Every set bit is a mark, after which a cell starts, and the
// marks' positions are appended to one array with a compressing store. No branch depends on a
// single byte.
//
// A line is a range of that array. The line that ends at a bit ends at the number of marks in
// earlier blocks, plus that of the marks below the bit, which is one population count.
//
// The pass knows nothing of escapes or of CRLF. Both are rare, so they are put right afterwards,
// and only in a chunk that holds the escape character or a CR. A format with quotes cannot use
// this.
//
// Highway compiles the file once for each instruction set, and chooses one at the first call.
#include "Storage/Files/DelimiterIndex.h"

#include <bit>

// The other x86 targets add nothing that the scan uses.
#define HWY_DISABLED_TARGETS (HWY_SSSE3 | HWY_AVX3_DL | HWY_AVX3_ZEN4 | HWY_AVX3_SPR | HWY_AVX10_2)
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "Storage/Files/DelimiterIndex.cpp"
#include <hwy/foreach_target.h> // IWYU pragma: keep

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace hivec::HWY_NAMESPACE {
namespace {
namespace hn = hwy::HWY_NAMESPACE;

constexpr size_t BlockSize = 64;

/// A bit for each byte of the block that equals Byte.
HWY_INLINE uint64_t matches(const uint8_t *Block, uint8_t Byte) {
  const hn::CappedTag<uint8_t, BlockSize> Bytes;
  uint64_t All = 0;
  for (size_t I = 0; I < BlockSize; I += hn::Lanes(Bytes)) {
    uint64_t Bits = 0;
    hn::StoreMaskBits(Bytes, hn::Eq(hn::LoadU(Bytes, Block + I), hn::Set(Bytes, Byte)),
                      reinterpret_cast<uint8_t *>(&Bits));
    All |= Bits << I;
  }
  return All;
}

/// Writes Base plus the index of each set bit. May write a vector's worth too many.
HWY_INLINE void storePositions(uint64_t Bits, uint32_t Base, uint32_t *Out) {
  const hn::CappedTag<uint32_t, 16> Words;
  const size_t Lanes = hn::Lanes(Words);
  auto Positions = hn::Add(hn::Iota(Words, 0), hn::Set(Words, Base));
  HWY_UNROLL(4)
  for (size_t I = 0; I < BlockSize; I += Lanes) {
    uint64_t Part = Bits >> I & ((uint64_t(1) << Lanes) - 1);
    auto Chosen = hn::LoadMaskBits(Words, reinterpret_cast<const uint8_t *>(&Part));
    hn::StoreU(hn::Compress(Positions, Chosen), Words, Out);
    Out += hwy::PopCount(Part);
    Positions = hn::Add(Positions, hn::Set(Words, uint32_t(Lanes)));
  }
}

/// Fills Starts and LineBounds after their first entries, and gives the number of lines.
size_t scanDelimiters(const uint8_t *Text, size_t Size, uint8_t Delimiter, uint32_t *Starts,
                      uint32_t *LineBounds, bool &HasCr) {
  uint32_t Cells = 1;
  uint32_t *Bound = LineBounds + 1;
  uint64_t Returns = 0;
  for (size_t At = 0; At < Size; At += BlockSize) {
    uint64_t Valid = Size - At < BlockSize ? (uint64_t(1) << (Size - At)) - 1 : ~uint64_t(0);
    uint64_t Cr = matches(Text + At, '\r') & Valid;
    uint64_t Endings = (matches(Text + At, '\n') & Valid) | Cr;
    uint64_t Marks = (matches(Text + At, Delimiter) & Valid) | Endings;
    Returns |= Cr;
    storePositions(Marks, uint32_t(At + 1), Starts + Cells);
    // Most blocks end no line or one, so the first is stored without a branch.
    do {
      uint64_t BeforeEnding = (Endings - 1) & ~Endings;
      *Bound = Cells + uint32_t(hwy::PopCount(Marks & BeforeEnding));
      Bound += Endings != 0;
      Endings &= Endings - 1;
    } while (Endings);
    Cells += uint32_t(hwy::PopCount(Marks));
  }
  HasCr = Returns != 0;
  return Bound - LineBounds - 1;
}

} // namespace
} // namespace hivec::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace hivec {

HWY_EXPORT(scanDelimiters);

void DelimiterIndex::build(StringRef Text, char Delimiter, std::optional<char> Escape) {
  constexpr size_t Slack = 128;
  if (Capacity < Text.size() + Slack) {
    // Room for the worst case, of which only the pages that get used cost anything.
    Capacity = Text.size() + Text.size() / 8 + Slack;
    Starts = std::make_unique_for_overwrite<uint32_t[]>(Capacity);
    LineBounds = std::make_unique_for_overwrite<uint32_t[]>(Capacity);
  }
  Starts[0] = LineBounds[0] = 0;
  bool HasCr = false;
  Lines = HWY_DYNAMIC_DISPATCH(scanDelimiters)(Text.bytes_begin(), Text.size(), Delimiter,
                                               Starts.get(), LineBounds.get(), HasCr);
  First = LineBounds.get();
  End = First + 1;
  if (Escape && Text.contains(*Escape))
    dropEscaped(Text, *Escape);
  if (HasCr)
    joinCrLf(Text);
}

/// Removes, in place, each delimiter that follows an odd number of escape characters. A line ending
/// cannot be escaped, since Hadoop cuts lines before the SerDe sees them.
void DelimiterIndex::dropEscaped(StringRef Text, char Escape) {
  uint32_t Kept = 0, Cell = 1;
  for (size_t Line = 1; Line <= Lines; ++Line) {
    for (uint32_t Previous = Starts[Kept]; Cell < LineBounds[Line]; ++Cell) {
      StringRef Before = Text.slice(Previous, Starts[Cell] - 1);
      Previous = Starts[Cell];
      if ((Before.size() - Before.rtrim(Escape).size()) % 2 == 0)
        Starts[++Kept] = Starts[Cell];
    }
    Starts[++Kept] = Starts[Cell++];
    LineBounds[Line] = Kept;
  }
}

/// The scan takes the LF of a CRLF for an empty line.
void DelimiterIndex::joinCrLf(StringRef Text) {
  CrLfFirst.clear();
  CrLfEnd.clear();
  for (size_t Line = 0; Line < Lines; ++Line) {
    uint32_t Start = Starts[First[Line]];
    if (Start && Text[Start] == '\n' && Text[Start - 1] == '\r')
      continue;
    CrLfFirst.push_back(First[Line]);
    CrLfEnd.push_back(End[Line]);
  }
  First = CrLfFirst.data();
  End = CrLfEnd.data();
  Lines = CrLfFirst.size();
}

} // namespace hivec
#endif
