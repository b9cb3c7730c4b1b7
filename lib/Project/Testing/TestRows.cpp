#include "Project/Testing/TestRows.h"

#include "Basic/Error.h"
#include "Basic/Quoting.h"
#include "Java/Regex.h"
#include "Project/Testing/CsvFile.h"
#include "Vector/Text.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/Sequence.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Base64.h>
#include <llvm/Support/ConvertUTF.h>
#include <llvm/Support/JSON.h>
#include <llvm/Support/Unicode.h>

#include <map>

namespace hivec {
namespace {

std::optional<size_t> findField(ArrayRef<Field> Fields, StringRef Name) {
  auto *Found =
      llvm::find_if(Fields, [&](const Field &F) { return Name.equals_insensitive(F.Name); });
  return Found == Fields.end() ? std::nullopt : std::optional<size_t>(Found - Fields.begin());
}

std::string unknownField(ArrayRef<Field> Fields, StringRef Name) {
  auto Names = llvm::map_range(Fields, [](const Field &F) { return F.Name; });
  return fmt::format("no column named '{}'; there are {}", Name, llvm::join(Names, ", "));
}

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

  TestRows readInline(const YAML::Node &List) {
    if (!List.IsSequence() && !List.IsNull())
      File.reject(List, "expected a list of rows, or the path of a CSV file");
    for (const auto &Row : List)
      appendFields(Row, Rows.Columns, [&](size_t I, bool Given) -> Vector & {
        Rows.Named[I] = Rows.Named[I] || Given;
        return *Rows.Values[I];
      });
    return std::move(Rows);
  }

  TestRows readCsv(StringRef Path) {
    CsvFile Csv(Path);
    std::vector<size_t> Positions = readHeader(Csv);
    Csv.readRecords();
    findDecimalCommas(Csv, Positions);
    for (const CsvFile::Record &Record : Csv.Records) {
      for (auto [Cell, Index] : llvm::zip_equal(Record.Values, Positions))
        if (std::string Problem = appendCell(*Rows.Values[Index], Cell); !Problem.empty())
          Csv.reject(Record.Line, fmt::format("in {}, {}", Rows.Columns[Index].Name, Problem));
      for (auto [Index, Out] : llvm::enumerate(Rows.Values))
        if (!Rows.Named[Index])
          Out->appendNull();
    }
    Rows.Padding = Csv.Padding;
    return std::move(Rows);
  }

private:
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
                       ". The first line must name columns, with no title above it");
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
          DecimalCommas |= WithComma.find(StringRef(*Cell).trim(' ')) &&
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
    if (DecimalCommas && Ty->isNumeric()) {
      if (StringRef(Text).contains('.'))
        return fmt::format("'{}' has a point, but other numbers have a decimal comma; use one of "
                           "them, and no grouping",
                           Text);
      std::ranges::replace(Text, ',', '.');
    }
    return appendText(Out, Text, Rows.Rules) ? ""
                                             : fmt::format("'{}' is no {}{}. An empty cell is NULL",
                                                           *Cell, Ty->name(), spellingOf(Ty));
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
      appendFields(Node, Ty->fields(), [&](size_t I, bool) -> Vector & { return Out.child(I); });
      Out.closeStruct();
    } else if (Ty->is(TypeKind::Union) && Node.IsMap() && Node.size() == 1 &&
               llvm::to_integer(Node.begin()->first.Scalar(), Tag) && Tag < Out.numChildren()) {
      appendValue(Out.child(Tag), Node.begin()->second);
      Out.closeUnion(Tag);
    } else if (!Ty->isPrimitive() || !Node.IsScalar() ||
               !appendText(Out, textOf(File, Node), Rows.Rules)) {
      File.reject(Node,
                  fmt::format("'{}' is no {}{}", YAML::Dump(Node), Ty->name(), spellingOf(Ty)));
    }
  }

  const YamlFile &File;
  TestRows Rows;
  bool DecimalCommas = false;
};

/// Whether YAML reads Text back from inside a flow collection, without quotes.
bool isPlain(StringRef Text) {
  auto IsSafe = [](char C) { return llvm::isAlnum(C) || StringRef("_./<>()+=;^$ -:").contains(C); };
  return !Text.empty() && llvm::all_of(Text, IsSafe) && Text.trim(" :") == Text &&
         !Text.contains(": ") && !Text.starts_with(">") && !Text.starts_with("...") &&
         (Text[0] != '-' || (Text.size() > 1 && llvm::isAlnum(Text[1]))) &&
         !Text.equals_insensitive("null");
}

/// YAML's strings are Unicode, so other bytes are written as !!binary.
std::string formatText(StringRef Text) {
  if (isPlain(Text))
    return Text.str();
  if (!llvm::json::isUTF8(Text))
    return fmt::format("!!binary \"{}\"", llvm::encodeBase64(Text));
  std::string Quoted = "\"";
  for (const llvm::UTF8 *Next = Text.bytes_begin(); Next != Text.bytes_end();) {
    const llvm::UTF8 *Start = Next;
    llvm::UTF32 Code = 0;
    llvm::convertUTF8Sequence(&Next, Text.bytes_end(), &Code, llvm::strictConversion);
    if (char Letter = jsonEscapeLetter(Code))
      Quoted += {'\\', Letter};
    else if (Code > 0xFFFF || llvm::sys::unicode::isPrintable(int(Code)))
      Quoted.append(Start, Next);
    else
      Quoted += fmt::format("\\u{:04X}", Code);
  }
  return Quoted + '"';
}

std::string formatEntry(StringRef Key, const Vector &Values, size_t Row, Conventions Rules) {
  constexpr size_t MaxImplicitKeyLength = 1000;
  return fmt::format("{}{}: {}", Key.size() > MaxImplicitKeyLength ? "? " : "", Key,
                     formatTestValue(Values, Row, Rules));
}

} // namespace

TestRows readTestRows(const YamlFile &File, const YAML::Node &Node, ArrayRef<Field> Columns,
                      Conventions Rules) {
  RowReader Reader(File, Columns, Rules);
  return Node.IsScalar() ? Reader.readCsv(File.resolve(Node.Scalar())) : Reader.readInline(Node);
}

std::string formatTestValue(const Vector &Values, size_t Row, Conventions Rules) {
  const Type *Ty = Values.type();
  if (Values.isNull(Row))
    return "null";
  if (Ty->isPrimitive())
    return formatText(cellToString(Values, Row, Rules));
  std::vector<std::string> Parts;
  if (Ty->is(TypeKind::Struct)) {
    for (auto [Index, Part] : llvm::enumerate(Ty->fields()))
      Parts.push_back(formatEntry(formatText(Part.Name), Values.child(Index), Row, Rules));
  } else if (Ty->is(TypeKind::Union)) {
    int64_t Tag = Values.get<int64_t>(Row);
    Parts.push_back(formatEntry(std::to_string(Tag), Values.child(Tag), Row, Rules));
  } else {
    for (Span Items = Values.get<Span>(Row); uint32_t Item : llvm::seq(Items.Offset, Items.end())) {
      std::string First = formatTestValue(Values.child(0), Item, Rules);
      Parts.push_back(Ty->is(TypeKind::Map) ? formatEntry(First, Values.child(1), Item, Rules)
                                            : First);
    }
    if (Ty->is(TypeKind::Array))
      return "[" + llvm::join(Parts, ", ") + "]";
    llvm::sort(Parts); // A map's order means nothing.
  }
  return "{" + llvm::join(Parts, ", ") + "}";
}

std::string formatTestRow(const TestRows &Rows, size_t Row, const std::vector<bool> &Chosen) {
  std::vector<std::string> Entries;
  for (auto [Index, Column] : llvm::enumerate(Rows.Columns))
    if (Chosen[Index])
      Entries.push_back(formatEntry(formatText(Column.Name), *Rows.Values[Index], Row, Rows.Rules));
  return "{" + llvm::join(Entries, ", ") + "}";
}

std::string diffTestRows(const TestRows &Expected, const TestRows &Actual) {
  std::vector<bool> Chosen = Expected.Named;
  if (!llvm::is_contained(Chosen, true))
    Chosen.flip();
  std::map<std::string, int> Surplus;
  for (size_t Row = 0; Row < Expected.size(); ++Row)
    --Surplus[formatTestRow(Expected, Row, Chosen)];
  for (size_t Row = 0; Row < Actual.size(); ++Row)
    ++Surplus[formatTestRow(Actual, Row, Chosen)];
  TestRows Nulls{Expected.Columns};
  for (const Field &Column : Nulls.Columns)
    Nulls.Values.push_back(Vector::constantNull(Column.Ty));
  int &NullRows = Surplus[formatTestRow(Nulls, 0, Chosen)];
  NullRows -= std::clamp(NullRows, 0, int(Expected.Padding));
  std::string Diff;
  for (const auto &[Text, Count] : Surplus)
    for (int I = 0; I < std::abs(Count); ++I)
      Diff += fmt::format("{} {}\n", Count < 0 ? '-' : '+', Text);
  return Diff;
}

} // namespace hivec
