// Reads and writes the binary primitives of Hadoop's and Avro's formats, and reports damage.
#pragma once

#include "Basic/Error.h"

#include <llvm/Support/Endian.h>

#include <string>

namespace hivec {

/// Thrown by decoders, which do not know the file that their bytes come from.
class Damage : public Error {
public:
  explicit Damage(std::string Cause) : Error(ErrorMsg::CORRUPT_DATA, {}, std::move(Cause)) {}
};

[[noreturn]] void damaged(StringRef Cause);

/// The sign goes into the lowest bit, so that small negative numbers are short too.
inline uint64_t toZigzag(int64_t Value) { return uint64_t(Value) << 1 ^ uint64_t(Value >> 63); }
inline uint64_t fromZigzag(uint64_t Value) { return Value >> 1 ^ -(Value & 1); }

/// Runs Action, and adds Path to any damage that it finds.
template <typename F> decltype(auto) namingFile(StringRef Path, F &&Action) {
  try {
    return Action();
  } catch (const Damage &Found) {
    fail(ErrorMsg::CORRUPT_DATA, "cannot read '{}': {}", Path, Found.Message);
  }
}

/// The decoders that cursors over memory and over files share. Derived has take(Length), which
/// fails rather than pass the end.
template <typename Derived> class BinaryInput {
public:
  uint8_t byte() { return self().take(1)[0]; }
  template <typename T> T bigEndian() {
    return llvm::support::endian::read<T>(self().take(sizeof(T)).data(), llvm::endianness::big);
  }
  template <typename T> T littleEndian() {
    return llvm::support::endian::read<T>(self().take(sizeof(T)).data(), llvm::endianness::little);
  }
  /// Hadoop's variable-length integer.
  int64_t vint() {
    auto First = int8_t(byte());
    if (First >= -112)
      return First;
    bool Negative = First < -120;
    uint64_t Value = 0;
    for (char Byte : self().take((Negative ? -120 : -112) - First))
      Value = Value << 8 | uint8_t(Byte);
    return int64_t(Negative ? ~Value : Value);
  }
  /// Seven bits a byte, lowest first.
  uint64_t varint() {
    uint8_t First = byte();
    return First < 0x80 ? First : finishVarint(First & 0x7f);
  }
  /// Avro's integer.
  int64_t zigzag() { return int64_t(fromZigzag(varint())); }
  /// Hadoop's Text.
  StringRef vintString() { return self().take(vint()); }
  /// Avro's bytes.
  StringRef zigzagString() { return self().take(zigzag()); }

private:
  BinaryInput() = default;
  friend Derived;
  Derived &self() { return static_cast<Derived &>(*this); }
  /// Apart, so that the usual case of one byte is small enough to inline.
  [[gnu::noinline]] uint64_t finishVarint(uint64_t Value) {
    for (unsigned Shift = 7; Shift < 64; Shift += 7) {
      uint8_t Byte = byte();
      Value |= uint64_t(Byte & 0x7f) << Shift;
      if (Byte < 0x80)
        return Value;
    }
    damaged("an integer is too long");
  }
};

class ByteCursor : public BinaryInput<ByteCursor> {
public:
  explicit ByteCursor(StringRef Bytes = "") : Rest(Bytes) {}

  StringRef rest() const { return Rest; }
  bool atEnd() const { return Rest.empty(); }
  StringRef take(uint64_t Length) {
    if (Length > Rest.size())
      damaged("a value runs past the end of its block");
    StringRef Front(Rest.data(), Length);
    Rest = {Rest.data() + Length, Rest.size() - Length};
    return Front;
  }

private:
  StringRef Rest;
};

template <typename T> void putBigEndian(std::string &Out, T Value) {
  Value = llvm::support::endian::byte_swap(Value, llvm::endianness::big);
  Out.append(reinterpret_cast<const char *>(&Value), sizeof Value);
}
template <typename T> void putLittleEndian(std::string &Out, T Value) {
  Value = llvm::support::endian::byte_swap(Value, llvm::endianness::little);
  Out.append(reinterpret_cast<const char *>(&Value), sizeof Value);
}
void putVInt(std::string &Out, int64_t Value);
void putVIntString(std::string &Out, StringRef Bytes);
template <typename Unsigned> void putVarint(std::string &Out, Unsigned Value) {
  for (; Value >= 0x80; Value >>= 7)
    Out += char(Value | 0x80);
  Out += char(Value);
}
void putZigzag(std::string &Out, int64_t Value);
void putZigzagString(std::string &Out, StringRef Bytes);

/// Reads a big-endian two's-complement number, as Java's BigInteger holds it. False when it needs
/// more than 128 bits.
bool readBigInteger(StringRef Bytes, Int128 &Value);
/// In Width bytes, or with 0 in as few as hold it.
std::string bigIntegerBytes(Int128 Value, size_t Width = 0);
/// The fewest of those bytes that hold every decimal of this precision.
size_t decimalWidth(unsigned Precision);

} // namespace hivec
