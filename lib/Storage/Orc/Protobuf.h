// Reads and writes the Protocol Buffers messages in which ORC describes a file.
#pragma once

#include "IO/Bytes.h"

#include <optional>
#include <vector>

namespace hivec::orcfile {

enum WireType : uint8_t { Varint = 0, Fixed64 = 1, Delimited = 2, Fixed32 = 5 };

/// Points into its message.
struct ProtoField {
  uint64_t Number = 0, Value = 0;
  StringRef Content; ///< Of a string, a message or a packed list.

  /// False for a field that its message lacks, which is zero and empty.
  explicit operator bool() const { return Number != 0; }
  int64_t signedValue() const { return int64_t(fromZigzag(Value)); }
  ProtoField operator[](uint64_t Inner) const;
};

void forEachField(StringRef Message, function_ref<void(const ProtoField &)> Visit);
/// The last of that number.
ProtoField fieldOf(StringRef Message, uint64_t Number);

struct ProtoMessage {
  ProtoMessage &add(uint64_t Number, uint64_t Value);
  ProtoMessage &add(uint64_t Number, StringRef Content);
  ProtoMessage &add(uint64_t Number, const ProtoMessage &Inner) { return add(Number, Inner.Bytes); }
  ProtoMessage &addSigned(uint64_t Number, int64_t Value);
  ProtoMessage &addReal(uint64_t Number, double Value);
  ProtoMessage &addPacked(uint64_t Number, ArrayRef<uint64_t> Values);

  std::string Bytes;
};

} // namespace hivec::orcfile
