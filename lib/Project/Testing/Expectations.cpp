#include "Project/Testing/Expectations.h"

#include "Basic/Error.h"
#include "IO/LocalFileSystem.h"
#include "Project/Testing/CsvFile.h"
#include "Project/TextFile.h"
#include "Vector/Text.h"

#include <llvm/Support/JSON.h>

namespace hivec {

static void replaceFile(StringRef Path, StringRef Text) {
  std::string Real = localDisk().realPath(Path);
  localDisk().writeFile(Real + ".new", Text);
  localDisk().rename(Real + ".new", Real);
}

static void rewriteCsv(StringRef Path, const TestRows &Rows, const std::vector<bool> &Chosen) {
  CsvFile Old(Path);
  std::vector<CsvFile::Cells> Lines(Rows.size() + 1);
  for (auto [Column, Values, IsChosen] : llvm::zip(Rows.Columns, Rows.Values, Chosen)) {
    if (!IsChosen)
      continue;
    Lines[0].emplace_back(Column.Name);
    for (size_t Row = 0; Row < Rows.size(); ++Row) {
      std::optional<std::string> &Cell = Lines[Row + 1].emplace_back();
      if (Values->isNull(Row))
        continue;
      Cell = Column.Ty->isPrimitive() ? cellToString(*Values, Row, Rows.Rules)
                                      : formatTestValue(*Values, Row, Rows.Rules);
      if (Column.Ty->isText() && !llvm::json::isUTF8(*Cell))
        Old.reject(1, fmt::format("a value of {} is not UTF-8, so --update can keep it only in the "
                                  "test file; write [] there in place of this file's name",
                                  Column.Name));
    }
  }
  // At the end, rows of NULLs could not be told from a spreadsheet's padding.
  std::stable_partition(Lines.begin() + 1, Lines.end(), [](const CsvFile::Cells &Row) {
    return CsvFile::Record{0, Row}.isEmpty();
  });
  replaceFile(Path, Old.print(Lines));
}

static YAML::Node keyOf(const YAML::Node &Map, StringRef Name) {
  return std::find_if(Map.begin(), Map.end(),
                      [&](const auto &Entry) { return Entry.first.Scalar() == Name; })
      ->first;
}

void ExpectationUpdate::replace(const YAML::Node &Test, StringRef Name, const TestRows &Actual,
                                const std::vector<bool> &Chosen) {
  const YAML::Node Expect = Test["expect"], Old = Expect[Name.str()];
  if (Old.IsScalar())
    return rewriteCsv(File.resolve(Old.Scalar()), Actual, Chosen);
  if (Test.Style() == YAML::EmitterStyle::Flow)
    File.reject(Test, "--update needs 'expect' on a line of its own; remove the test's braces");
  bool InBraces = Expect.Style() == YAML::EmitterStyle::Flow;
  YAML::Node Key = InBraces ? keyOf(Test, "expect") : keyOf(Expect, Name);
  Change &Changed =
      Changes.try_emplace(Key.Mark().line, Change{Key, InBraces ? Expect : Old}).first->second;
  std::vector<std::string> &Rows = Changed.Rows[Name.str()];
  for (size_t Row = 0; Row < Actual.size(); ++Row)
    Rows.push_back(formatTestRow(Actual, Row, Chosen));
}

std::vector<std::string> ExpectationUpdate::Change::lines() const {
  std::vector<std::string> Lines;
  auto AddTable = [&](const YAML::Node &Name, const YAML::Node &Before, StringRef Indent) {
    Lines.push_back(fmt::format("{}{}:", Indent, YAML::Dump(Name)));
    auto New = Rows.find(Name.Scalar());
    if (New == Rows.end() || New->second.empty())
      Lines.back() += " " + (New == Rows.end() ? YAML::Dump(Before) : "[]");
    else
      for (const std::string &Row : New->second)
        Lines.push_back(fmt::format("{}  - {}", Indent, Row));
  };
  if (!Old.IsMap()) {
    AddTable(Key, Old, "");
    return Lines;
  }
  Lines.emplace_back("expect:");
  for (const auto &Entry : Old)
    AddTable(Entry.first, Entry.second, "  ");
  return Lines;
}

std::string ExpectationUpdate::updatedText() const {
  SmallVector<StringRef> Lines;
  StringRef(File.text()).split(Lines, '\n');
  StringRef Break = Lines[0].ends_with("\r") ? "\r\n" : "\n";
  std::string Text;
  if (Lines[0].consume_front(ByteOrderMark))
    Text = ByteOrderMark;
  size_t Next = 0;
  auto CopyTo = [&](size_t End) {
    for (; Next < End; ++Next)
      Text += Lines[Next].str() + (Next + 1 < Lines.size() ? "\n" : "");
  };
  for (const auto &[KeyLine, Changed] : Changes) {
    size_t Indent = Changed.Key.Mark().column;
    CopyTo(KeyLine);
    for (size_t Line = ++Next; Line < Lines.size(); ++Line) {
      StringRef Content = Lines[Line].ltrim();
      size_t Depth = Lines[Line].size() - Content.size();
      if (Content.empty() || Content.starts_with("#"))
        continue;
      bool GoesOnWithList = Content.starts_with("- ") || Content.rtrim() == "-" ||
                            Content.starts_with("]") || Content.starts_with("}");
      if (Depth < Indent || (Depth == Indent && !GoesOnWithList))
        break;
      Next = Line + 1;
    }
    for (const std::string &Line : Changed.lines())
      Text += fmt::format("{:{}}{}{}", "", Indent, Line, Break);
  }
  CopyTo(Lines.size());
  return Text;
}

void ExpectationUpdate::save() const {
  if (Changes.empty())
    return;
  std::string Text = updatedText();
  try {
    loadYamlDocuments(Text);
  } catch (const YAML::Exception &Problem) { // The old rows may hold an anchor.
    File.reject(
        Changes.begin()->second.Key,
        fmt::format("--update would break this file ({}); change the rows by hand", Problem.msg));
  }
  replaceFile(File.path(), Text);
}

} // namespace hivec
