// Decodes the columns of primitive types.
#include "Basic/Decimal.h"
#include "Storage/Orc/Column.h"
#include "Storage/WriterNotes.h"

#include <orc/Type.hh>

namespace hivec::orcfile {
namespace {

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
    for (auto [Whole, Coded] :
         llvm::zip(readIntegers(Seconds, Count), readIntegers(Nanos, Count))) {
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
      return createDecimals(Context, Id, Ty);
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
