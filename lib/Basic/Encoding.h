// What any reader of UTF-8 needs. Java/Utf8.h has the rest, as Java does it.
#pragma once

#include "Basic/LLVM.h"

namespace hivec {

constexpr llvm::StringLiteral ByteOrderMark = "\xEF\xBB\xBF";

/// Where a file's text starts.
inline size_t byteOrderMarkLength(StringRef Text) {
  return Text.starts_with(ByteOrderMark) ? ByteOrderMark.size() : 0;
}

inline bool isContinuationByte(char C) { return (C & 0xC0) == 0x80; }

} // namespace hivec
