// The text that SHOW and DESCRIBE give, and the pieces that it is made of.
#pragma once

#include "Metastore/Model.h"

namespace llvm::json {
class OStream;
} // namespace llvm::json

namespace hivec {

struct DDLDesc;
struct ExecContext;

namespace ddl {

/// Lines of tab-separated cells.
class Report {
public:
  /// Text may hold several lines.
  void line(StringRef Text = "");
  void lines(ArrayRef<std::string> Texts);
  void row(ArrayRef<std::string> Cells);
  /// Each cell padded to Hive's width.
  void paddedRow(ArrayRef<std::string> Cells);
  /// One line that holds a JSON object, whose members Write gives.
  void json(function_ref<void(llvm::json::OStream &)> Write);

  /// Gives the lines as the statement's rows. As in Hive, a line with too few cells is filled with
  /// blanks; the last column takes what is left of one with too many.
  void send(ExecContext &E, const DDLDesc &Desc) const;

private:
  std::string Text;
};

bool wantsJson(const ExecContext &E);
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

} // namespace ddl
} // namespace hivec
