#include "Exec/DDL/Report.h"

#include "Basic/Settings.h"
#include "Exec/Executor.h"
#include "Sema/DDL/DDLDesc.h"
#include "Vector/Text.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/JSON.h>
#include <llvm/Support/raw_ostream.h>

#include <ctime>

namespace hivec::ddl {

void Report::line(StringRef Line) {
  Text += Line;
  Text += '\n';
}

void Report::lines(ArrayRef<std::string> Texts) {
  for (const std::string &Line : Texts)
    line(Line);
}

void Report::row(ArrayRef<std::string> Cells) { line(llvm::join(Cells, "\t")); }

void Report::paddedRow(ArrayRef<std::string> Cells) {
  std::vector<std::string> Padded;
  for (const std::string &Cell : Cells)
    Padded.push_back(pad(Cell));
  row(Padded);
}

void Report::json(function_ref<void(llvm::json::OStream &)> Write) {
  std::string Object;
  llvm::raw_string_ostream OS(Object);
  llvm::json::OStream Json(OS);
  Json.object([&] { Write(Json); });
  line(Object);
}

void Report::send(ExecContext &E, const DDLDesc &Desc) const {
  std::vector<VectorPtr> Columns;
  for (const Field &Result : Desc.Results)
    Columns.push_back(Vector::create(Result.Ty));
  Batch Rows;
  for (StringRef Rest = Text; !Rest.empty(); ++Rows.Rows) {
    StringRef Line;
    std::tie(Line, Rest) = Rest.split('\n');
    SmallVector<StringRef> Cells;
    Line.split(Cells, '\t', int(Columns.size()) - 1);
    Cells.resize(Columns.size(), " ");
    for (size_t Index = 0; Index < Columns.size(); ++Index)
      Columns[Index]->append<StringRef>(Cells[Index]);
  }
  Rows.Columns.assign(Columns.begin(), Columns.end());
  E.Results.begin(Desc.Results);
  if (Rows.Rows != 0)
    E.Results.write(Rows);
}

bool wantsJson(const ExecContext &E) {
  return E.Conf.getString("hive.ddl.output.format").equals_insensitive("json");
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

} // namespace hivec::ddl
