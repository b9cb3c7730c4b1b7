// ORC's run-length encodings: of bytes, of bits and of integers.
#pragma once

#include "Storage/Orc/Stream.h"
#include "Storage/Presence.h"

#include <array>

namespace hivec::orcfile {

/// Decodes a stream a run at a time.
template <typename T> class Runs {
public:
  virtual ~Runs() = default;

  void read(T *Out, size_t Count) {
    while (Count != 0) {
      if (Next == Length && Count >= Longest) {
        size_t Step = decodeRun(Out);
        Out += Step;
        Count -= Step;
        continue;
      }
      if (Next == Length) {
        Latest.resize_for_overwrite(Longest);
        Length = decodeRun(Latest.data());
        Next = 0;
      }
      size_t Step = std::min(Count, Length - Next);
      Out = std::copy_n(Latest.data() + Next, Step, Out);
      Next += Step;
      Count -= Step;
    }
  }

  /// A position is that of a run in the stream, and then a number of values to pass.
  void seek(Positions &Place) {
    In.seek(Place);
    Next = Length = 0;
    T Passed;
    for (uint64_t Count = Place.take(); Count != 0; --Count)
      read(&Passed, 1);
  }

protected:
  /// No run has more values, even when it is rounded up to eights.
  static constexpr size_t Longest = 520;

  explicit Runs(Stream In) : In(std::move(In)) {}
  /// Gives the number of values, which is not 0.
  virtual size_t decodeRun(T *Out) = 0;

  Stream In;

private:
  SmallVector<T, 0> Latest;
  size_t Next = 0, Length = 0;
};

class ByteRuns final : public Runs<uint8_t> {
public:
  explicit ByteRuns(Stream In) : Runs(std::move(In)) {}

private:
  size_t decodeRun(uint8_t *Out) override;
};

/// Runs of bytes, whose bits are taken from the highest down.
class BitRuns {
public:
  explicit BitRuns(Stream In) : Bytes(std::move(In)) {}

  void read(Presence &Out, size_t Count);
  void seek(Positions &Place);

private:
  ByteRuns Bytes;
  uint64_t Left = 0; ///< Of the latest byte, with the next bit lowest.
  size_t LeftCount = 0;
};

enum class Signs : uint8_t { Unsigned, Signed };
enum class RunVersion : uint8_t { First, Second };
enum class RunKind : uint8_t { Repeated, Direct, Patched, Deltas };
constexpr size_t ShortestRun = 3;

/// The bits that each code of a width stands for.
inline constexpr std::array<uint8_t, 32> RunWidths = {1,  2,  3,  4,  5,  6,  7,  8,  9,  10, 11,
                                                      12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22,
                                                      23, 24, 26, 28, 30, 32, 40, 48, 56, 64};

class IntegerRuns final : public Runs<uint64_t> {
public:
  IntegerRuns(Stream In, Signs Sign, RunVersion Version)
      : Runs(std::move(In)), IsSigned(Sign == Signs::Signed), Version(Version) {}

private:
  size_t decodeRun(uint64_t *Out) override;
  size_t decodeFirstVersion(uint64_t *Out);
  void decodePatched(unsigned WidthCode, size_t Count, uint64_t *Out);
  void decodeDeltas(unsigned WidthCode, size_t Count, uint64_t *Out);
  uint64_t varyingValue() { return IsSigned ? In.zigzag() : In.varint(); }
  uint64_t bigEndianValue(size_t Bytes);
  void unpack(unsigned WidthCode, size_t Count, uint64_t *Out, bool IsZigzag = false);

  const bool IsSigned;
  const RunVersion Version;
};

} // namespace hivec::orcfile
