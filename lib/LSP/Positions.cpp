#include "LSP/Positions.h"

#include "Project/TextFile.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/ConvertUTF.h>

namespace hivec::lsp {

LineTable::LineTable(StringRef Text, Encoding Units, bool SkipsMark)
    : Text(Text), Units(Units), Starts{uint32_t(SkipsMark ? byteOrderMarkLength(Text) : 0)} {
  for (size_t At = 0; At < Text.size(); ++At)
    if (Text[At] == '\n' || (Text[At] == '\r' && Text.substr(At + 1, 1) != "\n"))
      Starts.push_back(uint32_t(At + 1));
}

StringRef LineTable::line(size_t Number) const {
  return Text.slice(Starts[Number], Number + 1 < Starts.size() ? Starts[Number + 1] : Text.size())
      .rtrim("\r\n");
}

std::pair<size_t, int> LineTable::measure(StringRef Rest) const {
  // A byte that is not UTF-8 is one character to an editor.
  size_t Bytes = std::max(1U, llvm::getUTF8SequenceSize(Rest.bytes_begin(), Rest.bytes_end()));
  return {Bytes,
          Units == Encoding::Utf8 ? int(Bytes) : 1 + (Units == Encoding::Utf16 && Bytes == 4)};
}

Position LineTable::positionOf(uint32_t Offset) const {
  Offset = std::max(Offset, Starts[0]);
  Position At(int(llvm::upper_bound(Starts, Offset) - Starts.begin() - 1));
  for (StringRef Rest = line(At.line).take_front(Offset - Starts[At.line]); !Rest.empty();) {
    auto [Bytes, Count] = measure(Rest);
    At.character += Count;
    Rest = Rest.drop_front(Bytes);
  }
  return At;
}

uint32_t LineTable::offsetOf(Position At) const {
  if (At.line < 0 || size_t(At.line) >= Starts.size())
    return At.line < 0 ? Starts[0] : uint32_t(Text.size());
  StringRef Rest = line(At.line);
  for (int Left = At.character; !Rest.empty() && measure(Rest).second <= Left;) {
    auto [Bytes, Count] = measure(Rest);
    Left -= Count;
    Rest = Rest.drop_front(Bytes);
  }
  return uint32_t(Rest.begin() - Text.begin());
}

} // namespace hivec::lsp
