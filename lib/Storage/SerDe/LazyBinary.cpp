// LazyBinarySerDe's rows and LazyBinaryColumnarSerDe's cells. A cell is a value without its length.
#include "IO/Bytes.h"
#include "Storage/Evolution.h"
#include "Storage/SerDe.h"
#include "Vector/Text.h"

#include <bit>

namespace hivec {
namespace {

/// An empty cell is NULL, so this stands for an empty STRING.
constexpr StringRef EmptyStringCell = "\xbf";
constexpr uint32_t TimestampHasMore = uint32_t(1) << 31;

/// Nanoseconds are stored with their nine digits reversed, which makes round numbers small.
int64_t reverseNanos(int64_t Nanos) {
  int64_t Reversed = 0;
  for (int Digit = 0; Digit < 9; ++Digit, Nanos /= 10)
    Reversed = Reversed * 10 + Nanos % 10;
  return Reversed;
}

Int128 readTimestamp(ByteCursor &In) {
  auto Head = In.bigEndian<uint32_t>();
  int64_t Seconds = Head & ~TimestampHasMore;
  int64_t Nanos = Head & TimestampHasMore ? In.vint() : 0;
  if (Nanos < 0) {
    Nanos = ~Nanos;
    Seconds |= int64_t(int32_t(In.vint())) << 31;
  }
  return Int128(Seconds) * NanosPerSecond + reverseNanos(Nanos);
}

void putTimestamp(std::string &Out, Int128 Timestamp) {
  auto Seconds = int64_t(floorDiv(Timestamp, NanosPerSecond));
  int64_t Nanos = reverseNanos(floorMod(Timestamp, NanosPerSecond)), High = Seconds >> 31;
  putBigEndian(Out,
               (uint32_t(Seconds) & ~TimestampHasMore) | (Nanos || High ? TimestampHasMore : 0));
  if (Nanos || High)
    putVInt(Out, High ? ~Nanos : Nanos);
  if (High)
    putVInt(Out, High);
}

void decodeValue(ByteCursor &In, Vector &Out);

void decodeIf(bool Present, ByteCursor &In, Vector &Out) {
  if (Present)
    decodeValue(In, Out);
  else
    Out.appendNull();
}

/// Each eight fields follow a byte with a bit for those that are not NULL. Fields that were added
/// since the record was written are NULL.
void decodeFields(ByteCursor &In, size_t Count, function_ref<Vector &(size_t)> FieldAt) {
  unsigned Present = 0;
  for (size_t I = 0; I < Count; ++I, Present >>= 1) {
    if (I % 8 == 0)
      Present = In.atEnd() ? 0 : In.byte();
    decodeIf(Present & 1, In, FieldAt(I));
  }
}

/// Appends a value that has no length before it, and so may take all of In.
void decodeBare(ByteCursor &In, Vector &Out) {
  switch (Out.type()->kind()) {
  case TypeKind::Boolean:
    return Out.append<bool>(In.byte() != 0);
  case TypeKind::TinyInt:
    return Out.append<int64_t>(int8_t(In.byte()));
  case TypeKind::SmallInt:
    return Out.append<int64_t>(In.bigEndian<int16_t>());
  case TypeKind::Int:
  case TypeKind::Date:
  case TypeKind::IntervalYearMonth:
    return Out.append<int64_t>(int32_t(In.vint()));
  case TypeKind::BigInt:
    return Out.append<int64_t>(In.vint());
  case TypeKind::Float:
    return Out.append<double>(std::bit_cast<float>(In.bigEndian<uint32_t>()));
  case TypeKind::Double:
    return Out.append<double>(std::bit_cast<double>(In.bigEndian<uint64_t>()));
  case TypeKind::Decimal: {
    int64_t Scale = In.vint();
    Int128 Unscaled = 0;
    return readBigInteger(In.vintString(), Unscaled) ? appendRescaled(Out, Unscaled, Scale)
                                                     : Out.appendNull();
  }
  case TypeKind::String:
  case TypeKind::Varchar:
  case TypeKind::Char:
  case TypeKind::Binary:
    appendParsed(Out, In.rest(), Conventions());
    return;
  case TypeKind::Timestamp:
  case TypeKind::TimestampTZ:
    return Out.append<Int128>(readTimestamp(In));
  case TypeKind::IntervalDayTime: {
    Int128 Seconds = In.vint();
    return Out.append<Int128>(Seconds * NanosPerSecond + In.vint());
  }
  case TypeKind::Array:
  case TypeKind::Map: {
    size_t Parts = Out.numChildren(), Count = size_t(uint32_t(In.vint())) * Parts;
    StringRef Present = In.take((Count + 7) / 8);
    for (size_t I = 0; I < Count; ++I)
      decodeIf(Present[I / 8] >> I % 8 & 1, In, Out.child(I % Parts));
    return Out.closeList();
  }
  case TypeKind::Struct:
    decodeFields(In, Out.numChildren(), [&](size_t I) -> Vector & { return Out.child(I); });
    return Out.closeStruct();
  case TypeKind::Union: {
    size_t Tag = In.byte();
    if (Tag >= Out.numChildren())
      damaged("a union's tag is out of range");
    decodeIf(!In.atEnd(), In, Out.child(Tag));
    return Out.closeUnion(Tag);
  }
  default:
    Out.appendNull();
  }
}

void decodeValue(ByteCursor &In, Vector &Out) {
  if (Out.type()->physical() < Physical::String)
    return decodeBare(In, Out);
  ByteCursor Content(Out.type()->isPrimitive() ? In.vintString()
                                               : In.take(In.bigEndian<uint32_t>()));
  decodeBare(Content, Out);
}

void encodeValue(const Vector &Values, size_t Row, std::string &Out);

void encodeFields(size_t Count, function_ref<const Vector &(size_t)> FieldAt, size_t Row,
                  std::string &Out) {
  size_t PresentAt = 0;
  for (size_t I = 0; I < Count; ++I) {
    if (I % 8 == 0) {
      PresentAt = Out.size();
      Out += '\0';
    }
    Out[PresentAt] = char(Out[PresentAt] | !FieldAt(I).isNull(Row) << I % 8);
    encodeValue(FieldAt(I), Row, Out);
  }
}

void encodeBare(const Vector &Values, size_t Row, std::string &Out) {
  switch (Values.type()->kind()) {
  case TypeKind::Boolean:
    return Out.push_back(char(Values.get<bool>(Row)));
  case TypeKind::TinyInt:
    return Out.push_back(char(Values.get<int64_t>(Row)));
  case TypeKind::SmallInt:
    return putBigEndian(Out, int16_t(Values.get<int64_t>(Row)));
  case TypeKind::Int:
  case TypeKind::BigInt:
  case TypeKind::Date:
  case TypeKind::IntervalYearMonth:
    return putVInt(Out, Values.get<int64_t>(Row));
  case TypeKind::Float:
    return putBigEndian(Out, std::bit_cast<uint32_t>(float(Values.get<double>(Row))));
  case TypeKind::Double:
    return putBigEndian(Out, std::bit_cast<uint64_t>(Values.get<double>(Row)));
  case TypeKind::Decimal: {
    Decimal Value = Decimal{Values.getDecimal(Row), Values.type()->scale()}.trimmed();
    putVInt(Out, Value.Scale);
    return putVIntString(Out, bigIntegerBytes(Value.Unscaled));
  }
  case TypeKind::Timestamp:
  case TypeKind::TimestampTZ:
    return putTimestamp(Out, Values.get<Int128>(Row));
  case TypeKind::IntervalDayTime:
    putVInt(Out, int64_t(Values.get<Int128>(Row) / NanosPerSecond));
    return putVInt(Out, int64_t(Values.get<Int128>(Row) % NanosPerSecond));
  case TypeKind::Array:
  case TypeKind::Map: {
    Span Items = Values.get<Span>(Row);
    size_t Parts = Values.numChildren(), Count = Items.Length * Parts;
    putVInt(Out, Items.Length);
    size_t PresentAt = Out.size();
    Out.append((Count + 7) / 8, '\0');
    for (size_t I = 0; I < Count; ++I) {
      const Vector &Part = Values.child(I % Parts);
      size_t Item = Items.Offset + I / Parts;
      Out[PresentAt + I / 8] = char(Out[PresentAt + I / 8] | !Part.isNull(Item) << I % 8);
      encodeValue(Part, Item, Out);
    }
    return;
  }
  case TypeKind::Struct:
    return encodeFields(
        Values.numChildren(), [&](size_t I) -> const Vector & { return Values.child(I); }, Row,
        Out);
  case TypeKind::Union:
    Out += char(Values.get<int64_t>(Row));
    return encodeValue(Values.child(Values.get<int64_t>(Row)), Row, Out);
  default:
    printCell(Out, Values, Row, Conventions());
  }
}

void encodeValue(const Vector &Values, size_t Row, std::string &Out) {
  if (Values.isNull(Row))
    return;
  size_t Start = Out.size();
  encodeBare(Values, Row, Out);
  std::string Length;
  if (!Values.type()->isPrimitive())
    putBigEndian<uint32_t>(Length, Out.size() - Start);
  else if (Values.type()->physical() == Physical::String)
    putVInt(Length, int64_t(Out.size() - Start));
  Out.insert(Start, Length);
}

class BinaryDecoder final : public RecordDecoder {
public:
  BinaryDecoder(const FormatSpec &Spec, DecodeOptions Options)
      : RecordDecoder(Spec, std::move(Options)) {}

private:
  void decodeRecord(StringRef Record, ArrayRef<Vector *> Out) override {
    while (!Out.empty() && !Out.back())
      Out = Out.drop_back();
    ByteCursor In(Record);
    std::optional<Vector> Unwanted;
    decodeFields(In, Out.size(), [&](size_t I) -> Vector & {
      return Out[I] ? *Out[I] : Unwanted.emplace(Columns[I].Ty);
    });
  }
};

class BinaryEncoder final : public RowEncoder {
public:
  explicit BinaryEncoder(const FormatSpec &) {}
  void encode(ArrayRef<const Vector *> Columns, size_t Row, std::string &Out) override {
    encodeFields(Columns.size(), [&](size_t I) -> const Vector & { return *Columns[I]; }, Row, Out);
  }
};

class BinaryCells final : public CellCodec {
public:
  bool decode(StringRef Cell, Vector &Out) const override {
    ByteCursor In(Cell == EmptyStringCell && Out.type()->is(TypeKind::String) ? "" : Cell);
    if (Cell.empty())
      Out.appendNull();
    else
      decodeBare(In, Out);
    return true;
  }

  void encode(const Vector &Values, size_t Row, std::string &Out) const override {
    if (Values.isNull(Row))
      return;
    if (Values.type()->is(TypeKind::String) && Values.get<StringRef>(Row).empty())
      Out += EmptyStringCell;
    else
      encodeBare(Values, Row, Out);
  }
};

std::unique_ptr<CellCodec> makeBinaryCells(const FormatSpec &, const Settings *) {
  return std::make_unique<BinaryCells>();
}

} // namespace

constexpr SerDe LazyBinarySerDe{makeDecoder<BinaryDecoder>, makeEncoder<BinaryEncoder>,
                                makeBinaryCells, nullptr, true};

} // namespace hivec
