// Each step of MD5 (RFC 1321) needs the result of the one before, so one text keeps a processor
// mostly waiting. Here each lane of a vector works on a text of its own, a block of 64 bytes at a
// time, and takes the next text as soon as it has finished one.
//
// Highway compiles the file once for each instruction set, and chooses one at the first call.
#include "Functions/Support/Md5.h"

#include <llvm/Support/Endian.h>

#include <array>
#include <cmath>
#include <cstring>

#define HWY_DISABLED_TARGETS (HWY_SSSE3 | HWY_AVX3_DL | HWY_AVX3_ZEN4 | HWY_AVX3_SPR | HWY_AVX10_2)
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "Functions/Support/Md5.cpp"
#include <hwy/foreach_target.h> // IWYU pragma: keep
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace hivec::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

constexpr size_t BlockBytes = 64, BlockWords = 16, MostLanes = 16, Steps = 64;
using WordTag = hn::CappedTag<uint32_t, MostLanes>;
using Words = hn::Vec<WordTag>;
/// One word of each lane.
using LaneWords = std::array<uint32_t, MostLanes>;

template <size_t Step>
HWY_INLINE void mixStep(Words &A, Words B, Words C, Words D, const LaneWords *Block,
                        const uint32_t *Sines) {
  constexpr size_t Round = Step / 16;
  constexpr size_t Word[] = {Step, 5 * Step + 1, 3 * Step + 5, 7 * Step};
  constexpr int Turns[4][4] = {{7, 12, 17, 22}, {5, 9, 14, 20}, {4, 11, 16, 23}, {6, 10, 15, 21}};
  const WordTag Tag;
  Words Mixed = Round == 0   ? hn::BitwiseIfThenElse(B, C, D)
                : Round == 1 ? hn::BitwiseIfThenElse(D, B, C)
                : Round == 2 ? hn::Xor(B, hn::Xor(C, D))
                             : hn::Xor(C, hn::Or(B, hn::Not(D)));
  Words Added =
      hn::Add(hn::LoadU(Tag, Block[Word[Round] % BlockWords].data()), hn::Set(Tag, Sines[Step]));
  A = hn::Add(B, hn::RotateRight<32 - Turns[Round][Step % 4]>(hn::Add(hn::Add(A, Added), Mixed)));
}

template <size_t First>
HWY_INLINE void mixFrom(Words &A, Words &B, Words &C, Words &D, const LaneWords *Block,
                        const uint32_t *Sines) {
  if constexpr (First < Steps) {
    mixStep<First>(A, B, C, D, Block, Sines);
    mixFrom<First + 1>(D, A, B, C, Block, Sines);
  }
}

void mixBlocks(LaneWords *State, const LaneWords *Block, const uint32_t *Sines) {
  const WordTag Tag;
  Words A = hn::LoadU(Tag, State[0].data()), B = hn::LoadU(Tag, State[1].data()),
        C = hn::LoadU(Tag, State[2].data()), D = hn::LoadU(Tag, State[3].data());
  mixFrom<0>(A, B, C, D, Block, Sines);
  hn::StoreU(hn::Add(A, hn::LoadU(Tag, State[0].data())), Tag, State[0].data());
  hn::StoreU(hn::Add(B, hn::LoadU(Tag, State[1].data())), Tag, State[1].data());
  hn::StoreU(hn::Add(C, hn::LoadU(Tag, State[2].data())), Tag, State[2].data());
  hn::StoreU(hn::Add(D, hn::LoadU(Tag, State[3].data())), Tag, State[3].data());
}

/// A text goes on with a set bit, zeros, and its length in bits at the end of a block.
struct PaddedText {
  const char *Next = nullptr;
  size_t WholeBlocks = 0, BlocksLeft = 0;
  char *Digest = nullptr;
  std::array<char, 2 * BlockBytes> Tail{};

  void start(StringRef Text, char *Out) {
    size_t Rest = Text.size() % BlockBytes, TailBlocks = Rest < BlockBytes - 8 ? 1 : 2;
    WholeBlocks = Text.size() / BlockBytes;
    BlocksLeft = WholeBlocks + TailBlocks;
    Next = WholeBlocks ? Text.data() : Tail.data();
    Digest = Out;
    Tail = {};
    std::copy_n(Text.end() - Rest, Rest, Tail.data());
    Tail[Rest] = char(0x80);
    llvm::support::endian::write64le(&Tail[TailBlocks * BlockBytes - 8], 8 * Text.size());
  }

  const char *takeBlock() {
    const char *Block = Next;
    Next = WholeBlocks-- == 1 ? Tail.data() : Next + BlockBytes;
    --BlocksLeft;
    return Block;
  }
};

/// Spreads the eight half-bytes over a word, and turns each into its digit.
HWY_INLINE void writeHex(uint32_t Word, char *Out) {
  uint64_t Spread = (Word | uint64_t(Word) << 16) & 0x0000ffff0000ffff;
  Spread = (Spread | Spread << 8) & 0x00ff00ff00ff00ff;
  Spread = (Spread >> 4 | Spread << 8) & 0x0f0f0f0f0f0f0f0f;
  uint64_t Letters = (Spread + 0x0606060606060606) >> 4 & 0x0101010101010101;
  llvm::support::endian::write64le(Out, Spread + 0x3030303030303030 + Letters * ('a' - '9' - 1));
}

void digestInLanes(const StringRef *Texts, size_t Count, const uint32_t *Sines, char *Out) {
  constexpr uint32_t Initial[] = {0x67452301, 0xefcdab89, 0x98badcfe, 0x10325476};
  const size_t Lanes = hn::Lanes(WordTag());
  std::array<PaddedText, MostLanes> Open;
  alignas(BlockBytes) LaneWords State[4] = {}, Block[BlockWords] = {};
  for (size_t Started = 0, Finished = 0; Finished < Count;) {
    for (size_t Lane = 0; Lane < Lanes && Started < Count; ++Lane) {
      if (Open[Lane].Digest)
        continue;
      Open[Lane].start(Texts[Started], Out + Started * Md5Digits);
      ++Started;
      for (size_t I = 0; I < 4; ++I)
        State[I][Lane] = Initial[I];
    }
    for (size_t Lane = 0; Lane < Lanes; ++Lane)
      if (const char *Bytes = Open[Lane].Digest ? Open[Lane].takeBlock() : nullptr)
        for (size_t I = 0; I < BlockWords; ++I)
          Block[I][Lane] = llvm::support::endian::read32le(Bytes + 4 * I);
    mixBlocks(State, Block, Sines);
    for (size_t Lane = 0; Lane < Lanes; ++Lane) {
      if (!Open[Lane].Digest || Open[Lane].BlocksLeft != 0)
        continue;
      for (size_t I = 0; I < 4; ++I)
        writeHex(State[I][Lane], Open[Lane].Digest + 8 * I);
      Open[Lane].Digest = nullptr;
      ++Finished;
    }
  }
}

} // namespace
} // namespace hivec::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace hivec {

HWY_EXPORT(digestInLanes);

void md5OfEach(ArrayRef<StringRef> Texts, char *Out) {
  static const auto Sines = [] {
    std::array<uint32_t, 64> Table{};
    for (size_t Step = 0; Step < Table.size(); ++Step)
      Table[Step] = uint32_t(std::ldexp(std::abs(std::sin(double(Step + 1))), 32));
    return Table;
  }();
  HWY_DYNAMIC_DISPATCH(digestInLanes)(Texts.data(), Texts.size(), Sines.data(), Out);
}

} // namespace hivec
#endif
