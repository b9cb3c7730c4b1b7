// Decodes a column of decimals.
#include "Basic/Decimal.h"
#include "Storage/Evolution.h"
#include "Storage/Orc/Column.h"

#include <bit>

namespace hivec::orcfile {
namespace {

using llvm::support::endian::read64le;

constexpr size_t Block = 64;
constexpr uint64_t HighBits = 0x8080808080808080;

/// A bit for each byte of the block from At on that ends a varint.
uint64_t endsIn(StringRef Bytes, size_t At) {
  uint64_t Ends = 0;
  for (size_t Word = 0; Word < Block; Word += 8)
    Ends |= (~read64le(Bytes.data() + At + Word) & HighBits) * 0x02040810204081 >> 56 << Word;
  return Ends & llvm::maskTrailingOnes<uint64_t>(std::min(Block, Bytes.size() - At));
}

/// Of a signed varint of at most eight bytes.
int64_t shortValue(const char *Start, size_t Length) {
  uint64_t Word = read64le(Start) & ~HighBits >> (64 - 8 * Length);
  Word -= (Word & 0x7f007f007f007f00) >> 1;
  Word = (Word & 0x00003fff00003fff) | (Word & 0x3fff00003fff0000) >> 2;
  return int64_t(fromZigzag((Word & 0xfffffff) | Word >> 32 << 28));
}

/// Nothing when it needs more than 128 bits.
template <typename Input> std::optional<Int128> longValue(Input &In) {
  UInt128 Value = 0;
  bool Fits = true;
  for (size_t Shift = 0, Byte = 0x80; Byte & 0x80; Shift += 7) {
    UInt128 Bits = (Byte = In.byte()) & 0x7f;
    Fits &= Bits == 0 || (Shift < 128 && Bits << Shift >> Shift == Bits);
    Value |= Fits && Bits ? Bits << Shift : 0;
  }
  return Fits ? std::optional(Int128(Value >> 1 ^ -(Value & 1))) : std::nullopt;
}

/// The place of the set bit that has Rank others below it.
unsigned placeOfBit(uint64_t Bits, unsigned Rank) {
  unsigned Place = 0;
  for (unsigned Width = 32; Width != 0; Width /= 2) {
    const unsigned Below = std::popcount(Bits >> Place << (64 - Width));
    const unsigned Passes = -unsigned(Rank >= Below);
    Rank -= Below & Passes;
    Place += Width & Passes;
  }
  return Place;
}

/// Each value is a signed varint of any length, and has a scale of its own.
class Decimals final : public Column {
public:
  Decimals(const ColumnContext &Context, uint64_t Id, const Type *Ty) : Column(Context, Id, Ty) {}

private:
  /// Reads up to Count values, for as long as they have at most eight bytes and are ready. The ends
  /// of those in a block of bytes are found at once, so that no value waits for the one before.
  size_t readShort(int64_t *Out, size_t Count) {
    const StringRef Ready = Digits.ready();
    const char *Start = Ready.data();
    size_t Done = 0;
    for (size_t At = 0; Done < Count && At < Ready.size(); At += Block) {
      uint64_t Ends = endsIn(Ready, At);
      if (Ends == ~uint64_t(0) && Start == Ready.data() + At && Count - Done >= Block) {
        for (size_t I = 0; I < Block; ++I)
          Out[Done + I] = int64_t(fromZigzag(uint8_t(Start[I])));
        Done += Block;
        Start += Block;
        continue;
      }
      for (; Ends && Done < Count; Ends &= Ends - 1) {
        const char *Last = Ready.data() + At + std::countr_zero(Ends);
        if (Last - Start >= 8) [[unlikely]] {
          Count = Done;
          break;
        }
        Out[Done++] = shortValue(Start, Last - Start + 1);
        Start = Last + 1;
      }
    }
    Digits.take(Start - Ready.data());
    return Done;
  }

  void store(Vector &Out, size_t Row, std::optional<Int128> Unscaled, int64_t Scale) const {
    if (Unscaled && Scale != Ty->scale())
      Unscaled = rescaleStored(*Unscaled, Scale, Ty);
    if (!Unscaled || !fitsPrecision(*Unscaled, Ty->precision()))
      Out.setNull(Row);
    else if (Ty->physical() == Physical::Int64)
      Out.data<int64_t>()[Row] = int64_t(*Unscaled);
    else
      Out.data<Int128>()[Row] = *Unscaled;
  }

  /// Hive leaves out trailing zeros, and so writes smaller scales than the column's.
  template <typename T> void readAs(Vector &Out) {
    const size_t Count = Out.size();
    const SmallVector<uint64_t, 0> Written = readIntegers(Scales, Count);
    const uint64_t Wanted = Ty->scale();
    uint64_t Differences = 0;
    for (uint64_t Scale : Written)
      Differences |= Scale ^ Wanted;
    SmallVector<int64_t, 0> Narrow;
    Narrow.resize_for_overwrite(sizeof(T) == sizeof(int64_t) ? 0 : Count);
    int64_t *Short = Narrow.empty() ? Out.data<int64_t>() : Narrow.data();
    for (size_t Row = 0; Row < Count; ++Row) {
      size_t End = Row + readShort(Short + Row, Count - Row);
      for (; Row < End && (Differences != 0 || !Narrow.empty()); ++Row) {
        int64_t Value = 0;
        if (uint64_t Missing = Wanted - Written[Row];
            Missing <= 18 &&
            !__builtin_mul_overflow(Short[Row], int64_t(PowersOfTen[Missing]), &Value))
          Out.data<T>()[Row] = Value;
        else
          store(Out, Row, Short[Row], int64_t(Written[Row]));
      }
      if ((Row = End) < Count)
        store(Out, Row, longValue(Digits), int64_t(Written[Row]));
    }
  }

  StoredRows readValues(size_t Count) override {
    VectorPtr Values = Vector::create(Ty, Count);
    Ty->physical() == Physical::Int64 ? readAs<int64_t>(*Values) : readAs<Int128>(*Values);
    return {Values};
  }
  bool canDefer() const override { return true; }

  void deferValues(size_t Count) override {
    DeferredScales = readIntegers(Scales, Count);
    Blocks.clear();
    size_t Passed = 0;
    while (Passed < Count) {
      const size_t At = Blocks.size() * Block;
      const uint64_t Ends = At < Digits.ready().size() ? endsIn(Digits.ready(), At) : 0;
      if (Passed + std::popcount(Ends) < Count && Digits.ready().size() < At + Block) {
        Digits.require(Digits.ready().size() + 1);
        continue;
      }
      Passed += std::popcount(Ends);
      Blocks.push_back({Ends, Passed});
    }
    size_t Hint = 0;
    Deferred = Digits.take(startOf(Count, Hint));
  }

  /// Where a deferred value starts. Hint is a block, best the one of a value shortly before.
  size_t startOf(size_t Value, size_t &Hint) const {
    if (Value == 0)
      return 0;
    if (Hint != 0 && Blocks[Hint - 1].Passed >= Value)
      Hint = llvm::partition_point(Blocks, [&](auto &Each) { return Each.Passed < Value; }) -
             Blocks.begin();
    while (Blocks[Hint].Passed < Value)
      ++Hint;
    auto [Ends, Passed] = Blocks[Hint];
    return Hint * Block + placeOfBit(Ends, Value - 1 - (Passed - std::popcount(Ends))) + 1;
  }

  VectorPtr pickValues(const Selection &Places) override {
    VectorPtr Values = Vector::create(Ty, Places.size());
    size_t Hint = 0;
    for (auto [Row, Place] : llvm::enumerate(Places)) {
      if (Place == NoRow) {
        Values->setNull(Row);
        continue;
      }
      ByteCursor In(Deferred.drop_front(startOf(Place, Hint)));
      const uint64_t Ends = ~read64le(In.rest().data()) & HighBits;
      store(*Values, Row,
            Ends ? shortValue(In.rest().data(), std::countr_zero(Ends) / 8 + 1) : longValue(In),
            int64_t(DeferredScales[Place]));
    }
    return Values;
  }

  void seekValues(Positions &Place, size_t) override {
    Digits.seek(Place);
    Scales.seek(Place);
  }

  Stream Digits = open(StreamKind::Data);
  IntegerRuns Scales = openIntegers(StreamKind::Secondary, Signs::Signed);

  struct BlockEnds {
    uint64_t Ends;
    size_t Passed; ///< The values that end in it or before.
  };
  StringRef Deferred;
  std::vector<BlockEnds> Blocks; ///< Of those bytes.
  SmallVector<uint64_t, 0> DeferredScales;
};

} // namespace

std::unique_ptr<Column> createDecimals(const ColumnContext &Context, uint64_t Id, const Type *Ty) {
  return std::make_unique<Decimals>(Context, Id, Ty);
}

} // namespace hivec::orcfile
