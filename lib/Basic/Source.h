// Script files, the text of one statement, and the map from that text back to its file.
#pragma once

#include "Basic/LLVM.h"

#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace hivec {

/// Byte offsets [Begin, End) in a statement's text, after substitution.
struct SourceRange {
  static constexpr uint32_t Nowhere = ~0u;
  uint32_t Begin = Nowhere;
  uint32_t End = Nowhere;

  bool isValid() const { return Begin != Nowhere; }
  uint32_t size() const { return End - Begin; }
  /// Whether a cursor at Offset is in it, or at one of its ends.
  bool touches(uint32_t Offset) const { return isValid() && Begin <= Offset && Offset <= End; }
  auto operator<=>(const SourceRange &) const = default;
};

class SourceFile;
using Script = std::shared_ptr<const SourceFile>;

/// A range of a file.
struct SourcePlace {
  Script File; ///< Null: nowhere.
  SourceRange Range;

  explicit operator bool() const { return File != nullptr; }
  StringRef text() const;
  /// Where the user wrote this. It differs only in a file that is composed of others.
  SourcePlace written() const;
  /// The same as "file:line".
  std::string describe() const;
};

/// From TextOffset on, a composed text is a copy of From, or else stands for the whole of it.
struct Excerpt {
  uint32_t TextOffset = 0;
  SourcePlace From;
  bool IsCopy = true;
};

/// These take a text's excerpts, in order, of which there is at least one.
const Excerpt &excerptAt(ArrayRef<Excerpt> Excerpts, uint32_t Offset);
/// A range that spans excerpts from different places is cut to the first.
SourcePlace placeIn(ArrayRef<Excerpt> Excerpts, SourceRange Range);

/// A script as the user wrote it, or one that a ComposedText made.
class SourceFile {
public:
  SourceFile(std::string Name, std::string Text, std::vector<Excerpt> Excerpts = {})
      : Name(std::move(Name)), Text(std::move(Text)), Excerpts(std::move(Excerpts)) {}

  StringRef name() const { return Name; }
  StringRef text() const { return Text; }
  /// None for a file that the user wrote.
  ArrayRef<Excerpt> excerpts() const { return Excerpts; }

  struct Position {
    unsigned Line, Column; ///< Both count from 1; Column is in bytes.
    StringRef LineText;
  };
  Position position(uint32_t Offset) const;

private:
  std::string Name, Text;
  std::vector<Excerpt> Excerpts;
};

/// One statement's text, as the parser sees it.
struct SourceText {
  /// From TextOffset on, the text is a copy of the file from FileOffset on; or, with a
  /// ReplacedSize, it stands for that many bytes of the file, such as a ${variable}, or for none.
  struct Piece {
    uint32_t TextOffset = 0, FileOffset = 0;
    std::optional<uint32_t> ReplacedSize;
  };

  std::shared_ptr<const SourceFile> File;
  std::string Text;
  std::vector<Piece> Pieces; ///< In order of TextOffset. None: Text is the start of the file.

  /// A text that is the whole of its own file, such as a view's definition.
  static SourceText whole(std::string Name, std::string Text);

  StringRef slice(SourceRange Range) const { return StringRef(Text).slice(Range.Begin, Range.End); }
  /// The offsets in File that Range came from.
  SourceRange toFile(SourceRange Range) const;
  /// Where the user wrote Range, or by default the statement's start.
  SourcePlace written(SourceRange Range = {0, 0}) const;
};

} // namespace hivec
