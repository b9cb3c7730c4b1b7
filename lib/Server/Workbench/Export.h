// Writes a result for a download or the clipboard.
#pragma once

#include "Server/Workbench/Cells.h"

namespace hivec::workbench {

enum class ExportFormat : uint8_t {
  Csv,  ///< RFC 4180 with a header, after the mark by which spreadsheets know UTF-8.
  Json, ///< An array with an object for each row.
  Tsv,  ///< As a spreadsheet takes it from the clipboard.
};
constexpr StringRef ExportFormatNames[] = {"csv", "json", "tsv"};
StringRef mediaTypeOf(ExportFormat Format);

struct ExportOptions {
  ExportFormat Format = ExportFormat::Csv;
  CellRange Range = {};
  bool HasHeader = true;
};

/// Gives the text to Send, a piece at a time, until that gives false. Says whether all was sent.
bool exportRows(const StatementResult &Result, const ExportOptions &Options,
                function_ref<bool(StringRef)> Send);

} // namespace hivec::workbench
