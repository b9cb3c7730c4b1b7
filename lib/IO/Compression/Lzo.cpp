// An LZO1X block is a series of instructions. Each copies earlier output and then up to three
// literal bytes, whose number S is in its last-but-one byte; a longer run of literals has an
// instruction of its own. L is a length and D a distance, and H holds a distance's high bits.
//
//   1LLDDDSS H       5 to 8 bytes, from up to 2 KB back
//   01LDDDSS H       3 or 4 bytes, from up to 2 KB back
//   001LLLLL DDS DD  any length, from up to 16 KB back
//   0001HLLL DDS DD  any length, from 16 to 48 KB back; from exactly 16 KB it ends the block
//   0000LLLL         after no literals: 4 or more literals
//   0000DDSS H       after 1 to 3 literals: 2 bytes, from up to 1 KB back
//   0000DDSS H       after more literals: 3 bytes, from 2 to 3 KB back
//
// Where the bits of a length are all zero, more follows: 255 for each zero byte, and then one more.
#include "IO/Compression/Lzo.h"

#include "IO/Bytes.h"

#include <vector>

namespace hivec {
namespace {

constexpr size_t NearDistance = 2048, MiddleDistance = 16384, FarDistance = 49151;
/// A block's first byte, if it is above this, counts the literals that open the block.
constexpr size_t OpeningBias = 17;

class Unpacker {
public:
  Unpacker(StringRef Packed, MutableArrayRef<char> Space) : In(Packed), Space(Space) {}

  /// Gives the number of bytes.
  size_t run() {
    if (!In.atEnd() && uint8_t(In.rest().front()) > OpeningBias)
      copyLiterals(In.byte() - OpeningBias);
    while (step()) {
    }
    if (!In.atEnd())
      broken();
    return Size;
  }

private:
  [[noreturn]] static void broken() { damaged("the LZO data is damaged"); }

  bool step() {
    size_t Code = In.byte();
    if (Code >= 64) {
      copyMatch((Code >> 2 & 7) + (size_t(In.byte()) << 3) + 1, (Code >> 5) + 1, Code);
    } else if (Code >= 16) {
      size_t Length = 2 + readLength(Code, Code >= 32 ? 31 : 7), Word = In.littleEndian<uint16_t>();
      size_t Distance = (Word >> 2) + (Code >= 32 ? 1 : MiddleDistance + ((Code & 8) << 11));
      if (Code < 32 && Distance == MiddleDistance)
        return false;
      copyMatch(Distance, Length, Word);
    } else if (Literals == 0) {
      copyLiterals(3 + readLength(Code, 15));
    } else {
      size_t Distance = (Code >> 2) + (size_t(In.byte()) << 2) + 1;
      Literals < 4 ? copyMatch(Distance, 2, Code) : copyMatch(Distance + NearDistance, 3, Code);
    }
    return true;
  }

  size_t readLength(size_t Code, size_t Mask) {
    if (Code & Mask)
      return Code & Mask;
    size_t Length = Mask, Byte = 0;
    while ((Byte = In.byte()) == 0)
      Length += 255;
    return Length + Byte;
  }

  char *claim(size_t Length) {
    if (Length > Space.size() - Size)
      broken();
    return Space.data() + std::exchange(Size, Size + Length);
  }

  void copyLiterals(size_t Count) {
    Literals = Count;
    std::copy_n(In.take(Count).data(), Count, claim(Count));
  }

  void copyMatch(size_t Distance, size_t Length, size_t WithLiterals) {
    if (Distance > Size)
      broken();
    char *To = claim(Length);
    const char *From = To - Distance;
    if (Distance >= Length)
      std::memcpy(To, From, Length);
    else // It repeats what it is writing.
      for (size_t I = 0; I < Length; ++I)
        To[I] = From[I];
    copyLiterals(WithLiterals & 3);
  }

  ByteCursor In;
  MutableArrayRef<char> Space;
  size_t Size = 0;
  size_t Literals = 0; ///< How many the last instruction copied.
};

void putLength(std::string &Out, size_t Code, size_t Mask, size_t Length) {
  Out += char(Code | (Length <= Mask ? Length : 0));
  if (Length <= Mask)
    return;
  size_t Zeros = (Length - Mask - 1) / 255;
  Out.append(Zeros, '\0') += char(Length - Mask - Zeros * 255);
}

void putLiterals(std::string &Out, StringRef Bytes, bool OpensBlock) {
  if (Bytes.empty())
    return;
  if (OpensBlock && Bytes.size() + OpeningBias <= UINT8_MAX)
    Out += char(Bytes.size() + OpeningBias);
  else if (Bytes.size() <= 3)
    Out.end()[-2] = char(Out.end()[-2] | Bytes.size());
  else
    putLength(Out, 0, 15, Bytes.size() - 3);
  Out += Bytes;
}

void putMatch(std::string &Out, size_t Distance, size_t Length) {
  if (Length <= 8 && Distance <= NearDistance) {
    Out += char((Length - 1) << 5 | ((Distance - 1) & 7) << 2);
    Out += char((Distance - 1) >> 3);
  } else if (Distance <= MiddleDistance) {
    putLength(Out, 32, 31, Length - 2);
    putLittleEndian<uint16_t>(Out, (Distance - 1) << 2);
  } else {
    Distance -= MiddleDistance;
    putLength(Out, 16 | (Distance >> 11 & 8), 7, Length - 2);
    putLittleEndian<uint16_t>(Out, Distance << 2);
  }
}

} // namespace

/// Greedy: takes the latest place that started with the same four bytes.
void packLzo(StringRef Bytes, std::string &Out) {
  constexpr size_t LeastMatch = 4, HashBits = 13;
  std::vector<uint32_t> Latest(size_t(1) << HashBits);
  auto WordAt = [&](size_t At) { return llvm::support::endian::read32le(Bytes.data() + At); };
  size_t Written = 0;
  for (size_t At = 0; At + LeastMatch <= Bytes.size();) {
    size_t Earlier = std::exchange(Latest[WordAt(At) * 0x9e3779b1 >> (32 - HashBits)], At);
    if (Earlier == At || At - Earlier > FarDistance || WordAt(Earlier) != WordAt(At)) {
      ++At;
      continue;
    }
    size_t Length = LeastMatch;
    while (At + Length < Bytes.size() && Bytes[Earlier + Length] == Bytes[At + Length])
      ++Length;
    putLiterals(Out, Bytes.slice(Written, At), Written == 0);
    putMatch(Out, At - Earlier, Length);
    Written = At += Length;
  }
  putLiterals(Out, Bytes.substr(Written), Written == 0);
  Out += {0x11, 0, 0};
}

void unpackLzo(StringRef Packed, size_t Limit, std::string &Out) {
  // No byte stands for more than 255.
  Out.resize(std::min(Limit, Packed.size() * 256));
  Out.resize(Unpacker(Packed, {Out.data(), Out.size()}).run());
}

} // namespace hivec
