#include "Iceberg/Metadata/Value.h"

#include "IO/Bytes.h"
#include "Java/Uuid.h"
#include "Vector/Text.h"

#include <llvm/Support/Base64.h>

#include <bit>
#include <cmath>

namespace hivec::iceberg {

bool Value::isNaN() const { return std::holds_alternative<double>(Held) && std::isnan(asReal()); }

std::strong_ordering Value::operator<=>(const Value &Other) const {
  if (Held.index() != Other.Held.index() || isNull())
    return Held.index() <=> Other.Held.index();
  if (std::holds_alternative<Int128>(Held))
    return asWhole() <=> Other.asWhole();
  if (std::holds_alternative<std::string>(Held))
    return asBytes().compare(Other.asBytes()) <=> 0;
  if (isNaN() || Other.isNaN())
    return isNaN() <=> Other.isNaN();
  return std::strong_order(asReal(), Other.asReal());
}

std::string serialize(const Value &Of, DataType Ty) {
  std::string Bytes;
  switch (Ty.Kind) {
  case DataKind::Boolean:
    return {char(Of.asWhole() != 0)};
  case DataKind::Int:
  case DataKind::Date:
    putLittleEndian(Bytes, int32_t(Of.asWhole()));
    return Bytes;
  case DataKind::Long:
  case DataKind::Time:
  case DataKind::Timestamp:
  case DataKind::TimestampTz:
    putLittleEndian(Bytes, int64_t(Of.asWhole()));
    return Bytes;
  case DataKind::Float:
    putLittleEndian(Bytes, std::bit_cast<uint32_t>(float(Of.asReal())));
    return Bytes;
  case DataKind::Double:
    putLittleEndian(Bytes, std::bit_cast<uint64_t>(Of.asReal()));
    return Bytes;
  case DataKind::Decimal:
    return bigIntegerBytes(Of.asWhole());
  default:
    return Of.asBytes().str();
  }
}

Value deserialize(StringRef Bytes, DataType Ty) {
  ByteCursor In(Bytes);
  if (Ty.Kind >= DataKind::String)
    return Ty.isPrimitive() ? Value::bytes(Bytes) : Value();
  if (Int128 Unscaled = 0; Ty.is(DataKind::Decimal))
    return !Bytes.empty() && readBigInteger(Bytes, Unscaled) ? Value::whole(Unscaled) : Value();
  if (Ty.is(DataKind::Boolean))
    return Bytes.size() == 1 ? Value::whole(Bytes[0] != 0) : Value();
  if (Bytes.size() == 4)
    return Ty.isFloating() ? Value::real(std::bit_cast<float>(In.littleEndian<uint32_t>()))
                           : Value::whole(In.littleEndian<int32_t>());
  if (Bytes.size() == 8)
    return Ty.isFloating() ? Value::real(std::bit_cast<double>(In.littleEndian<uint64_t>()))
                           : Value::whole(In.littleEndian<int64_t>());
  return {};
}

Value valueAt(const Vector &Stored, size_t Row) {
  if (Stored.isNull(Row))
    return {};
  switch (Stored.type()->physical()) {
  case Physical::Bool:
    return Value::whole(Stored.get<bool>(Row));
  case Physical::Double:
    return Value::real(Stored.get<double>(Row));
  case Physical::String:
    return Value::bytes(Stored.get<StringRef>(Row));
  default:
    return Value::whole(Stored.type()->isTimestamp() ? floorDiv(Stored.get<Int128>(Row), 1000)
                                                     : Stored.getDecimal(Row));
  }
}

void appendValue(Vector &Stored, const Value &Of) {
  if (Of.isNull())
    return Stored.appendNull();
  switch (Stored.type()->physical()) {
  case Physical::Bool:
    return Stored.append<bool>(Of.asWhole() != 0);
  case Physical::Double:
    return Stored.append<double>(Of.asReal());
  case Physical::String:
    return Stored.append<StringRef>(Of.asBytes());
  case Physical::Int64:
    return Stored.append<int64_t>(Stored.type()->is(TypeKind::Date) ? int32_t(Of.asWhole())
                                                                    : int64_t(Of.asWhole()));
  default:
    return Stored.append<Int128>(Of.asWhole() * (Stored.type()->isTimestamp() ? 1000 : 1));
  }
}

static std::string spellDate(int64_t Days) {
  CivilDate Date = civilFromDays(Days, Calendar::Proleptic);
  return fmt::format("{:04}-{:02}-{:02}", Date.Year, Date.Month, Date.Day);
}

std::string spellTime(int64_t MicrosOfDay) {
  int64_t Seconds = MicrosOfDay / MicrosPerSecond, Micros = MicrosOfDay % MicrosPerSecond;
  std::string Text = fmt::format("{:02}:{:02}", Seconds / 3600, Seconds / 60 % 60);
  if (Seconds % 60 != 0 || Micros != 0)
    Text += fmt::format(":{:02}", Seconds % 60);
  if (Micros != 0)
    Text += Micros % 1000 ? fmt::format(".{:06}", Micros) : fmt::format(".{:03}", Micros / 1000);
  return Text;
}

std::string spell(const Value &Of, DataType Ty) {
  if (Of.isNull())
    return "null";
  std::string Text;
  switch (Ty.Kind) {
  case DataKind::Boolean:
    return Of.asWhole() ? "true" : "false";
  case DataKind::Float:
    printFloat(Text, float(Of.asReal()));
    return Text;
  case DataKind::Double:
    printDouble(Text, Of.asReal());
    return Text;
  case DataKind::Date:
    return spellDate(int32_t(Of.asWhole()));
  case DataKind::Time:
    return spellTime(int64_t(Of.asWhole()));
  case DataKind::Timestamp:
  case DataKind::TimestampTz:
    return spellDate(int64_t(floorDiv(Of.asWhole(), MicrosPerDay))) + "T" +
           spellTime(floorMod(Of.asWhole(), MicrosPerDay)) +
           (Ty.is(DataKind::TimestampTz) ? "Z" : "");
  case DataKind::String:
    return Of.asBytes().str();
  case DataKind::Uuid:
    return spellUuid(Of.asBytes());
  case DataKind::Fixed:
  case DataKind::Binary:
    return llvm::encodeBase64(Of.asBytes());
  default:
    printDecimal(Text, {Of.asWhole(), Ty.Scale});
    return Text;
  }
}

} // namespace hivec::iceberg
