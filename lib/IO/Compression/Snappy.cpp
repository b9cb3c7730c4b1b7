// A block is its plain length, and then elements. The two low bits of an element's first byte, the
// tag, say what it is. L is a length, and O an offset back into the output.
//
//   LLLLLL00          L + 1 literal bytes follow; for L from 60 on, 1 to 4 bytes hold L instead
//   OOOLLL01 O        a match of L + 4 bytes
//   LLLLLL10 O O      a match of L + 1 bytes
//   LLLLLL11 O O O O  the same, from further back
//
// The speed comes from copying 16 bytes at a time whatever the length, and from checking the bounds
// once for an element. That is safe because both buffers have slack: the output is allocated longer
// than it will be, and the last elements of the input are read from a padded copy. What is copied
// beyond an element is overwritten by the next.
#include "IO/Compression/Snappy.h"

#include "IO/Bytes.h"

#include <array>
#include <cstring>

namespace hivec {
namespace {

/// Short elements are moved in whole blocks, so reads and writes run past their ends by this much.
constexpr size_t Block = 16, InputSlack = 32, OutputSlack = 64;
/// A match of three bytes gives at most 64.
constexpr size_t MaxRatio = 22;

enum ElementKind : uint8_t { Literal, NearMatch, MiddleMatch, FarMatch };

[[noreturn]] void refuse() { damaged("the snappy data is damaged"); }

/// A match that is longer than its offset repeats what it is writing, so no step may be longer than
/// the offset.
inline void copyMatch(char *Out, size_t Offset, size_t Length) {
  const char *From = Out - Offset;
  if (Offset >= Length) [[likely]] {
    std::memmove(Out, From, Block);
    for (size_t At = Block; At < Length; At += Block)
      std::memmove(Out + At, From + At, Block);
  } else if (Offset >= 8) {
    for (size_t At = 0; At < Length; At += 8)
      std::memcpy(Out + At, From + At, 8);
  } else {
    for (size_t At = 0; At < Length; ++At)
      Out[At] = From[At];
  }
}

/// Unpacks the elements that start before Stop, into Output from Written on. Gives where they end.
const char *unpackElements(const char *In, const char *Stop, const char *End,
                           MutableArrayRef<char> Output, size_t &Written) {
  using llvm::support::endian::read32le;
  char *Out = Output.begin() + Written;
  while (In < Stop) {
    size_t Tag = uint8_t(*In++), Length = (Tag >> 2) + 1;
    if (Tag % 4 == Literal) {
      if (Length > Block) [[unlikely]] {
        if (Length > 60) {
          size_t Bytes = Length - 60;
          Length = size_t(read32le(In) & ~0u >> (32 - 8 * Bytes)) + 1;
          In += Bytes;
        }
        if (ptrdiff_t(Length) > std::min(End - In, Output.end() - Out))
          refuse();
        Out = std::copy_n(std::exchange(In, In + Length), Length, Out);
        continue;
      }
      if (Out > Output.end())
        refuse();
      std::memcpy(std::exchange(Out, Out + Length), std::exchange(In, In + Length), Block);
      // A match nearly always follows, which a branch of its own predicts better.
      if (In >= Stop || *In % 4 == Literal)
        continue;
      Tag = uint8_t(*In++);
      Length = (Tag >> 2) + 1;
    }
    // The two usual kinds of match come in no order, so a mask chooses between them.
    const size_t Kind = Tag % 4, Next = read32le(In), IsNear = -size_t(Kind == NearMatch);
    size_t Offset = ((Tag >> 5 << 8 | (Next & 0xff)) & IsNear) | (Next & 0xffff & ~IsNear);
    Length = (((Tag >> 2 & 7) + 4) & IsNear) | (Length & ~IsNear);
    In += Kind;
    if (Kind == FarMatch) [[unlikely]] {
      Offset = Next;
      ++In;
    }
    if (Offset - 1 >= size_t(Out - Output.begin()) || Out > Output.end())
      refuse();
    copyMatch(std::exchange(Out, Out + Length), Offset, Length);
  }
  Written = Out - Output.begin();
  return In;
}

} // namespace

void unpackSnappy(StringRef Packed, size_t Limit, std::string &Out) {
  ByteCursor Header(Packed);
  uint64_t Size = Header.varint();
  StringRef Body = Header.rest();
  if (Size > std::min(Limit, Body.size() * MaxRatio))
    refuse();
  Out.resize(Size + OutputSlack);
  MutableArrayRef<char> Output(Out.data(), Size);
  size_t Written = 0;
  const char *Stop = Body.end() - std::min(Body.size(), InputSlack);
  const char *Rest = unpackElements(Body.begin(), Stop, Body.end(), Output, Written);
  // The last elements are read from a copy, which has room after it.
  std::array<char, 2 * InputSlack> Tail{};
  const char *End = std::copy(Rest, Body.end(), Tail.data());
  if (unpackElements(Tail.data(), End, End, Output, Written) != End || Written != Size)
    refuse();
  Out.resize(Size);
}

} // namespace hivec
