// The two hash codes by which Hive puts rows in buckets: Java's, and from Hive 3 on MurmurHash3.
#include "Basic/Decimal.h"
#include "Java/DateTime.h"
#include "Java/Utf8.h"
#include "Vector/Compare.h"

#include <llvm/ADT/SmallString.h>

#include <bit>
#include <cmath>

namespace hivec {

static uint32_t foldLong(uint64_t Value) { return uint32_t(Value ^ (Value >> 32)); }

/// java.math.BigDecimal's.
static uint32_t hashDecimal(Decimal Value) {
  Value = Value.trimmed();
  UInt128 Magnitude = Value.Unscaled < 0 ? -Value.Unscaled : Value.Unscaled;
  uint32_t Hash = 0;
  for (int Shift = 96; Shift >= 0; Shift -= 32)
    Hash = Hash * 31 + uint32_t(Magnitude >> Shift);
  return (Value.Unscaled < 0 ? -Hash : Hash) * 31 + Value.Scale;
}

static uint32_t floatBits(double Value) {
  return std::isnan(Value) ? 0x7fc00000 : std::bit_cast<uint32_t>(float(Value));
}

static uint32_t hashInstant(Int128 Nanos) {
  return foldLong(uint64_t(floorDiv(Nanos, NanosPerSecond)) << 30 |
                  floorMod(Nanos, NanosPerSecond));
}

static uint32_t javaHashOfPrimitive(const Vector &Values, size_t Row) {
  switch (Values.type()->kind()) {
  case TypeKind::Boolean:
    return Values.get<bool>(Row);
  case TypeKind::BigInt:
    return foldLong(Values.get<int64_t>(Row));
  case TypeKind::Float:
    return floatBits(Values.get<double>(Row));
  case TypeKind::Double:
    return foldLong(doubleToLongBits(Values.get<double>(Row)));
  case TypeKind::Decimal:
    return hashDecimal({Values.getDecimal(Row), Values.type()->scale()});
  case TypeKind::String:
    return hashOfBytes(Values.get<StringRef>(Row), /*Hash=*/0);
  case TypeKind::Varchar:
  case TypeKind::Char:
  case TypeKind::Binary:
    return hashOfBytes(Values.get<StringRef>(Row));
  case TypeKind::Timestamp:
  case TypeKind::TimestampTZ:
    return hashInstant(Values.get<Int128>(Row));
  case TypeKind::IntervalDayTime: {
    Int128 Nanos = Values.get<Int128>(Row);
    return (17 * 37 + foldLong(uint64_t(Nanos / NanosPerSecond))) * 37 +
           uint32_t(Nanos % NanosPerSecond);
  }
  case TypeKind::Void:
  case TypeKind::Unknown:
    return 0;
  default:
    return uint32_t(Values.get<int64_t>(Row));
  }
}

/// So that the buckets of older tables stay where they are, a TIMESTAMP without a zone is hashed as
/// the instant that Hive 2 would take its text for.
static uint32_t compatibleHashOfPrimitive(const Vector &Values, size_t Row, Conventions Rules) {
  if (!Values.type()->is(TypeKind::Timestamp) || !Rules.has(Feature::ZonelessTimestamps))
    return javaHashOfPrimitive(Values, Row);
  WallTime Time = Rules.localTime(Values.get<Int128>(Row));
  if (Rules.calendar() == Calendar::Proleptic)
    Time.Days = daysFromProleptic(Time.Days);
  return hashInstant(TimeZone::ofProcess().toInstant(Time.join()));
}

uint32_t murmurHash3(StringRef Bytes, uint32_t Seed, bool HasSignedTail) {
  auto Scramble = [](uint32_t K) { return std::rotl(K * 0xcc9e2d51, 15) * 0x1b873593; };
  uint32_t Hash = Seed;
  size_t Next = 0;
  for (; Next + 4 <= Bytes.size(); Next += 4) {
    uint32_t Block;
    std::memcpy(&Block, Bytes.data() + Next, 4);
    Hash = std::rotl(Hash ^ Scramble(Block), 13) * 5 + 0xe6546b64;
  }
  uint32_t Tail = 0;
  for (unsigned Shift = 0; Next < Bytes.size(); ++Next, Shift += 8)
    Tail ^= uint32_t(HasSignedTail ? int8_t(Bytes[Next]) : uint8_t(Bytes[Next])) << Shift;
  Hash ^= Scramble(Tail) ^ uint32_t(Bytes.size());
  Hash = (Hash ^ (Hash >> 16)) * 0x85ebca6b;
  Hash = (Hash ^ (Hash >> 13)) * 0xc2b2ae35;
  return Hash ^ (Hash >> 16);
}

static uint32_t murmur3(StringRef Bytes) { return murmurHash3(Bytes, 104729, true); }

using HashedBytes = llvm::SmallString<32>;

static void appendBigEndian(HashedBytes &Out, UInt128 Value, size_t Size) {
  while (Size--)
    Out.push_back(char(Value >> (8 * Size)));
}

static uint32_t murmurOfBigEndian(uint64_t Value, size_t Size) {
  char Bytes[8];
  for (size_t I = 0; I < Size; ++I)
    Bytes[I] = char(Value >> (8 * (Size - 1 - I)));
  return murmur3({Bytes, Size});
}

/// Of the digits without trailing zeros or scale, as BigInteger.toByteArray gives them.
static uint32_t murmurOfDecimal(Decimal Value) {
  Int128 Digits = Value.trimmed().Unscaled;
  size_t Size = 1;
  for (Int128 Rest = Digits >> 7; Rest != 0 && Rest != -1; Rest >>= 8)
    ++Size;
  HashedBytes Bytes;
  appendBigEndian(Bytes, Digits, Size);
  return murmur3(Bytes);
}

/// Hadoop's variable-length integer.
static void appendVInt(HashedBytes &Out, int64_t Value) {
  if (Value >= -112 && Value <= 127)
    return Out.push_back(char(Value));
  auto Magnitude = uint64_t(Value < 0 ? ~Value : Value);
  int Size = (std::bit_width(Magnitude) + 7) / 8;
  Out.push_back(char((Value < 0 ? -120 : -112) - Size));
  appendBigEndian(Out, Magnitude, Size);
}

/// Of TimestampWritable's bytes: 31 bits of the seconds, the fraction's digits backwards, and the
/// rest of the seconds.
static uint32_t murmurOfTime(Int128 Time) {
  constexpr uint32_t HasMore = 0x80000000;
  int64_t Seconds = divideNanos(Time, NanosPerSecond), High = Seconds >> 31, Reversed = 0;
  for (int64_t Nanos = floorMod(Time, NanosPerSecond), Digit = 0; Digit < 9; ++Digit, Nanos /= 10)
    Reversed = Reversed * 10 + Nanos % 10;
  HashedBytes Bytes;
  appendBigEndian(Bytes, (uint32_t(Seconds) & ~HasMore) | (Reversed || High ? HasMore : 0), 4);
  if (Reversed || High)
    appendVInt(Bytes, High ? ~Reversed : Reversed);
  if (High)
    appendVInt(Bytes, High);
  return murmur3(Bytes);
}

static int64_t asHive3Date(int64_t Days, Conventions Rules) {
  return Rules.calendar() == Calendar::Proleptic ? Days : daysToProleptic(Days);
}

/// Hive 3's TIMESTAMP has no zone: it counts the wall time, by the proleptic calendar.
static Int128 asHive3Timestamp(Int128 Timestamp, Conventions Rules) {
  WallTime Time = Rules.localTime(Timestamp);
  return WallTime{asHive3Date(Time.Days, Rules), Time.NanosOfDay}.join();
}

static uint32_t murmurOfPrimitive(const Vector &Values, size_t Row, Conventions Rules) {
  switch (Values.type()->kind()) {
  case TypeKind::Boolean:
  case TypeKind::TinyInt:
    return javaHashOfPrimitive(Values, Row);
  case TypeKind::SmallInt:
    return murmurOfBigEndian(Values.get<int64_t>(Row), 2);
  case TypeKind::BigInt:
    return murmurOfBigEndian(Values.get<int64_t>(Row), 8);
  // Hive takes the bits for an integer, and converts that number back to floating point.
  case TypeKind::Float:
    return murmurOfBigEndian(floatBits(float(int32_t(floatBits(Values.get<double>(Row))))), 4);
  case TypeKind::Double:
    return murmurOfBigEndian(
        doubleToLongBits(double(int64_t(doubleToLongBits(Values.get<double>(Row))))), 8);
  case TypeKind::Decimal:
    return murmurOfDecimal({Values.getDecimal(Row), Values.type()->scale()});
  case TypeKind::Date:
    return murmurOfBigEndian(asHive3Date(Values.get<int64_t>(Row), Rules), 4);
  case TypeKind::Timestamp:
    return murmurOfTime(asHive3Timestamp(Values.get<Int128>(Row), Rules));
  case TypeKind::TimestampTZ:
    return murmurOfTime(Values.get<Int128>(Row));
  case TypeKind::String:
  case TypeKind::Varchar:
  case TypeKind::Char:
  case TypeKind::Binary:
    return murmur3(Values.get<StringRef>(Row));
  default:
    return murmurOfBigEndian(javaHashOfPrimitive(Values, Row), 4);
  }
}

template <typename PrimitiveHash>
static uint32_t hashNested(const Vector &Values, size_t Row, PrimitiveHash OfPrimitive) {
  uint32_t Hash = 0;
  if (Values.isNull(Row))
    return Hash;
  auto OfChild = [&](size_t C, size_t At) { return hashNested(Values.child(C), At, OfPrimitive); };
  switch (Values.type()->physical()) {
  case Physical::List: {
    Span Items = Values.get<Span>(Row);
    // A map's values go by Java's hash under either version.
    for (uint32_t Item = Items.Offset; Item < Items.end(); ++Item)
      Hash =
          Values.numChildren() == 1
              ? Hash * 31 + OfChild(0, Item)
              : Hash + (OfChild(0, Item) ^ hashNested(Values.child(1), Item, javaHashOfPrimitive));
    return Hash;
  }
  case Physical::Struct:
    for (size_t C = 0; C < Values.numChildren(); ++C)
      Hash = Hash * 31 + OfChild(C, Row);
    return Hash;
  case Physical::Union:
    return OfChild(Values.get<int64_t>(Row), Row);
  default:
    return OfPrimitive(Values, Row);
  }
}

template <typename PrimitiveHash>
static int32_t hashColumns(ArrayRef<VectorPtr> Columns, size_t Row, PrimitiveHash OfPrimitive) {
  uint32_t Hash = 0;
  for (const VectorPtr &Column : Columns)
    Hash = Hash * 31 + hashNested(*Column, Row, OfPrimitive);
  return int32_t(Hash);
}

int32_t javaHashCode(const Vector &Values, size_t Row) {
  return int32_t(hashNested(Values, Row, javaHashOfPrimitive));
}

int32_t javaHashCode(ArrayRef<VectorPtr> Columns, size_t Row, Conventions Rules) {
  return hashColumns(Columns, Row, [Rules](const Vector &Values, size_t At) {
    return compatibleHashOfPrimitive(Values, At, Rules);
  });
}

int32_t murmurHashCode(ArrayRef<VectorPtr> Columns, size_t Row, Conventions Rules) {
  return hashColumns(Columns, Row, [Rules](const Vector &Values, size_t At) {
    return murmurOfPrimitive(Values, At, Rules);
  });
}

} // namespace hivec
