#include "Driver/DiagnosticFormats.h"

#include "Basic/Json.h"
#include "Basic/Quoting.h"
#include "Vector/Text.h"

#include <llvm/ADT/StringExtras.h>

#include <set>

namespace hivec {

using llvm::json::Array;
using llvm::json::Object;

/// Columns count characters from 1, and the end is exclusive.
static Object regionOf(const Diagnostic &Finding) {
  auto ColumnOf = [](const SourceFile::Position &At) {
    return int64_t(countCharacters(At.LineText.take_front(At.Column - 1)) + 1);
  };
  SourceFile::Position Begin = Finding.File->position(Finding.Range.Begin),
                       End = Finding.File->position(Finding.Range.End);
  return Object{{"startLine", Begin.Line},
                {"startColumn", ColumnOf(Begin)},
                {"endLine", End.Line},
                {"endColumn", ColumnOf(End)}};
}

static StringRef severityOf(const Diagnostic &Finding) {
  return Finding.IsError ? "error" : "warning";
}
static StringRef ruleOf(const Diagnostic &Finding) {
  return Finding.Flag ? warningFlag(*Finding.Flag) : errorName(Finding.Code);
}

llvm::json::Value diagnosticAsJson(const Diagnostic &Finding) {
  Object Entry = Finding.File ? regionOf(Finding) : Object();
  if (Finding.File)
    Entry["file"] = jsonText(Finding.File->name());
  if (!Finding.Flag)
    Entry["code"] = int(Finding.Code);
  Entry["severity"] = severityOf(Finding);
  Entry["name"] = ruleOf(Finding);
  Entry["message"] = jsonText(Finding.Message);
  Entry["notes"] = Array(llvm::map_range(Finding.Notes, jsonText));
  return Entry;
}

std::string formatDiagnosticsJson(ArrayRef<Diagnostic> Diagnostics) {
  return toJsonText(Array(llvm::map_range(Diagnostics, diagnosticAsJson)), 2) + "\n";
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
  for (const Diagnostic &Finding : Diagnostics) {
    std::string Text = Finding.Flag
                           ? Finding.Message
                           : fmt::format("{} [Error {}]", Finding.Message, int(Finding.Code));
    for (const std::string &Note : Finding.Notes)
      Text += "\n" + Note;
    Object Result{{"ruleId", ruleOf(Finding)},
                  {"level", severityOf(Finding)},
                  {"message", Object{{"text", toMessage(Text)}}}};
    if (Finding.File)
      Result["locations"] =
          Array{Object{{"physicalLocation",
                        Object{{"artifactLocation", Object{{"uri", fileUri(Finding.File->name())}}},
                               {"region", regionOf(Finding)}}}}};
    Results.push_back(std::move(Result));
    if (RuleIds.insert(ruleOf(Finding)).second)
      Rules.push_back(Object{{"id", ruleOf(Finding)}});
  }
  Object Run{{"tool", Object{{"driver", Object{{"name", "hivec"}, {"rules", std::move(Rules)}}}}},
             {"columnKind", "unicodeCodePoints"},
             {"results", std::move(Results)}};
  return toJsonText(Object{{"version", "2.1.0"}, {"runs", Array{std::move(Run)}}}, 2) + "\n";
}

} // namespace hivec
