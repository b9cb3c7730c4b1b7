// The text that SHOW and DESCRIBE give, and the pieces that it is made of.
#pragma once

#include "Basic/Error.h"
#include "Metastore/Model.h"

namespace llvm::json {
class OStream;
} // namespace llvm::json

namespace hivec {

struct DDLDesc;
struct TaskContext;

namespace ddl {

/// Rows of cells, which are sent as tab-separated lines or as JSON.
class Report {
public:
  /// Text may hold several lines.
  void line(StringRef Text = "") { row(Text.str()); }
  void lines(ArrayRef<std::string> Texts);
  void row(ArrayRef<std::string> Cells) { Rows.push_back({Cells}); }
  void sortedRows(std::vector<std::vector<std::string>> Unsorted);
  /// Each cell padded to Hive's width.
  void paddedRow(ArrayRef<std::string> Cells) { Rows.push_back({Cells, /*Padded=*/true}); }
  /// Padded, unless bare cells are wanted.
  void tableRow(const TaskContext &Task, ArrayRef<std::string> Cells);
  /// Makes the rows so far a header, which JSON leaves out.
  void endHeader() { HeaderRows = Rows.size(); }
  /// Makes the whole report a JSON object, whose members Write gives.
  void json(function_ref<void(llvm::json::OStream &)> Write);

  /// Gives the lines as the statement's rows. As in Hive, a line with too few cells is filled with
  /// blanks; the last column takes what is left of one with too many. Where JSON is wanted and
  /// json() was not called, each row becomes an object with the names of the statement's columns.
  void send(TaskContext &Task, const DDLDesc &Desc);

private:
  struct Row {
    std::vector<std::string> Cells;
    bool Padded = false;
  };

  std::string text() const;
  void rowsAsJson(llvm::json::OStream &Json, ArrayRef<Field> Columns) const;

  std::vector<Row> Rows;
  size_t HeaderRows = 0;
  std::string Object;
};

template <typename... Ts> std::vector<std::string> cells(const Ts &...Values) {
  return {fmt::format("{}", Values)...};
}

bool wantsJson(const TaskContext &Task);
/// Whether the rows are for a program, to which the server gives cells without padding, and NULL
/// for those that a row lacks.
bool wantsBareCells(const TaskContext &Task);
/// Whether a listing starts with the names of its columns, which Hive 4's server leaves out.
bool wantsHeading(const TaskContext &Task);
/// Adds a string member. Bytes that are not UTF-8 are replaced.
void jsonText(llvm::json::OStream &Json, StringRef Key, StringRef Value);
void jsonTexts(llvm::json::OStream &Json, StringRef Key, ArrayRef<std::string> Values);
void jsonProperties(llvm::json::OStream &Json, StringRef Key, const Parameters &Params);
void jsonColumns(llvm::json::OStream &Json, StringRef Key, ArrayRef<Column> Columns);

constexpr size_t CellWidth = 20;
std::string pad(StringRef Text, size_t Width = CellWidth);

// Values as Java prints them.
std::string javaList(ArrayRef<std::string> Items);
std::string javaMap(const Parameters &Params);
std::string javaDate(int64_t Seconds);
enum class Escaping : uint8_t { All, KeepUnicode, KeepUnicodeAndLines };
/// Text as the inside of a string literal.
std::string javaEscape(StringRef Text, Escaping How);

} // namespace ddl
} // namespace hivec
