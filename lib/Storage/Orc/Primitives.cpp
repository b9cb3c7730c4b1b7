// Decodes the columns of primitive types.
#include "Basic/Decimal.h"
#include "Storage/Evolution.h"
#include "Storage/Orc/Column.h"
#include "Storage/WriterNotes.h"

#include <orc/Type.hh>

#include <bit>

namespace hivec::orcfile {
namespace {

using llvm::support::endian::read64le;

/// Makes the constructor public.
class Primitive : public Column {
public:
  Primitive(const ColumnContext &Context, uint64_t Id, const Type *Ty) : Column(Context, Id, Ty) {}
};

class Booleans final : public Primitive {
  using Primitive::Primitive;

  StoredRows readValues(size_t Count) override {
    Presence AreTrue;
    Bits.read(AreTrue, Count);
    VectorPtr Values = Vector::create(Ty, Count);
    llvm::transform(AreTrue.spread(nullptr), Values->data<bool>(),
                    [](uint32_t Place) { return Place != NoRow; });
    return {Values};
  }
  void seekValues(Positions &Place, size_t) override { Bits.seek(Place); }

  BitRuns Bits{open(StreamKind::Data)};
};

class TinyIntegers final : public Primitive {
  using Primitive::Primitive;

  StoredRows readValues(size_t Count) override {
    std::vector<int8_t> Signed(Count);
    Bytes.read(reinterpret_cast<uint8_t *>(Signed.data()), Count);
    VectorPtr Values = Vector::create(Ty, Count);
    llvm::copy(Signed, Values->data<int64_t>());
    return {Values};
  }
  void seekValues(Positions &Place, size_t) override { Bytes.seek(Place); }

  ByteRuns Bytes{open(StreamKind::Data)};
};

/// Dates too.
class Integers final : public Primitive {
  using Primitive::Primitive;

  StoredRows readValues(size_t Count) override {
    VectorPtr Values = Vector::create(Ty, Count);
    Numbers.read(Values->data<uint64_t>(), Count);
    if (WriterClock Clock{Context.IsProleptic};
        Ty->is(TypeKind::Date) && !Clock.hasCalendarOf(Context.Rules))
      for (int64_t &Days : MutableArrayRef(Values->data<int64_t>(), Count))
        if (Days < FirstGregorianDay)
          Days = Context.KeepsTimes ? Clock.exactDate(int32_t(Days), Context.Rules)
                                    : Clock.date(int32_t(Days), Context.Rules);
    return {Values};
  }
  void seekValues(Positions &Place, size_t) override { Numbers.seek(Place); }

  IntegerRuns Numbers = openIntegers(StreamKind::Data, Signs::Signed);
};

template <typename Real> class Reals final : public Primitive {
  using Primitive::Primitive;

  StoredRows readValues(size_t Count) override {
    const char *In = Bytes.take(Count * sizeof(Real)).data();
    VectorPtr Values = Vector::create(Ty, Count);
    for (double &Out : MutableArrayRef(Values->data<double>(), Count)) {
      Real Value;
      std::memcpy(&Value, std::exchange(In, In + sizeof Value), sizeof Value);
      Out = Value;
    }
    return {Values};
  }
  void seekValues(Positions &Place, size_t) override { Bytes.seek(Place); }

  Stream Bytes = open(StreamKind::Data);
};

/// Each value is a signed varint of any length, and has a scale of its own.
class Decimals final : public Primitive {
  using Primitive::Primitive;

  /// Nothing when it needs more than 128 bits.
  std::optional<Int128> readLong() {
    UInt128 Value = 0;
    bool Fits = true;
    for (size_t Shift = 0, Byte = 0x80; Byte & 0x80; Shift += 7) {
      UInt128 Bits = (Byte = Digits.byte()) & 0x7f;
      Fits &= Bits == 0 || (Shift < 128 && Bits << Shift >> Shift == Bits);
      Value |= Fits && Bits ? Bits << Shift : 0;
    }
    return Fits ? std::optional(Int128(Value >> 1 ^ -(Value & 1))) : std::nullopt;
  }

  /// Reads up to Count values, for as long as they have at most eight bytes and are ready. The ends
  /// of those in a block of bytes are found at once, so that no value waits for the one before.
  size_t readShort(int64_t *Out, size_t Count) {
    constexpr size_t Block = 64;
    constexpr uint64_t HighBits = 0x8080808080808080;
    const StringRef Ready = Digits.ready();
    const char *Start = Ready.data();
    size_t Done = 0;
    for (size_t At = 0; Done < Count && At < Ready.size(); At += Block) {
      uint64_t Ends = 0;
      for (size_t Word = 0; Word < Block; Word += 8)
        Ends |= (~read64le(Ready.data() + At + Word) & HighBits) * 0x02040810204081 >> 56 << Word;
      Ends &= llvm::maskTrailingOnes<uint64_t>(std::min(Block, Ready.size() - At));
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
        uint64_t Word = read64le(Start) & ~HighBits >> (56 - 8 * (Last - Start));
        Word -= (Word & 0x7f007f007f007f00) >> 1;
        Word = (Word & 0x00003fff00003fff) | (Word & 0x3fff00003fff0000) >> 2;
        Out[Done++] = int64_t(fromZigzag((Word & 0xfffffff) | Word >> 32 << 28));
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
        store(Out, Row, readLong(), int64_t(Written[Row]));
    }
  }

  StoredRows readValues(size_t Count) override {
    VectorPtr Values = Vector::create(Ty, Count);
    Ty->physical() == Physical::Int64 ? readAs<int64_t>(*Values) : readAs<Int128>(*Values);
    return {Values};
  }
  void seekValues(Positions &Place, size_t) override {
    Digits.seek(Place);
    Scales.seek(Place);
  }

  Stream Digits = open(StreamKind::Data);
  IntegerRuns Scales = openIntegers(StreamKind::Secondary, Signs::Signed);
};

/// A timestamp is seconds from the start of 2015 in its writer's zone, or in UTC if it is an
/// instant, and nanoseconds, whose low three bits count the zeros that were left out.
class Timestamps final : public Primitive {
public:
  Timestamps(const ColumnContext &Context, uint64_t Id, const Type *Ty)
      : Primitive(Context, Id, Ty) {
    if (!Ty->is(TypeKind::Timestamp))
      return;
    const std::string &Zone = Context.Streams.WriterZone;
    Clock.Zone = Zone.empty() ? &Context.Rules.sessionZone() : &writerZone(Zone);
    Epoch = int64_t(Clock.Zone->toInstant(Int128(Epoch) * NanosPerSecond) / NanosPerSecond);
  }

private:
  StoredRows readValues(size_t Count) override {
    VectorPtr Values = Vector::create(Ty, Count);
    Int128 *Out = Values->data<Int128>();
    for (auto [Whole, Coded] : llvm::zip(readIntegers(Seconds, Count), readIntegers(Nanos, Count))) {
      Int128 Fraction = (int64_t(Coded) >> 3) * PowersOfTen[Coded % 8 ? Coded % 8 + 1 : 0];
      Int128 Time = Int128(int64_t(Whole)) + Epoch;
      // Seconds before 1970 are stored one too high when they have milliseconds.
      Time = (Time - (Fraction >= NanosPerMilli && Time < 0)) * NanosPerSecond + Fraction;
      *Out++ = !Clock.Zone          ? Clock.instant(Time, Context.Rules)
               : Context.KeepsTimes ? Clock.exactTimestamp(Time, Context.Rules)
                                    : Clock.timestamp(Time, Context.Rules);
    }
    return {Values};
  }
  void seekValues(Positions &Place, size_t) override {
    Seconds.seek(Place);
    Nanos.seek(Place);
  }

  WriterClock Clock{Context.IsProleptic};
  int64_t Epoch = daysFromCivil(2015, 1, 1) * SecondsPerDay;
  IntegerRuns Seconds = openIntegers(StreamKind::Data, Signs::Signed);
  IntegerRuns Nanos = openIntegers(StreamKind::Secondary, Signs::Unsigned);
};

VectorPtr readTexts(const Type *Ty, Stream &Bytes, IntegerRuns &Lengths, size_t Count) {
  const SmallVector<uint64_t, 0> Each = readIntegers(Lengths, Count);
  uint64_t Total = 0, Bits = 0;
  for (uint64_t Length : Each) {
    Total += Length;
    Bits |= Length;
  }
  if (Bits > INT32_MAX)
    damaged("a length is impossible");
  VectorPtr Values = Vector::create(Ty, Count);
  const char *Next = Values->copyString(Bytes.take(Total)).data();
  StringRef *Out = Values->data<StringRef>();
  for (uint64_t Length : Each)
    *Out++ = {std::exchange(Next, Next + Length), Length};
  if (Ty->is(TypeKind::Char))
    for (StringRef &Text : MutableArrayRef(Values->data<StringRef>(), Count))
      Text = Text.rtrim(' ');
  return Values;
}

class DirectTexts final : public Primitive {
  using Primitive::Primitive;

  StoredRows readValues(size_t Count) override { return {readTexts(Ty, Bytes, Lengths, Count)}; }
  void seekValues(Positions &Place, size_t) override {
    Bytes.seek(Place);
    Lengths.seek(Place);
  }

  Stream Bytes = open(StreamKind::Data);
  IntegerRuns Lengths = openIntegers(StreamKind::Length, Signs::Unsigned);
};

class CodedTexts final : public Primitive {
  using Primitive::Primitive;

  bool hasDictionary() const override { return true; }
  VectorPtr readDictionary() const {
    Stream Bytes = open(StreamKind::DictionaryData);
    IntegerRuns Lengths = openIntegers(StreamKind::Length, Signs::Unsigned);
    return readInSteps(Context.Streams.encodingOf(Id).DictionarySize,
                       [&](size_t Step) { return readTexts(Ty, Bytes, Lengths, Step); });
  }
  StoredRows readValues(size_t Count) override {
    const SmallVector<uint64_t, 0> Wide = readIntegers(Codes, Count);
    // A code beyond the last makes the difference negative, or has its own high bit set.
    uint64_t Last = Dictionary->size() - 1, Beyond = 0;
    for (uint64_t Code : Wide)
      Beyond |= Code | (Last - Code);
    if (Beyond >> 63)
      damaged("a dictionary index is out of range");
    return {Dictionary, Selection(Wide.begin(), Wide.end())};
  }
  void seekValues(Positions &Place, size_t) override { Codes.seek(Place); }

  IntegerRuns Codes = openIntegers(StreamKind::Data, Signs::Unsigned);
  VectorPtr Dictionary = Context.ShareDictionary(Id, [this] { return readDictionary(); });
};

} // namespace

std::unique_ptr<Column> createPrimitive(const ColumnContext &Context, const orc::Type &Stored,
                                        const Type *Ty) {
  const uint64_t Id = Stored.getColumnId();
  switch (Ty->kind()) {
  case TypeKind::Boolean:
    return std::make_unique<Booleans>(Context, Id, Ty);
  case TypeKind::TinyInt:
    return std::make_unique<TinyIntegers>(Context, Id, Ty);
  case TypeKind::Float:
    return std::make_unique<Reals<float>>(Context, Id, Ty);
  case TypeKind::Double:
    return std::make_unique<Reals<double>>(Context, Id, Ty);
  case TypeKind::Timestamp:
  case TypeKind::TimestampTZ:
    return std::make_unique<Timestamps>(Context, Id, Ty);
  case TypeKind::Decimal:
    if (!Context.HasDecimalRuns || Ty->physical() != Physical::Int64)
      return std::make_unique<Decimals>(Context, Id, Ty);
    break;
  default:
    break;
  }
  if (Ty->physical() != Physical::String)
    return std::make_unique<Integers>(Context, Id, Ty);
  if (Context.Streams.encodingOf(Id).HasDictionary)
    return std::make_unique<CodedTexts>(Context, Id, Ty);
  return std::make_unique<DirectTexts>(Context, Id, Ty);
}

} // namespace hivec::orcfile
