#include "Project/Testing/Rows/CsvFile.h"

#include "Basic/Error.h"
#include "Project/TextFile.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/Twine.h>

namespace hivec {

static constexpr StringRef Separators = ",;\t|";

bool CsvFile::Record::isEmpty() const {
  return llvm::none_of(Values, [](const std::optional<std::string> &Cell) { return bool(Cell); });
}

void CsvFile::reject(unsigned At, StringRef Problem) const {
  fail(ErrorMsg::INVALID_SETTING, "{}:{}: {}", Path, At, Problem);
}

static StringRef firstLine(StringRef Text) { return Text.take_front(Text.find_first_of("\r\n")); }

/// Drops Text's first line, with its end.
static void dropLine(StringRef &Text) {
  Text = Text.drop_front(firstLine(Text).size());
  Text.consume_front("\r");
  Text.consume_front("\n");
}

CsvFile::CsvFile(StringRef Path, std::string Content, const CsvOptions &Options,
                 ArrayRef<std::string> Names, unsigned FirstLine)
    : Separator(Options.Separator ? Options.Separator : ','), Path(Path), Text(std::move(Content)),
      Options(Options), Rest(Text), Line(FirstLine) {
  Rest.consume_front(ByteOrderMark);
  if (!Options.Separator && Path.ends_with_insensitive(".tsv"))
    Separator = '\t';
  if (!Options.HasHeader) {
    Header = {Line, {Names.begin(), Names.end()}, {}, offset(), offset()};
    if (!Options.Separator)
      findSeparator(Names.size());
    // A single column shows no separator.
    IsTsv = Separator == '\t' && (Options.Separator || Names.size() > 1);
    return;
  }
  findHeader();
  IsTsv = Separator == '\t';
  if (Rest.empty())
    return;
  Header = takeRecord();
  for (std::optional<std::string> &Name : Header.Values)
    if (Name && (Name = StringRef(*Name).trim().str())->empty())
      Name.reset();
}

void CsvFile::readRecords() {
  while (!Rest.empty()) {
    if (firstLine(Rest).ltrim(Separator == '\t' ? " " : " \t").empty()) {
      dropLine(Rest);
      ++Line;
    } else {
      Records.push_back(takeRecord());
    }
  }
  for (; !Options.NullText && !Records.empty() && Records.back().isEmpty(); ++Padding)
    Records.pop_back();
  for (Record &Row : Records)
    fitToHeader(Row);
}

/// Moves to the header line, and learns from it how cells are separated.
void CsvFile::findHeader() {
  bool Declared = Options.Separator;
  for (; !Rest.empty(); dropLine(Rest), ++Line) {
    StringRef Next = firstLine(Rest);
    if (Next.size() == strlen("sep=;") && Next.starts_with_insensitive("sep=")) { // Excel's.
      Separator = Next.back();
      Declared = true;
    } else if (!Next.ltrim((Separators + " \"").str()).empty()) {
      break;
    }
  }
  StringRef Names = firstLine(Rest);
  bool Quoted = false;
  for (auto [Index, Character] : llvm::enumerate(Names)) {
    Quoted ^= Character == '"';
    if (!Quoted && (Declared ? Character == Separator : Separators.contains(Character))) {
      Separator = Character;
      Spaced = Names.drop_front(Index + 1).starts_with(" ");
      break;
    }
  }
}

/// Without a header, it is the one that gives the first line so many fields.
void CsvFile::findSeparator(size_t Fields) {
  StringRef First = Rest.ltrim(" \r\n");
  for (char Candidate : StringRef("\t,;|")) {
    size_t Count = 1;
    bool Quoted = false;
    for (size_t At = 0; At < First.size() && (Quoted || !StringRef("\r\n").contains(First[At]));
         ++At) {
      Quoted ^= First[At] == '"';
      Count += !Quoted && First[At] == Candidate;
    }
    if (Count == Fields) {
      Separator = Candidate;
      return;
    }
  }
  if (firstLine(First).count('\t') + 1 == Fields) // Its quotes are text.
    Separator = '\t';
}

CsvFile::Record CsvFile::takeRecord() {
  Record Taken{Line, {}, {}, offset()};
  do {
    if (Spaced)
      Rest = Rest.ltrim(' ');
    auto Begin = uint32_t(offset());
    Taken.Values.push_back(takeCell(Taken.Line));
    Taken.Places.push_back({Begin, uint32_t(offset())});
  } while (Rest.consume_front(StringRef(&Separator, 1)));
  dropLine(Rest);
  ++Line;
  Taken.End = offset();
  return Taken;
}

/// Hive's dumps have no quoting, so in a TSV only quotes around a whole cell on one line count.
bool CsvFile::startsQuotedCell() {
  if (!IsTsv || !Rest.starts_with('"'))
    return Rest.starts_with('"');
  StringRef After = firstLine(Rest);
  while (After.consume_front("\"")) {
    size_t End = After.find('"');
    if (End == StringRef::npos) {
      OpenQuoteLine = OpenQuoteLine ? OpenQuoteLine : Line;
      return false;
    }
    After = After.drop_front(End + 1);
  }
  After = After.ltrim(' ');
  return After.empty() || After[0] == Separator;
}

std::optional<std::string> CsvFile::takeCell(unsigned FirstLine) {
  std::optional<std::string> Cell;
  for (bool IsQuoted = startsQuotedCell(); IsQuoted && Rest.consume_front("\"");) {
    size_t End = Rest.find('"');
    if (End == StringRef::npos)
      reject(FirstLine, "a quote is never closed; write a quote inside quotes as \"\"");
    StringRef Part = Rest.take_front(End);
    Line += Part.count('\n') + Part.count('\r') - Part.count("\r\n");
    Cell = (Cell ? *Cell + '"' : "") + Part.str();
    Rest = Rest.drop_front(End + 1);
  }
  StringRef Plain =
      Rest.take_until([&](char Next) { return Next == Separator || Next == '\r' || Next == '\n'; });
  Rest = Rest.drop_front(Plain.size());
  if (Cell && !Plain.trim(' ').empty())
    reject(Line, fmt::format("'{}' follows a closing quote; put the whole value in quotes, and "
                             "write a quote inside them as \"\"",
                             Plain));
  return Cell || Plain == Options.NullText.value_or("") ? Cell : Plain.str();
}

/// Keeps the cells that the header names. The others must be empty.
void CsvFile::fitToHeader(Record &Row) const {
  const Cells &Names = Header.Values;
  auto RejectCount = [&](std::string Fix) {
    if (OpenQuoteLine && OpenQuoteLine <= Row.Line)
      Fix += fmt::format(". A TSV's cell ends with its line, so the quote in line {} is text; a "
                         "value with a line break needs CSV",
                         OpenQuoteLine);
    reject(Row.Line, fmt::format("{} fields, but {} {}; {}", Row.Values.size(),
                                 Options.HasHeader ? "the header has" : "the columns are",
                                 Names.size(), Fix));
  };
  std::string Shown = Separator == '\t' ? "a tab" : fmt::format("'{}'", Separator);
  // In 1,Oak, red, the last cell is no spare one: the others have moved to the right.
  bool SplitsText = llvm::any_of(llvm::drop_begin(Row.Values), [&](const auto &Cell) {
    return !Spaced && Cell && Cell->starts_with(' ');
  });
  Cells Named;
  std::vector<SourceRange> Places;
  for (size_t Index = 0; Index < std::max(Names.size(), Row.Values.size()); ++Index) {
    bool Given = Index < Row.Values.size();
    bool HasText = Given && !StringRef(Row.Values[Index].value_or("")).trim(' ').empty();
    if (Index >= Names.size()) {
      if (HasText || SplitsText)
        RejectCount(fmt::format("put quotes around a value that holds {}", Shown));
    } else if (!Names[Index]) {
      if (HasText)
        reject(Row.Line, fmt::format("field {} has a value, but no name in line {}; name the "
                                     "column there, or put quotes around a value that holds {}",
                                     Index + 1, Header.Line, Shown));
    } else if (Given || Row.isEmpty()) {
      Named.push_back(Given ? Row.Values[Index] : std::nullopt);
      if (Given)
        Places.push_back(Row.Places[Index]);
    } else {
      RejectCount(fmt::format("separate the fields with {}, also the empty ones", Shown));
    }
  }
  Row.Values = std::move(Named);
  Row.Places = std::move(Places);
}

StringRef CsvFile::lineEnd() const {
  StringRef After = StringRef(Text).substr(firstLine(Text).size());
  return After.starts_with("\r\n") ? "\r\n" : After.starts_with("\r") ? "\r" : "\n";
}

std::string CsvFile::printCell(const std::optional<std::string> &Cell) const {
  if (!Cell)
    return Options.NullText.value_or("");
  StringRef Value = *Cell;
  // Without a header, a row shows the separator.
  std::string Special = (Options.HasHeader ? "" : Separators.str()) + Separator + "\"\r\n";
  if (!Value.empty() && Value.trim() == Value && Value != Options.NullText &&
      Value.find_first_of(Special) == StringRef::npos)
    return *Cell;
  std::string Quoted = "\"";
  for (char Character : Value)
    Quoted.append(Character == '"' ? 2 : 1, Character);
  return Quoted + '"';
}

std::string CsvFile::printLine(const Cells &Row) const {
  std::string Out;
  auto Next = Row.begin();
  for (auto [Index, Name] : llvm::enumerate(Header.Values)) {
    if (Index)
      Out += Spaced ? std::string{Separator, ' '} : std::string{Separator};
    if (Name)
      Out += printCell(*Next++);
  }
  return Out;
}

} // namespace hivec
