#include "IO/Bytes.h"

#include "Basic/Decimal.h"

#include <bit>

namespace hivec {

void damaged(StringRef Cause) { throw Damage(Cause.str()); }

void putVInt(std::string &Out, int64_t Value) {
  if (Value >= -112 && Value <= 127)
    return Out.push_back(char(Value));
  uint64_t Magnitude = Value < 0 ? ~Value : Value;
  int Length = (int(std::bit_width(Magnitude)) + 7) / 8;
  Out += char((Value < 0 ? -120 : -112) - Length);
  while (Length--)
    Out += char(Magnitude >> 8 * Length);
}

void putVIntString(std::string &Out, StringRef Bytes) {
  putVInt(Out, int64_t(Bytes.size()));
  Out += Bytes;
}

void putZigzag(std::string &Out, int64_t Value) { putVarint(Out, toZigzag(Value)); }

void putZigzagString(std::string &Out, StringRef Bytes) {
  putZigzag(Out, int64_t(Bytes.size()));
  Out += Bytes;
}

/// Drops leading bytes that only repeat the sign.
static StringRef withoutSignExtension(StringRef Bytes) {
  while (Bytes.size() > 1 && int8_t(Bytes[0]) == int8_t(Bytes[1]) >> 7)
    Bytes = Bytes.drop_front();
  return Bytes;
}

bool readBigInteger(StringRef Bytes, Int128 &Value) {
  if (Bytes.size() > sizeof Value)
    Bytes = withoutSignExtension(Bytes);
  UInt128 Bits = !Bytes.empty() && int8_t(Bytes[0]) < 0 ? ~UInt128(0) : 0;
  for (char Byte : Bytes)
    Bits = Bits << 8 | uint8_t(Byte);
  Value = Int128(Bits);
  return Bytes.size() <= sizeof Value;
}

std::string bigIntegerBytes(Int128 Value, size_t Width) {
  std::string Bytes(Width ? Width : sizeof Value, '\0');
  for (size_t I = Bytes.size(); I--; Value >>= 8)
    Bytes[I] = char(Value);
  return Width ? Bytes : withoutSignExtension(Bytes).str();
}

size_t decimalWidth(unsigned Precision) {
  return bigIntegerBytes(PowersOfTen[Precision] - 1).size();
}

} // namespace hivec
