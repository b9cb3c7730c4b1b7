#include "Driver/DiagnosticFormats.h"

#include "Basic/Json.h"
#include "Vector/Text.h"

#include <llvm/ADT/StringExtras.h>

#include <set>

namespace hivec {

using llvm::json::Array;
using llvm::json::Object;

/// Columns count characters from 1, and the end is exclusive.
static Object regionOf(const Diagnostic &D) {
  auto ColumnOf = [](const SourceFile::Position &At) {
    return int64_t(countCharacters(At.LineText.take_front(At.Column - 1)) + 1);
  };
  SourceFile::Position Begin = D.File->position(D.Range.Begin), End = D.File->position(D.Range.End);
  return Object{{"startLine", Begin.Line},
                {"startColumn", ColumnOf(Begin)},
                {"endLine", End.Line},
                {"endColumn", ColumnOf(End)}};
}

static StringRef severityOf(const Diagnostic &D) { return D.IsError ? "error" : "warning"; }
static StringRef ruleOf(const Diagnostic &D) {
  return D.Flag ? warningFlag(*D.Flag) : errorName(D.Code);
}

std::string formatDiagnosticsJson(ArrayRef<Diagnostic> Diagnostics) {
  Array All;
  for (const Diagnostic &D : Diagnostics) {
    Object Entry = D.File ? regionOf(D) : Object();
    if (D.File)
      Entry["file"] = jsonText(D.File->name());
    if (!D.Flag)
      Entry["code"] = int(D.Code);
    Entry["severity"] = severityOf(D);
    Entry["name"] = ruleOf(D);
    Entry["message"] = jsonText(D.Message);
    Entry["notes"] = Array(llvm::map_range(D.Notes, jsonText));
    All.push_back(std::move(Entry));
  }
  return toJsonText(std::move(All), 2) + "\n";
}

static std::string toUri(StringRef Path) {
  std::string Uri = Path.starts_with("/") ? "file://" : "";
  for (char C : Path)
    Uri += llvm::isAlnum(C) || StringRef("/-._~").contains(C) ? std::string(1, C)
                                                              : fmt::format("%{:02X}", uint8_t(C));
  return Uri;
}

/// In a SARIF message, {0} is a placeholder, so literal braces are doubled.
static std::string toMessage(StringRef Text) {
  std::string Message;
  for (char C : Text)
    Message.append(C == '{' || C == '}' ? 2 : 1, C);
  return jsonText(Message);
}

std::string formatDiagnosticsSarif(ArrayRef<Diagnostic> Diagnostics) {
  std::set<StringRef> RuleIds;
  Array Results, Rules;
  for (const Diagnostic &D : Diagnostics) {
    std::string Text = D.Flag ? D.Message : fmt::format("{} [Error {}]", D.Message, int(D.Code));
    for (const std::string &Note : D.Notes)
      Text += "\n" + Note;
    Object Result{{"ruleId", ruleOf(D)},
                  {"level", severityOf(D)},
                  {"message", Object{{"text", toMessage(Text)}}}};
    if (D.File)
      Result["locations"] = Array{Object{
          {"physicalLocation", Object{{"artifactLocation", Object{{"uri", toUri(D.File->name())}}},
                                      {"region", regionOf(D)}}}}};
    Results.push_back(std::move(Result));
    if (RuleIds.insert(ruleOf(D)).second)
      Rules.push_back(Object{{"id", ruleOf(D)}});
  }
  Object Run{{"tool", Object{{"driver", Object{{"name", "hivec"}, {"rules", std::move(Rules)}}}}},
             {"columnKind", "unicodeCodePoints"},
             {"results", std::move(Results)}};
  return toJsonText(Object{{"version", "2.1.0"}, {"runs", Array{std::move(Run)}}}, 2) + "\n";
}

} // namespace hivec
