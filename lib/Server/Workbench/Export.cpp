#include "Server/Workbench/Export.h"

#include "Basic/Encoding.h"
#include "Basic/Quoting.h"
#include "Project/JsonValues.h"
#include "Vector/Text.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringSet.h>
#include <llvm/Support/Base64.h>

#include <cmath>

namespace hivec::workbench {
namespace {

/// A spreadsheet skips space before it looks for a formula.
bool startsAsFormula(StringRef Text) {
  return Text.find_first_of("\t\r") == 0 || Text.ltrim().find_first_of("=+-@") == 0;
}

bool isPlainNumber(const Vector &Values, size_t Row) {
  const Type *Ty = Values.type();
  return Ty->isNumeric() && (!Ty->isFloating() || std::isfinite(Values.get<double>(Row)));
}

/// An object loses all but one of the members that share a name.
std::vector<std::string> distinctNames(ArrayRef<Field> Columns) {
  llvm::StringSet<> Written, Given;
  for (const Field &Each : Columns)
    Written.insert(Each.Name);
  std::vector<std::string> Names;
  for (const Field &Each : Columns) {
    std::string Name = Each.Name;
    for (unsigned Number = 2; Given.contains(Name) || (Name != Each.Name && Written.contains(Name));
         ++Number)
      Name = fmt::format("{}_{}", Each.Name, Number);
    Given.insert(Name);
    Names.push_back(std::move(Name));
  }
  return Names;
}

class RowWriter {
public:
  RowWriter(ExportFormat Format, Conventions Rules) : Format(Format), Rules(Rules) {}

  void begin(ArrayRef<Field> Columns, bool HasHeader) {
    if (Format == ExportFormat::Json) {
      Names = distinctNames(Columns);
      Text = "[";
      return;
    }
    if (Format == ExportFormat::Csv)
      Text = ByteOrderMark;
    if (HasHeader)
      writeLine(Columns, [&](const Field &Each) { writeText(Each.Name); });
  }

  void write(ArrayRef<VectorPtr> Columns, size_t Row) {
    if (Format != ExportFormat::Json)
      return writeLine(Columns, [&](const VectorPtr &Values) { writeCell(*Values, Row); });
    Text += std::exchange(HasRows, true) ? ",\n{" : "\n{";
    for (auto [Index, Values] : llvm::enumerate(Columns)) {
      Text += Index ? "," : "";
      appendJsonString(Text, Names[Index], HexDigits::Lower);
      Text += ':';
      printJsonValue(Text, *Values, Row, Rules, NonFiniteNumbers::Quoted);
    }
    Text += '}';
  }

  void end() { Text += Format == ExportFormat::Json ? "\n]\n" : ""; }

  std::string Text;

private:
  template <typename Item, typename Writer> void writeLine(ArrayRef<Item> Items, Writer WriteItem) {
    llvm::interleave(Items, WriteItem, [&] { Text += Format == ExportFormat::Csv ? ',' : '\t'; });
    Text += Format == ExportFormat::Csv ? "\r\n" : "\n";
  }

  /// NULL is an empty field, and the empty text is "".
  void writeCell(const Vector &Values, size_t Row) {
    if (Values.isNull(Row))
      return;
    std::string Cell = cellToString(Values, Row, Rules);
    if (isPlainNumber(Values, Row))
      Text += Cell;
    else
      writeText(Values.type()->is(TypeKind::Binary) ? llvm::encodeBase64(Cell) : Cell);
  }

  void writeText(StringRef Cell) {
    // Where the comma is the decimal sign, a spreadsheet cuts a CSV file at semicolons.
    StringRef Special = Format == ExportFormat::Csv ? ",;\t\"\r\n" : "\t\"\r\n";
    const bool IsQuoted = Cell.empty() || Cell.find_first_of(Special) != StringRef::npos;
    Text += IsQuoted ? "\"" : "";
    Text += startsAsFormula(Cell) ? "'" : "";
    for (char C : Cell)
      Text.append(C == '"' ? 2 : 1, C);
    Text += IsQuoted ? "\"" : "";
  }

  const ExportFormat Format;
  const Conventions Rules;
  std::vector<std::string> Names;
  bool HasRows = false;
};

} // namespace

StringRef mediaTypeOf(ExportFormat Format) {
  switch (Format) {
  case ExportFormat::Csv:
    return "text/csv; charset=utf-8";
  case ExportFormat::Json:
    return "application/json";
  case ExportFormat::Tsv:
    break;
  }
  return "text/tab-separated-values; charset=utf-8";
}

bool exportRows(const StatementResult &Result, const ExportOptions &Options,
                function_ref<bool(StringRef)> Send) {
  constexpr size_t PieceBytes = size_t(256) << 10;
  RowWriter Writer(Options.Format, Result.Rules);
  bool IsWanted = true;
  auto Flush = [&] {
    IsWanted = IsWanted && (Writer.Text.empty() || Send(jsonText(std::exchange(Writer.Text, ""))));
    return IsWanted;
  };
  Writer.begin(Options.Range.Columns.of(ArrayRef(Result.Columns)), Options.HasHeader);
  forEachRow(Result, Options.Range, [&](ArrayRef<VectorPtr> Columns, size_t Row) {
    Writer.write(Columns, Row);
    return Writer.Text.size() < PieceBytes || Flush();
  });
  Writer.end();
  return Flush();
}

} // namespace hivec::workbench
