#include "DDL/Show/Report.h"

#include "Basic/Settings.h"
#include "DDL/TaskContext.h"
#include "Sema/DDL/DDLDesc.h"
#include "Vector/Text.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/ConvertUTF.h>
#include <llvm/Support/JSON.h>
#include <llvm/Support/raw_ostream.h>

#include <ctime>

namespace hivec::ddl {

void Report::lines(ArrayRef<std::string> Texts) {
  for (const std::string &Line : Texts)
    line(Line);
}

void Report::sortedRows(std::vector<std::vector<std::string>> Unsorted) {
  llvm::sort(Unsorted);
  for (std::vector<std::string> &Cells : Unsorted)
    Rows.push_back({std::move(Cells)});
}

void Report::tableRow(const TaskContext &Task, ArrayRef<std::string> Cells) {
  if (!wantsBareCells(Task))
    return paddedRow(Cells);
  Row &Bare = Rows.emplace_back();
  for (const std::string &Cell : Cells)
    Bare.Cells.push_back(javaEscape(Cell, Escaping::KeepUnicode));
}

void Report::json(function_ref<void(llvm::json::OStream &)> Write) {
  llvm::raw_string_ostream OS(Object);
  llvm::json::OStream Json(OS);
  Json.object([&] { Write(Json); });
}

std::string Report::text() const {
  std::string Text;
  for (const Row &Record : Rows) {
    llvm::ListSeparator Tab("\t");
    for (const std::string &Cell : Record.Cells)
      Text.append(StringRef(Tab)).append(Record.Padded ? pad(Cell) : Cell);
    Text += '\n';
  }
  return Text;
}

void Report::rowsAsJson(llvm::json::OStream &Json, ArrayRef<Field> Columns) const {
  Json.attributeArray("rows", [&] {
    for (const Row &Record : ArrayRef(Rows).drop_front(HeaderRows))
      Json.object([&] {
        for (auto [Column, Cell] : llvm::zip(Columns, Record.Cells))
          jsonText(Json, Column.Name, Cell);
      });
  });
}

void Report::send(TaskContext &Task, const DDLDesc &Desc) {
  std::vector<Field> Results = Desc.Results;
  if (wantsJson(Task)) {
    if (Object.empty())
      json([&](llvm::json::OStream &Json) { rowsAsJson(Json, Results); });
    Results = {{"json", Type::string()}};
  }
  std::vector<VectorPtr> Columns;
  Columns.reserve(Results.size());
  for (const Field &Result : Results)
    Columns.push_back(Vector::create(Result.Ty));
  Batch Lines;
  std::string Text = Object.empty() ? text() : Object;
  for (StringRef Rest = Text; !Rest.empty(); ++Lines.Rows) {
    StringRef Line;
    std::tie(Line, Rest) = Rest.split('\n');
    SmallVector<StringRef> Cells;
    Line.split(Cells, '\t', int(Columns.size()) - 1);
    if (!wantsBareCells(Task))
      Cells.resize(Columns.size(), " ");
    for (auto [Index, Values] : llvm::enumerate(Columns))
      Index < Cells.size() ? Values->append<StringRef>(Cells[Index]) : Values->appendNull();
  }
  Lines.Columns.assign(Columns.begin(), Columns.end());
  Task.Results.begin(Results);
  if (Lines.Rows != 0)
    Task.Results.write(Lines);
}

bool wantsJson(const TaskContext &Task) {
  return Task.Conf.get(setting::DdlOutputFormat) == DDLOutputFormat::Json;
}

bool wantsBareCells(const TaskContext &Task) {
  return Task.Session.Remote && Task.Conf.dialect().has(Feature::CompactDescribe);
}

bool wantsHeading(const TaskContext &Task) {
  return !Task.Session.Remote || !Task.Conf.dialect().has(Feature::DetailedListings);
}

void jsonText(llvm::json::OStream &Json, StringRef Key, StringRef Value) {
  Json.attribute(llvm::json::fixUTF8(Key), llvm::json::fixUTF8(Value));
}

void jsonTexts(llvm::json::OStream &Json, StringRef Key, ArrayRef<std::string> Values) {
  Json.attributeArray(Key, [&] {
    for (const std::string &Value : Values)
      Json.value(llvm::json::fixUTF8(Value));
  });
}

void jsonProperties(llvm::json::OStream &Json, StringRef Key, const Parameters &Params) {
  Json.attributeObject(Key, [&] {
    for (const auto &[Name, Value] : Params)
      jsonText(Json, Name, Value);
  });
}

void jsonColumns(llvm::json::OStream &Json, StringRef Key, ArrayRef<Column> Columns) {
  Json.attributeArray(Key, [&] {
    for (const Column &C : Columns)
      Json.object([&] {
        jsonText(Json, "name", C.Name);
        jsonText(Json, "type", C.Ty->name());
        if (C.Comment)
          jsonText(Json, "comment", *C.Comment);
      });
  });
}

std::string pad(StringRef Text, size_t Width) {
  return Text.str().append(Width - std::min(Width, countCharacters(Text)), ' ');
}

std::string javaList(ArrayRef<std::string> Items) { return "[" + llvm::join(Items, ", ") + "]"; }

std::string javaMap(const Parameters &Params) {
  std::vector<std::string> Entries;
  for (const auto &[Key, Value] : Params)
    Entries.push_back(Key + "=" + Value);
  return "{" + llvm::join(Entries, ", ") + "}";
}

std::string javaDate(int64_t Seconds) {
  if (Seconds == 0)
    return "UNKNOWN";
  std::time_t Time = Seconds;
  std::tm Local{};
  localtime_r(&Time, &Local);
  char Text[64];
  return {Text, std::strftime(Text, sizeof(Text), "%a %b %d %H:%M:%S %Z %Y", &Local)};
}

std::string javaEscape(StringRef Text, Escaping How) {
  SmallVector<llvm::UTF16> Units;
  if (How != Escaping::All || !llvm::convertUTF8ToUTF16String(Text, Units))
    Units.assign(Text.bytes_begin(), Text.bytes_end());
  std::string Escaped;
  for (llvm::UTF16 Unit : Units) {
    size_t Index = Unit < 128 ? StringRef("\"\\\t\b\f\n\r").find(char(Unit)) : StringRef::npos;
    if (How == Escaping::KeepUnicodeAndLines && (Unit == '\n' || Unit == '\r'))
      Escaped += '\n';
    else if (Index != StringRef::npos)
      Escaped += {'\\', "\"\\tbfnr"[Index]};
    else if (Unit < ' ' || (Unit > 127 && How == Escaping::All))
      Escaped += fmt::format("\\u{:04X}", Unit);
    else
      Escaped += char(Unit);
  }
  return Escaped;
}

} // namespace hivec::ddl
