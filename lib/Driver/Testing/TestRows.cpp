#include "Driver/Testing/TestRows.h"

#include "Basic/Error.h"
#include "Storage/FileSystem.h"
#include "Vector/Text.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/Sequence.h>
#include <llvm/ADT/StringExtras.h>

#include <map>

namespace hivec {
namespace {

using CsvRecord = std::vector<std::optional<std::string>>;

/// Takes one RFC 4180 record off Text. False when a quote is never closed.
bool takeCsvRecord(StringRef &Text, CsvRecord &Record) {
  Record.clear();
  do {
    std::optional<std::string> &Cell = Record.emplace_back();
    while (Text.consume_front("\"")) {
      size_t End = Text.find('"');
      if (End == StringRef::npos)
        return false;
      Cell = (Cell ? *Cell + '"' : "") + Text.take_front(End).str();
      Text = Text.drop_front(End + 1);
    }
    StringRef Plain = Text.take_front(Text.find_first_of(",\r\n"));
    Text = Text.drop_front(Plain.size());
    if (!Plain.empty())
      Cell = Cell.value_or("") + Plain.str();
  } while (Text.consume_front(","));
  Text.consume_front("\r");
  Text.consume_front("\n");
  return true;
}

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
bool appendText(Vector &Out, StringRef Text) {
  const Type *Ty = Out.type();
  if ((Ty->isIntegral() && Text.contains('.')) ||
      (Ty->isText() && fitText(Text, Ty).size() < Text.rtrim(' ').size()))
    return false;
  return appendParsed(Out, Text) &&
         (!Ty->is(TypeKind::Date) || cellToString(Out, Out.size() - 1) == Text);
}

class RowReader {
public:
  RowReader(const YamlFile &File, ArrayRef<Field> Columns)
      : File(File), Rows{Columns.vec(), {}, std::vector<bool>(Columns.size())} {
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

  TestRows readCsv(const std::string &Path) {
    SourceFile Csv(Path, fs::readFile(Path));
    StringRef Text = Csv.text();
    Text.consume_front("\xEF\xBB\xBF");
    std::vector<size_t> Positions;
    for (CsvRecord Record; !(Text = Text.ltrim("\r\n")).empty();) {
      auto Reject = [&, Start = Text.data() - Csv.text().data()](StringRef Problem) {
        fail(ErrorMsg::INVALID_SETTING, "{}:{}: {}", Path, Csv.position(Start).Line, Problem);
      };
      if (!takeCsvRecord(Text, Record))
        Reject("a quote is never closed");
      if (Positions.empty())
        Positions = readHeader(Record, Reject);
      else
        appendRecord(Record, Positions, Reject);
    }
    return std::move(Rows);
  }

private:
  std::vector<size_t> readHeader(const CsvRecord &Record, function_ref<void(StringRef)> Reject) {
    std::vector<size_t> Positions;
    for (const std::optional<std::string> &Cell : Record) {
      std::string Name = StringRef(Cell.value_or("")).trim().str();
      std::optional<size_t> Index = findField(Rows.Columns, Name);
      if (!Index)
        Reject(unknownField(Rows.Columns, Name) + " (the first line names columns, with commas)");
      if (Rows.Named[*Index])
        Reject(fmt::format("'{}' is given twice", Name));
      Rows.Named[*Index] = true;
      Positions.push_back(*Index);
    }
    return Positions;
  }

  void appendRecord(const CsvRecord &Record, ArrayRef<size_t> Positions,
                    function_ref<void(StringRef)> Reject) {
    if (Record.size() != Positions.size())
      Reject(fmt::format("{} fields, but the header has {}", Record.size(), Positions.size()));
    for (auto [Cell, Index] : llvm::zip(Record, Positions)) {
      Vector &Out = *Rows.Values[Index];
      if (!Cell)
        Out.appendNull();
      else if (!Out.type()->isPrimitive())
        appendValue(Out, YAML::Load(*Cell));
      else if (!appendText(Out, *Cell))
        Reject(fmt::format("'{}' is no {}, as {} must be", *Cell, Out.type()->name(),
                           Rows.Columns[Index].Name));
    }
    for (auto [Index, Out] : llvm::enumerate(Rows.Values))
      if (!Rows.Named[Index])
        Out->appendNull();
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
    } else if (!Ty->isPrimitive() || !Node.IsScalar() || !appendText(Out, Node.Scalar())) {
      File.reject(Node, fmt::format("'{}' is no {}", YAML::Dump(Node), Ty->name()));
    }
  }

  const YamlFile &File;
  TestRows Rows;
};

void emitValue(YAML::Emitter &Out, const Vector &V, size_t Row) {
  const Type *Ty = V.type();
  if (V.isNull(Row)) {
    Out << YAML::Null;
  } else if (Ty->is(TypeKind::Array)) {
    Out << YAML::BeginSeq;
    for (Span Items = V.get<Span>(Row); uint32_t I : llvm::seq(Items.Offset, Items.end()))
      emitValue(Out, V.child(0), I);
    Out << YAML::EndSeq;
  } else if (Ty->is(TypeKind::Map)) {
    // A map's order means nothing, so its entries are sorted.
    std::map<std::string, uint32_t> Entries;
    for (Span Items = V.get<Span>(Row); uint32_t I : llvm::seq(Items.Offset, Items.end()))
      Entries.emplace(cellToString(V.child(0), I), I);
    Out << YAML::BeginMap;
    for (const auto &[Key, I] : Entries)
      emitValue(Out << Key, V.child(1), I);
    Out << YAML::EndMap;
  } else if (Ty->is(TypeKind::Struct)) {
    Out << YAML::BeginMap;
    for (auto [I, F] : llvm::enumerate(Ty->fields()))
      emitValue(Out << F.Name, V.child(I), Row);
    Out << YAML::EndMap;
  } else if (Ty->is(TypeKind::Union)) {
    int64_t Tag = V.get<int64_t>(Row);
    emitValue(Out << YAML::BeginMap << Tag, V.child(Tag), Row);
    Out << YAML::EndMap;
  } else {
    Out << cellToString(V, Row);
  }
}

} // namespace

TestRows readTestRows(const YamlFile &File, const YAML::Node &Node, ArrayRef<Field> Columns) {
  RowReader Reader(File, Columns);
  return Node.IsScalar() ? Reader.readCsv(File.resolve(Node.Scalar())) : Reader.readInline(Node);
}

std::string formatTestRow(const TestRows &Rows, size_t Row, const std::vector<bool> &Chosen) {
  YAML::Emitter Out;
  Out.SetNullFormat(YAML::LowerNull);
  Out << YAML::Flow << YAML::BeginMap;
  for (auto [I, F] : llvm::enumerate(Rows.Columns))
    if (Chosen[I])
      emitValue(Out << F.Name, *Rows.Values[I], Row);
  Out << YAML::EndMap;
  return Out.c_str();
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
  std::string Diff;
  for (const auto &[Text, Count] : Surplus)
    for (int I = 0; I < std::abs(Count); ++I)
      Diff += fmt::format("{} {}\n", Count < 0 ? '-' : '+', Text);
  return Diff;
}

} // namespace hivec
