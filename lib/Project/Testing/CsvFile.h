// A CSV file as a spreadsheet saves it, or as a person types it.
#pragma once

#include "Basic/LLVM.h"

#include <optional>
#include <string>
#include <vector>

namespace hivec {

class CsvFile {
public:
  /// Nothing stands for a cell that is empty and has no quotes.
  using Cells = std::vector<std::optional<std::string>>;
  struct Record {
    unsigned Line;
    Cells Values;

    bool isEmpty() const;
  };

  /// Reads the header, which shows the separator.
  explicit CsvFile(StringRef Path);
  CsvFile(const CsvFile &) = delete;
  CsvFile &operator=(const CsvFile &) = delete;
  /// Drops blank lines, and empty columns with no name.
  void readRecords();

  [[noreturn]] void reject(unsigned Line, StringRef Problem) const;
  /// Other content, with this file's separator, line ends and byte order mark.
  std::string print(ArrayRef<Cells> Lines) const;

  Record Header{1, {}};
  std::vector<Record> Records; ///< Each has a cell for each name in the header.
  /// The lines of bare separators after the last value, which are not among Records.
  size_t Padding = 0;
  char Separator = ',';

private:
  void findHeader();
  Record takeRecord();
  std::optional<std::string> takeCell(unsigned FirstLine);
  void fitToHeader(Record &Row) const;

  std::string Path, Text;
  StringRef Rest;
  unsigned Line = 1;
  bool Spaced = false; ///< A space follows each separator, as the header shows.
};

} // namespace hivec
