// Runs.cpp describes the encodings.
#include "Storage/Orc/RunWriters.h"

#include <llvm/ADT/STLExtras.h>

#include <bit>

namespace hivec::orcfile {
namespace {

constexpr size_t LongestRun = 512, MostPatches = 31, WidestGap = 255;
/// Beyond this, a difference or a base with its sign might need more than 64 bits.
constexpr int64_t LargestBase = int64_t(1) << 54;

uint64_t coded(int64_t Value, Signs Sign) {
  return Sign == Signs::Signed ? toZigzag(Value) : Value;
}
unsigned widthCodeOf(unsigned Bits) {
  return llvm::lower_bound(RunWidths, Bits) - RunWidths.begin();
}
unsigned widthCodeFor(uint64_t Value) { return widthCodeOf(std::bit_width(Value)); }

void putBytes(std::string &Out, uint64_t Value, unsigned Count) {
  while (Count-- != 0)
    Out += char(Value >> 8 * Count);
}

/// Packs the low bits of Count values.
template <typename F> void pack(std::string &Out, size_t Count, unsigned WidthCode, F &&ValueAt) {
  const unsigned Width = RunWidths[WidthCode];
  const size_t Start = Out.size(), End = Start + (Count * Width + 7) / 8;
  Out.resize(End + 8);
  char *Next = Out.data() + Start;
  uint64_t Waiting = 0;
  for (size_t I = 0, Bits = 0; I < Count; ++I) {
    // Only widths up to 30 leave bits of a byte waiting.
    Waiting |= uint64_t(ValueAt(I)) << (64 - Width) >> Bits;
    llvm::support::endian::write64be(Next, Waiting);
    Bits += Width;
    Next += Bits / 8;
    Waiting = Bits == 64 ? 0 : Waiting << Bits / 8 * 8;
    Bits %= 8;
  }
  Out.resize(End);
}

/// The form that bytes and the first version of integers share. RunAt gives the number of values
/// that follow a rule from a place on, up to 130.
void putRulesAndLiterals(std::string &Out, size_t Count, function_ref<size_t(size_t)> RunAt,
                         function_ref<void(size_t)> PutRule,
                         function_ref<void(size_t, size_t)> PutLiterals) {
  constexpr size_t MostLiterals = 128;
  for (size_t Start = 0; Start < Count;) {
    size_t End = Start, Run = 0;
    while (End < std::min(Count, Start + MostLiterals) && (Run = RunAt(End)) < ShortestRun)
      ++End;
    if (End != Start) {
      Out += char(Start - End);
      PutLiterals(Start, End);
    }
    if ((Start = End) < Count && Run >= ShortestRun) {
      Out += char(Run - ShortestRun);
      PutRule(Start);
      Start += Run;
    }
  }
}

constexpr size_t LongestRule = 127 + ShortestRun;

void putFirstVersion(std::string &Out, ArrayRef<int64_t> Values, Signs Sign) {
  auto StepAt = [&](size_t At) { return Int128(Values[At + 1]) - Values[At]; };
  putRulesAndLiterals(
      Out, Values.size(),
      [&](size_t Start) {
        size_t Run = 1;
        while (Run < std::min(LongestRule, Values.size() - Start) &&
               StepAt(Start + Run - 1) == int8_t(StepAt(Start)))
          ++Run;
        return Run;
      },
      [&](size_t Start) {
        Out += char(StepAt(Start));
        putVarint(Out, coded(Values[Start], Sign));
      },
      [&](size_t Start, size_t End) {
        for (int64_t Value : Values.slice(Start, End - Start))
          putVarint(Out, coded(Value, Sign));
      });
}

/// Some values, and the shortest run of the second version that holds them.
class PlannedRun {
public:
  PlannedRun(ArrayRef<int64_t> Values, Signs Sign) : Values(Values), Sign(Sign) {
    int64_t Greatest = Least;
    for (int64_t Value : Values) {
      Least = std::min(Least, Value);
      Greatest = std::max(Greatest, Value);
    }
    WidthCode = widthCodeFor(coded(Least, Sign) | coded(Greatest, Sign));
    Bits = Values.size() * RunWidths[WidthCode];
    if (Values.size() < ShortestRun)
      return;
    if (Least == Greatest) {
      Kind = Values.size() < ShortestRun + 8 ? RunKind::Repeated : RunKind::Deltas;
      Bits = WidthCode = 0;
    } else if (Least > -LargestBase && Greatest < LargestBase) {
      considerDeltas();
      if (Kind == RunKind::Direct)
        considerPatches(Greatest - Least);
    }
  }

  /// Without the header.
  size_t bits() const { return Bits; }

  void put(std::string &Out) const {
    const size_t Count = Values.size();
    if (Kind == RunKind::Repeated) {
      unsigned Bytes = (std::bit_width(coded(Least, Sign) | 1) + 7) / 8;
      Out += char((Bytes - 1) << 3 | (Count - ShortestRun));
      return putBytes(Out, coded(Least, Sign), Bytes);
    }
    putBytes(Out, unsigned(Kind) << 14 | WidthCode << 9 | (Count - 1), 2);
    if (Kind == RunKind::Direct)
      return pack(Out, Count, WidthCode, [&](size_t I) { return coded(Values[I], Sign); });
    if (Kind == RunKind::Patched)
      return putPatched(Out);
    putVarint(Out, coded(Values[0], Sign));
    putZigzag(Out, Values[1] - Values[0]);
    if (WidthCode != 0)
      pack(Out, Count - 2, WidthCode,
           [&](size_t I) { return std::abs(Values[I + 2] - Values[I + 1]); });
  }

private:
  void consider(RunKind Other, unsigned Code, size_t OtherBits) {
    if (OtherBits < Bits)
      std::tie(Kind, WidthCode, Bits) = std::tie(Other, Code, OtherBits);
  }

  void considerDeltas() {
    const int64_t First = Values[1] - Values[0];
    uint64_t Sizes = 0, Differences = 0;
    for (size_t I = 2; I < Values.size(); ++I) {
      int64_t Step = Values[I] - Values[I - 1];
      if (First < 0 ? Step > 0 : Step < 0)
        return;
      Sizes |= std::abs(Step);
      Differences |= Step ^ First;
    }
    // The code of one bit stands for equal differences.
    unsigned Code = Differences ? widthCodeFor(Sizes | 2) : 0;
    consider(RunKind::Deltas, Code,
             RunWidths[WidthCode] + 16 + (Code ? (Values.size() - 2) * RunWidths[Code] : 0));
  }

  void considerPatches(uint64_t Range) {
    const unsigned Widest = std::bit_width(Range);
    std::array<uint16_t, 65> OfWidth{};
    for (int64_t Value : Values)
      ++OfWidth[std::bit_width(uint64_t(Value - Least))];
    const size_t Overhead = 40 + std::bit_width(toZigzag(Least));
    // Long gaps take patches of their own.
    for (size_t Width = Widest, Wider = 0;
         Width != 0 && Wider + LongestRun / WidestGap <= MostPatches; Wider += OfWidth[Width--]) {
      unsigned Code = widthCodeOf(Width);
      consider(RunKind::Patched, Code,
               Overhead + Values.size() * RunWidths[Code] + Wider * (8 + Widest - Width));
    }
  }

  void putPatched(std::string &Out) const {
    SmallVector<std::pair<uint64_t, uint64_t>, MostPatches> Patches;
    uint64_t GapBits = 1, PatchBits = 1;
    for (size_t I = 0, Last = 0; I < Values.size(); ++I)
      if (uint64_t High = uint64_t(Values[I] - Least) >> RunWidths[WidthCode]) {
        for (; I - Last > WidestGap; Last += WidestGap)
          Patches.emplace_back(WidestGap, 0);
        Patches.emplace_back(I - std::exchange(Last, I), High);
      }
    // Readers want one.
    if (Patches.empty())
      Patches.emplace_back(0, 0);
    for (auto [Gap, High] : Patches) {
      GapBits |= Gap;
      PatchBits |= High;
    }
    const unsigned GapWidth = std::bit_width(GapBits), PatchCode = widthCodeFor(PatchBits);
    const uint64_t Magnitude = std::abs(Least);
    const unsigned BaseBytes = std::bit_width(Magnitude) / 8 + 1;
    Out += char((BaseBytes - 1) << 5 | PatchCode);
    Out += char((GapWidth - 1) << 5 | Patches.size());
    putBytes(Out, Magnitude | uint64_t(Least < 0) << (8 * BaseBytes - 1), BaseBytes);
    pack(Out, Values.size(), WidthCode, [&](size_t I) { return Values[I] - Least; });
    pack(Out, Patches.size(), widthCodeOf(GapWidth + RunWidths[PatchCode]),
         [&](size_t I) { return Patches[I].first << RunWidths[PatchCode] | Patches[I].second; });
  }

  ArrayRef<int64_t> Values;
  Signs Sign;
  int64_t Least = Values.front();
  RunKind Kind = RunKind::Direct;
  unsigned WidthCode;
  size_t Bits;
};

/// Equal values get a run of their own when that saves more than the headers that it adds.
void putSecondVersion(std::string &Out, ArrayRef<int64_t> Values, Signs Sign) {
  constexpr size_t HeaderBits = 128;
  const PlannedRun Whole(Values, Sign);
  const size_t Worthwhile = ShortestRun + HeaderBits * Values.size() / (Whole.bits() + 1);
  size_t Done = 0;
  for (size_t Start = 0, End = 0; Start + Worthwhile <= Values.size(); Start = End) {
    while (End < Values.size() && Values[End] == Values[Start])
      ++End;
    if (End - Start < Worthwhile)
      continue;
    if (Done != Start)
      PlannedRun(Values.slice(Done, Start - Done), Sign).put(Out);
    PlannedRun(Values.slice(Start, End - Start), Sign).put(Out);
    Done = End;
  }
  if (Done != Values.size())
    (Done == 0 ? Whole : PlannedRun(Values.drop_front(Done), Sign)).put(Out);
}

} // namespace

void ByteRunWriter::write(ArrayRef<uint8_t> Values) {
  const StringRef Bytes(reinterpret_cast<const char *>(Values.data()), Values.size());
  std::string Encoded;
  putRulesAndLiterals(
      Encoded, Bytes.size(),
      [&](size_t Start) {
        StringRef Ahead = Bytes.substr(Start, LongestRule);
        return std::min(Ahead.find_first_not_of(Ahead.front()), Ahead.size());
      },
      [&](size_t Start) { Encoded += Bytes[Start]; },
      [&](size_t Start, size_t End) { Encoded += Bytes.slice(Start, End); });
  Out.write(Encoded);
}

void ByteRunWriter::addPosition(PositionList &Place) const {
  Out.addPosition(Place);
  Place.push_back(0);
}

void BitRunWriter::write(ArrayRef<bool> Values) {
  SmallVector<uint8_t, 0> Whole;
  Whole.reserve(Values.size() / 8 + 1);
  for (bool Value : Values) {
    Started = Started << 1 | Value;
    if ((StartedBits = (StartedBits + 1) % 8) == 0)
      Whole.push_back(Started);
  }
  Bytes.write(Whole);
}

void BitRunWriter::addPosition(PositionList &Place) const {
  Bytes.addPosition(Place);
  Place.push_back(StartedBits);
}

OutputStream &BitRunWriter::finish() {
  write(SmallVector<bool, 8>((8 - StartedBits) % 8, false));
  return Bytes.Out;
}

void IntegerRunWriter::write(ArrayRef<int64_t> Values) {
  std::string Encoded;
  if (Version == RunVersion::First)
    putFirstVersion(Encoded, Values, Sign);
  else
    for (size_t Start = 0; Start < Values.size(); Start += LongestRun)
      putSecondVersion(Encoded, Values.drop_front(Start).take_front(LongestRun), Sign);
  Out.write(Encoded);
}

void IntegerRunWriter::addPosition(PositionList &Place) const {
  Out.addPosition(Place);
  Place.push_back(0);
}

} // namespace hivec::orcfile
