// Cuts a range of a text file into chunks of whole lines, as Hadoop's line reader sees them: a line
// ends with LF, CR or CRLF, and a byte order mark is not part of the first.
#pragma once

#include "Basic/Encoding.h"
#include "IO/Compression/Codec.h"
#include "Storage/Reader.h"

namespace hivec {

/// A line that has one of these, but not its table's delimiter, was probably saved with another.
constexpr llvm::StringLiteral CommonDelimiters = "\t;|,\1";

struct LineOptions {
  uint64_t Header = 0, Footer = 0; ///< The numbers of lines to skip.
  std::string Terminator;          ///< Ends lines in place of the usual three.

  /// Whether a reader can start in the middle of a file.
  bool allowSplitting() const { return Header <= 1 && Footer == 0 && Terminator.empty(); }
  /// Removes the first line from a chunk's text, and gives it without its ending.
  StringRef takeLine(StringRef &Lines) const;
};

struct LineChunk {
  /// This many bytes after the text may be read, which spares scanners their bounds checks.
  static constexpr size_t Padding = 64;

  StringRef Text; ///< At least one line, each with its ending; the file's last line is given one.
  uint64_t Offset = 0;               ///< In the uncompressed file.
  std::shared_ptr<const void> Owner; ///< Keeps the text valid.

  uint64_t offsetOf(const char *Byte) const { return Offset + (Byte - Text.data()); }
};

/// Replaces a chunk by the next; false when there is none.
using ChunkSupply = std::function<bool(LineChunk &)>;

/// Counts from 1. Nothing when the file can no longer be read, as when the statement replaced it.
std::optional<uint64_t> lineNumberAt(const FileRef &File, uint64_t Offset);

class LineChunks {
public:
  LineChunks(const FileRange &Range, LineOptions Options);

  bool next(LineChunk &Out);

private:
  struct Memory {
    std::shared_ptr<char[]> Bytes;
    size_t Capacity = 0;
  };

  uint64_t offsetOf(const char *Byte) const { return BufferOffset + (Byte - Buffer.Bytes.get()); }
  void refill();
  size_t wholeLinesIn(StringRef Bytes) const;
  StringRef withoutFooter(StringRef Lines) const;

  LineOptions Options;
  ByteSourcePtr Source;
  uint64_t End, SizeHint;
  const bool StartsInLine;
  uint64_t LinesToSkip;
  Memory Buffer, Spare;
  uint64_t BufferOffset;
  StringRef Unread;
  bool AtEndOfFile = false, Done = false;
};

} // namespace hivec
