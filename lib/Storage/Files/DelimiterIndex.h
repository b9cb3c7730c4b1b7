// Finds every delimiter and line ending in a chunk of text in one SIMD pass, so that any cell can
// then be reached without looking at the others.
#pragma once

#include "Basic/LLVM.h"

#include <memory>
#include <optional>
#include <vector>

namespace hivec {

class DelimiterIndex {
public:
  /// Text is whole lines, and 64 bytes after it can be read. A delimiter after Escape is none.
  void build(StringRef Text, char Delimiter, std::optional<char> Escape);

  size_t lines() const { return Lines; }
  /// Where each cell starts; the cell before it ends one byte earlier.
  const uint32_t *starts() const { return Starts.get(); }
  /// For each line, the index in starts() of its first cell, and that after its last cell.
  const uint32_t *firstCells() const { return First; }
  const uint32_t *endCells() const { return End; }

private:
  void dropEscaped(StringRef Text, char Escape);
  void joinCrLf(StringRef Text);

  std::unique_ptr<uint32_t[]> Starts, LineBounds;
  std::vector<uint32_t> CrLfFirst, CrLfEnd;
  const uint32_t *First = nullptr, *End = nullptr;
  size_t Capacity = 0, Lines = 0;
};

} // namespace hivec
