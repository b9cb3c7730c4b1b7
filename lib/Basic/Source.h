// Script files, the text of one statement, and the map from that text back to its file.
#pragma once

#include "Basic/LLVM.h"

#include <memory>
#include <string>
#include <vector>

namespace hivec {

/// Byte offsets [Begin, End) in a statement's text, after substitution.
struct SourceRange {
  static constexpr uint32_t Nowhere = ~0u;
  uint32_t Begin = Nowhere;
  uint32_t End = Nowhere;

  bool isValid() const { return Begin != Nowhere; }
};

/// A script as the user wrote it.
class SourceFile {
public:
  SourceFile(std::string Name, std::string Text) : Name(std::move(Name)), Text(std::move(Text)) {}

  StringRef name() const { return Name; }
  StringRef text() const { return Text; }

  struct Position {
    unsigned Line, Column; ///< Both count from 1; Column is in bytes.
    StringRef LineText;
  };
  Position position(uint32_t Offset) const;

private:
  std::string Name, Text;
};

/// One statement's text, as the parser sees it.
struct SourceText {
  /// From TextOffset on, the text is a copy of the file from FileOffset on; or, when ReplacedSize
  /// is not 0, it stands for that many bytes of the file, such as a ${variable}.
  struct Piece {
    uint32_t TextOffset, FileOffset, ReplacedSize;
  };

  std::shared_ptr<const SourceFile> File;
  std::string Text;
  std::vector<Piece> Pieces; ///< In order of TextOffset. None: Text is the start of the file.

  /// A text that is the whole of its own file, such as a view's definition.
  static SourceText whole(std::string Name, std::string Text);

  StringRef slice(SourceRange Range) const { return StringRef(Text).slice(Range.Begin, Range.End); }
  /// The offsets in File that Range came from.
  SourceRange toFile(SourceRange Range) const;
};

} // namespace hivec
