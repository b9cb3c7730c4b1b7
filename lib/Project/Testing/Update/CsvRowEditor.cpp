#include "Project/Testing/Update/CsvRowEditor.h"

#include "Project/Testing/Update/TextEdits.h"

#include <llvm/Support/JSON.h>

namespace hivec {

static CsvFile::Cells csvCellsOf(const TestValue &Row, const CsvFile &Csv,
                                 const TestRows &Written) {
  CsvFile::Cells Cells;
  for (size_t Index : Written.Order) {
    const TestValue &Value = Row.Items[Index];
    std::optional<std::string> &Cell = Cells.emplace_back();
    if (Value.K == TestValue::Null) {
      // "" is NULL for the types that have no empty value.
      if (Csv.hasNoLineForNull() && !Value.Ty->isText() && !Value.Ty->is(TypeKind::Binary))
        Cell = "";
      continue;
    }
    Cell = Value.K == TestValue::Scalar ? Value.Text : formatTestValue(Value);
    if (Value.Ty->isText() && !llvm::json::isUTF8(*Cell))
      Csv.reject(Csv.Header.Line,
                 fmt::format("a value of {} is not UTF-8, so --update can keep it only in the "
                             "test file; write [] there in place of this file's name",
                             Written.Columns[Index].Name));
    if (Csv.isTsv() && Cell->find_first_of("\r\n") != std::string::npos)
      Csv.reject(Csv.Header.Line,
                 fmt::format("a value of {} has a line break, which --update cannot write in a "
                             "TSV; give these rows as CSV or YAML",
                             Written.Columns[Index].Name));
    if (size_t Point = Cell->find('.');
        Written.DecimalCommas && Value.Ty->isNumeric() && Point != std::string::npos) {
      (*Cell)[Point] = ',';
      if (Cell->size() - Point == strlen(",234") && Cell->find('E') == std::string::npos)
        *Cell += '0'; // So that it does not look grouped.
    }
  }
  return Cells;
}

/// An only column's NULL string is neither a blank line nor "". So the file gets an empty column
/// with no name beside it. Gives whether it does.
static bool addsEmptyColumn(const CsvFile &Csv, const TestRows &Written, const Comparison &Rows) {
  if (!Csv.hasNoLineForNull() || llvm::none_of(Rows.Steps, [&](const MatchStep &Step) {
        return (Step.K == MatchStep::Added || Step.K == MatchStep::Changed) &&
               !csvCellsOf(Rows.Actual[Step.Actual], Csv, Written)[0];
      }))
    return false;
  if (Csv.Header.Places.empty())
    Csv.reject(Csv.Header.Line, "--update cannot write a NULL in the only column, as a blank line "
                                "is no row; add null-as: '\\N' beside 'header: false'");
  return true;
}

std::string editCsvRows(const CsvFile &Csv, const TestRows &Written, const Comparison &Rows) {
  TextEdits Edits;
  auto EndOf = [&](const CsvFile::Record &Record) {
    StringRef Before = StringRef(Csv.text()).slice(Record.Begin, Record.End);
    return Record.End + (!Before.empty() && !Before.ends_with("\n") && !Before.ends_with("\r"));
  };
  std::string EmptyColumn(addsEmptyColumn(Csv, Written, Rows), Csv.Separator);
  auto Widen = [&](const CsvFile::Record &Record) {
    if (!EmptyColumn.empty() && Csv.text()[Record.Places[0].End] != Csv.Separator)
      Edits.insert(Record.Places[0].End, EmptyColumn);
  };
  Widen(Csv.Header);
  size_t First = EndOf(Csv.Header), Next = First;
  for (const MatchStep &Step : Rows.Steps) {
    bool KeepsLine = Step.K == MatchStep::Same;
    CsvFile::Cells Cells;
    if (Step.K != MatchStep::Removed && !KeepsLine)
      Cells = csvCellsOf(Rows.Actual[Step.Actual], Csv, Written);
    bool IsBlank = !Cells.empty() && Rows.Actual[Step.Actual].isBlank();
    if (Step.K != MatchStep::Added) {
      const CsvFile::Record &Old = Csv.Records[Step.Expected];
      Next = EndOf(Old);
      if (Old.Places.size() == Cells.size() && !IsBlank) {
        KeepsLine = true;
        for (auto [Place, Cell, Index] : llvm::zip(Old.Places, Cells, Written.Order))
          if (!matches(Rows.Expected[Step.Expected].Items[Index],
                       Rows.Actual[Step.Actual].Items[Index], Rows.Rules.Parts[Index]))
            Edits.replace(Place.Begin, Place.End, Csv.printCell(Cell));
      }
      if (KeepsLine)
        Widen(Old);
      else
        Edits.erase(Old.Begin, Next);
    }
    // At the end, rows of NULLs could not be told from a spreadsheet's padding.
    if (!KeepsLine && Step.K != MatchStep::Removed)
      Edits.insert(IsBlank && !Rows.Ordered ? First : Next,
                   Csv.printLine(Cells) + EmptyColumn + Csv.lineEnd().str());
  }
  return Edits.apply(Csv.text(), Csv.lineEnd());
}

} // namespace hivec
