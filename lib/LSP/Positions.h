// Between offsets in a text and the protocol's lines and characters.
#pragma once

#include "Basic/Source.h"

#include <llvm/Support/LSP/Protocol.h>

namespace hivec::lsp {

using llvm::lsp::Position;

/// What a position's character counts.
enum class Encoding : uint8_t { Utf8, Utf16, Utf32 };

/// A line ends with LF, CRLF or CR. What lies beyond a line or the text is taken for its end.
class LineTable {
public:
  /// Text outlives this. An editor does not show the byte order mark of a file that it reads, so
  /// with SkipsMark that is no character.
  LineTable(StringRef Text, Encoding Units, bool SkipsMark = false);

  Position positionOf(uint32_t Offset) const;
  llvm::lsp::Range rangeOf(SourceRange Range) const {
    return {positionOf(Range.Begin), positionOf(std::max(Range.Begin, Range.End))};
  }
  uint32_t offsetOf(Position At) const;

private:
  StringRef line(size_t Number) const;
  /// The bytes of the character that Rest starts with, and its units.
  std::pair<size_t, int> measure(StringRef Rest) const;

  StringRef Text;
  Encoding Units;
  std::vector<uint32_t> Starts;
};

} // namespace hivec::lsp
