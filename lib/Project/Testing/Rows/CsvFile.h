// A CSV file as a spreadsheet saves it, or as a person types it.
#pragma once

#include "Basic/Source.h"

#include <optional>
#include <string>
#include <vector>

namespace hivec {

struct CsvOptions {
  bool HasHeader = true;
  char Separator = 0; ///< 0: the first line shows it.
  /// What stands for NULL, in place of an empty cell.
  std::optional<std::string> NullText;
};

class CsvFile {
public:
  /// Nothing stands for NULL.
  using Cells = std::vector<std::optional<std::string>>;
  struct Record {
    unsigned Line;
    Cells Values;
    std::vector<SourceRange> Places; ///< Of the cells in text(). A short line has too few.
    size_t Begin = 0, End = 0;       ///< With its line end.

    bool isEmpty() const;
  };

  /// Reads the header, or takes Names for it when there is none. Content starts in that line of
  /// the file at Path.
  CsvFile(StringRef Path, std::string Content, const CsvOptions &Options,
          ArrayRef<std::string> Names, unsigned FirstLine = 1);
  CsvFile(const CsvFile &) = delete;
  CsvFile &operator=(const CsvFile &) = delete;
  /// Drops blank lines, and empty columns with no name.
  void readRecords();

  [[noreturn]] void reject(unsigned Line, StringRef Problem) const;
  const std::string &text() const { return Text; }
  // These spell other content as this file would.
  std::string printCell(const std::optional<std::string> &Cell) const;
  /// Row has a cell for each name in the header.
  std::string printLine(const Cells &Row) const; ///< Without its end.
  StringRef lineEnd() const;
  /// Whether each line is a row, and a quote that encloses no whole cell is text.
  bool isTsv() const { return IsTsv; }
  /// Whether a row of NULLs would be a blank line, which is no row.
  bool hasNoLineForNull() const { return Header.Values.size() == 1 && printCell({}).empty(); }

  Record Header{1, {}};
  std::vector<Record> Records; ///< Each has a cell for each name in the header.
  /// The lines of bare separators after the last value, which are not among Records.
  size_t Padding = 0;
  char Separator = ',';

private:
  void findHeader();
  void findSeparator(size_t Fields);
  size_t offset() const { return Text.size() - Rest.size(); }
  Record takeRecord();
  bool startsQuotedCell();
  std::optional<std::string> takeCell(unsigned FirstLine);
  void fitToHeader(Record &Row) const;

  std::string Path, Text;
  CsvOptions Options;
  StringRef Rest;
  unsigned Line;
  bool IsTsv = false;
  unsigned OpenQuoteLine = 0; ///< The first in which a TSV's cell has a quote that it never closes.
  bool Spaced = false;        ///< A space follows each separator, as the header shows.
};

} // namespace hivec
