#include "Project/Testing/Rows/TestRows.h"

#include "Basic/Error.h"
#include "Java/Regex.h"
#include "Project/TextFile.h"
#include "Vector/Text.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/JSON.h>

namespace hivec {

std::optional<size_t> findField(ArrayRef<Field> Fields, StringRef Name) {
  auto *Found =
      llvm::find_if(Fields, [&](const Field &F) { return Name.equals_insensitive(F.Name); });
  return Found == Fields.end() ? std::nullopt : std::optional<size_t>(Found - Fields.begin());
}

std::string unknownField(ArrayRef<Field> Fields, StringRef Name) {
  auto Names = llvm::map_range(Fields, [](const Field &F) { return F.Name; });
  return fmt::format("no column named '{}'; there are {}", Name, llvm::join(Names, ", "));
}

namespace {

/// Stricter than a cast: a test's value is never cut or rolled over in silence.
bool appendText(Vector &Out, StringRef Text, Conventions Rules) {
  const Type *Ty = Out.type();
  if ((Ty->isIntegral() && !Text.split('.').second.ltrim('0').empty()) ||
      (Ty->isText() && fitText(Text, Ty).size() < Text.rtrim(' ').size()))
    return false;
  return appendParsed(Out, Text, Rules) &&
         (!Ty->is(TypeKind::Date) || cellToString(Out, Out.size() - 1, Rules) == Text);
}

/// How to spell a value, for a message.
StringRef spellingOf(const Type *Ty) {
  if (Ty->is(TypeKind::Date))
    return "; write it as 2024-01-31";
  if (Ty->isTimestamp())
    return "; write it as 2024-01-31 23:59:00";
  if (Ty->is(TypeKind::Boolean))
    return "; write true or false";
  return Ty->isNumeric() && !Ty->isIntegral() ? "; write it as 1234.5, with no grouping or unit"
                                              : "";
}

std::string textOf(const YamlFile &File, const YAML::Node &Scalar) {
  return Scalar.Tag().ends_with(":binary")
             ? llvm::toStringRef(YAML::DecodeBase64(Scalar.Scalar())).str()
             : File.scalar(Scalar);
}

class RowReader {
public:
  RowReader(const YamlFile &File, ArrayRef<Field> Columns, Conventions Rules)
      : File(File), Rows{Columns.vec(), {}, std::vector<bool>(Columns.size())} {
    Rows.Rules = Rules;
    for (const Field &F : Columns)
      Rows.Values.push_back(Vector::create(F.Ty));
  }

  TestRows readRow(const YAML::Node &Map) {
    appendRow(Map);
    return std::move(Rows);
  }

  TestRows readInline(const RowSource &Source) {
    std::vector<Field> Unused = Rows.Columns; // A query may give two columns one name.
    for (const std::string &Name : Source.namesAmong(Rows.Columns)) {
      std::optional<size_t> Index = findField(Unused, Name);
      if (!Index)
        File.reject(Source.Rows, unknownField(Rows.Columns, Name));
      Rows.Order.push_back(*Index);
      Unused[*Index].Name.clear();
    }
    for (size_t Index : Rows.Order)
      Rows.Named[Index] = Source.ChoosesColumns;
    for (const auto &Row : Source.Rows)
      if (Row.IsSequence() || (Row.IsScalar() && Rows.Order.size() == 1))
        appendListedRow(Row);
      else
        appendRow(Row);
    return std::move(Rows);
  }

  TestRows readCsv(CsvFile &Csv) {
    const std::vector<size_t> &Positions = Rows.Order = readHeader(Csv);
    Csv.readRecords();
    findDecimalCommas(Csv, Positions);
    for (const CsvFile::Record &Record : Csv.Records) {
      for (auto [Cell, Index] : llvm::zip_equal(Record.Values, Positions))
        if (std::string Problem = appendCell(*Rows.Values[Index], Cell); !Problem.empty())
          Csv.reject(Record.Line, fmt::format("in {}, {}", Rows.Columns[Index].Name, Problem));
      finishRow();
    }
    Rows.Padding = Csv.Padding;
    return std::move(Rows);
  }

private:
  /// Gives NULL to the columns that Order lacks.
  void finishRow() {
    for (auto [Index, Out] : llvm::enumerate(Rows.Values))
      if (!llvm::is_contained(Rows.Order, Index))
        Out->appendNull();
  }

  bool appendScalar(Vector &Out, StringRef Text) {
    if (!appendText(Out, Text, Rows.Rules))
      return false;
    if (Out.type()->is(TypeKind::Decimal))
      if (std::optional<Decimal> Exact = parseDecimal(Text.trim());
          Exact && Exact->trimmed().Scale > Out.type()->scale())
        Rows.Written.Unrounded.emplace(AsWritten::Cell(&Out, Out.size() - 1), Exact->trimmed());
    return true;
  }

  void appendRow(const YAML::Node &Map) {
    appendFields(Map, Rows.Columns, [&](size_t I, bool Given) -> Vector & {
      Rows.Named[I] = Rows.Named[I] || Given;
      return *Rows.Values[I];
    });
  }

  /// The only value of a row needs no list.
  void appendListedRow(const YAML::Node &List) {
    if (List.IsSequence() && List.size() != Rows.Order.size()) {
      auto Names = llvm::map_range(Rows.Order, [&](size_t I) { return Rows.Columns[I].Name; });
      File.reject(List, fmt::format("{} values, but the columns are {}; name others in 'columns'",
                                    List.size(), llvm::join(Names, ", ")));
    }
    for (auto [Position, Index] : llvm::enumerate(Rows.Order)) {
      Rows.Named[Index] = true;
      appendValue(*Rows.Values[Index], List.IsScalar() ? List : List[Position]);
    }
    finishRow();
  }

  std::vector<size_t> readHeader(const CsvFile &Csv) {
    std::vector<size_t> Positions;
    for (const std::optional<std::string> &Cell : Csv.Header.Values) {
      if (!Cell)
        continue;
      const std::string &Name = *Cell;
      std::optional<size_t> Index = findField(Rows.Columns, Name);
      if (!Index)
        Csv.reject(Csv.Header.Line,
                   unknownField(Rows.Columns, Name) +
                       ". The first line must name columns, with no title above it, unless the "
                       "test says 'header: false'");
      if (Rows.Named[*Index])
        Csv.reject(Csv.Header.Line, fmt::format("'{}' is given twice", Name));
      Rows.Named[*Index] = true;
      Positions.push_back(*Index);
    }
    return Positions;
  }

  /// Where spreadsheets do not separate with commas, they may write 2,5 for 2.5. Since 1,234 could
  /// be either number, the file must have a comma that can only be a decimal one.
  void findDecimalCommas(const CsvFile &Csv, ArrayRef<size_t> Positions) {
    if (Csv.Separator == ',')
      return;
    Regex WithComma("[-+]?[0-9]+,[0-9]+([eE][-+]?[0-9]+)?", {.MatchesWhole = true});
    Regex Grouped("[-+]?[1-9][0-9]{0,2},[0-9]{3}", {.MatchesWhole = true});
    for (const CsvFile::Record &Record : Csv.Records)
      for (auto [Cell, Index] : llvm::zip_equal(Record.Values, Positions))
        if (Cell && Rows.Columns[Index].Ty->isNumeric())
          Rows.DecimalCommas |= WithComma.find(StringRef(*Cell).trim(' ')) &&
                                !Grouped.find(StringRef(*Cell).trim(' '));
  }

  /// Gives what is wrong with the cell, if anything.
  std::string appendCell(Vector &Out, const std::optional<std::string> &Cell) {
    const Type *Ty = Out.type();
    bool Verbatim = Ty->isText() || Ty->is(TypeKind::Binary);
    std::string Text = Cell.value_or("");
    if (!Verbatim)
      Text = StringRef(Text).trim().str();
    if (!Cell || (!Verbatim && Text.empty())) {
      Out.appendNull();
      return "";
    }
    if (!Ty->is(TypeKind::Binary) && !llvm::json::isUTF8(Text))
      return "the text is not UTF-8; save the file as \"CSV UTF-8\"";
    if (!Ty->isPrimitive())
      return appendNestedCell(Out, Text);
    if (Rows.DecimalCommas && Ty->isNumeric()) {
      if (StringRef(Text).contains('.'))
        return fmt::format("'{}' has a point, but other numbers have a decimal comma; use one of "
                           "them, and no grouping",
                           Text);
      std::ranges::replace(Text, ',', '.');
    }
    return appendScalar(Out, Text) ? ""
                                   : fmt::format("'{}' is no {}{}. An empty cell is NULL", *Cell,
                                                 Ty->name(), spellingOf(Ty));
  }

  std::string appendNestedCell(Vector &Out, const std::string &Text) {
    try {
      std::vector<YAML::Node> Documents = loadYamlDocuments(Text);
      if (Documents.size() == 1) {
        appendValue(Out, Documents[0]);
        return "";
      }
    } catch (const std::exception &) { // Its place would be one in the cell, not in a file.
    }
    return fmt::format("'{}' is no {}; write it as in YAML or JSON, such as [1, 2] or {{a: 1}}",
                       Text, Out.type()->name());
  }

  void appendFields(const YAML::Node &Map, ArrayRef<Field> Fields,
                    function_ref<Vector &(size_t, bool Given)> VectorOf) {
    std::vector<bool> Given(Fields.size());
    for (const auto &[Name, Value] : File.entries(Map)) {
      std::optional<size_t> Index = findField(Fields, Name);
      if (!Index || Given[*Index])
        File.reject(Map,
                    Index ? fmt::format("'{}' is given twice", Name) : unknownField(Fields, Name));
      Given[*Index] = true;
      appendValue(VectorOf(*Index, true), Value);
    }
    for (size_t I = 0; I < Fields.size(); ++I)
      if (!Given[I])
        VectorOf(I, false).appendNull();
  }

  void appendValue(Vector &Out, const YAML::Node &Node) {
    const Type *Ty = Out.type();
    size_t Tag = 0;
    if (Node.IsNull()) {
      Out.appendNull();
    } else if (Ty->is(TypeKind::Array) && Node.IsSequence()) {
      for (const auto &Item : Node)
        appendValue(Out.child(0), Item);
      Out.closeList();
    } else if (Ty->is(TypeKind::Map) && Node.IsMap()) {
      for (const auto &Entry : Node) {
        appendValue(Out.child(0), Entry.first);
        appendValue(Out.child(1), Entry.second);
      }
      Out.closeList();
    } else if (Ty->is(TypeKind::Struct) && Node.IsMap()) {
      appendFields(Node, Ty->fields(), [&](size_t I, bool Given) -> Vector & {
        if (!Given)
          Rows.Written.Omitted.insert({&Out.child(I), Out.child(I).size()});
        return Out.child(I);
      });
      Out.closeStruct();
    } else if (Ty->is(TypeKind::Union) && Node.IsMap() && Node.size() == 1 &&
               llvm::to_integer(Node.begin()->first.Scalar(), Tag) && Tag < Out.numChildren()) {
      appendValue(Out.child(Tag), Node.begin()->second);
      Out.closeUnion(Tag);
    } else if (!Ty->isPrimitive() || !Node.IsScalar() || !appendScalar(Out, textOf(File, Node))) {
      File.reject(Node,
                  fmt::format("'{}' is no {}{}", YAML::Dump(Node), Ty->name(), spellingOf(Ty)));
    }
  }

  const YamlFile &File;
  TestRows Rows;
};

} // namespace

std::vector<TestValue> TestRows::valuesOf(const std::vector<bool> &Chosen) const {
  std::vector<TestValue> Rows(size(), {TestValue::Struct});
  for (auto [Index, Column] : llvm::enumerate(Columns)) {
    std::string Key = formatYamlText(Column.Name);
    for (auto [Row, Whole] : llvm::enumerate(Rows)) {
      TestValue &Cell =
          Whole.Items.emplace_back(Chosen[Index] ? testValueOf(*Values[Index], Row, Rules, Written)
                                                 : TestValue{TestValue::Omitted, Column.Ty});
      Cell.Key = Key;
      Cell.Part = Index;
    }
  }
  return Rows;
}

std::vector<std::string> RowSource::namesAmong(ArrayRef<Field> Columns) const {
  std::vector<std::string> Found = Names;
  if (Names.empty())
    for (const Field &Column : Columns)
      Found.push_back(Column.Name);
  for (const auto &Entry : Partition)
    llvm::erase_if(Found,
                   [&](StringRef Name) { return Name.equals_insensitive(Entry.first.Scalar()); });
  return Found;
}

std::unique_ptr<CsvFile> RowSource::openCsv(const YamlFile &File, ArrayRef<Field> Columns,
                                            std::optional<std::string> Content) const {
  if (!Content)
    Content = Path.empty() ? File.scalar(Rows) : readTextFile(Path);
  return std::make_unique<CsvFile>(Path.empty() ? File.path() : Path, std::move(*Content), Csv,
                                   namesAmong(Columns), Path.empty() ? Rows.Mark().line + 2 : 1);
}

TestRows readTestRows(const YamlFile &File, const RowSource &Source, ArrayRef<Field> Columns,
                      Conventions Rules) {
  RowReader Reader(File, Columns, Rules);
  return Source.isCsv() ? Reader.readCsv(*Source.openCsv(File, Columns))
                        : Reader.readInline(Source);
}

TestRows readTestRows(const YamlFile &File, CsvFile &Csv, ArrayRef<Field> Columns,
                      Conventions Rules) {
  return RowReader(File, Columns, Rules).readCsv(Csv);
}

TestRows readTestRow(const YamlFile &File, const YAML::Node &Map, ArrayRef<Field> Columns,
                     Conventions Rules) {
  return RowReader(File, Columns, Rules).readRow(Map);
}

} // namespace hivec
