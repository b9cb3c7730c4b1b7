#include "LSP/Conversions.h"

#include "Basic/Json.h"
#include "Basic/Lexical.h"

#include <llvm/ADT/StringExtras.h>

namespace hivec::lsp {

llvm::lsp::Range Places::range(const SourcePlace &At) {
  auto Known = Lines.find(At.File);
  if (Known == Lines.end())
    Known = Lines.emplace(At.File, Owner.linesOf(Files, At.File)).first;
  return Known->second.rangeOf(At.Range);
}

json::Value Places::location(const SourcePlace &At) {
  return json::Object{{"uri", Owner.uriOf(Files.pathOf(At.File->name()))}, {"range", range(At)}};
}

SourcePlace Places::placeOf(const Finding &Found) const {
  SourcePlace At{Found.File, Found.Range.isValid() ? Found.Range : SourceRange{0, 0}};
  if (Script Own = Found.UnmaskedRange ? Files.fileAt(Files.pathOf(At.File->name())) : nullptr)
    At = {Own, *Found.UnmaskedRange};
  // An editor can hardly show an empty range, so it gets the word that starts there.
  if (At.Range.size() == 0)
    At.Range.End +=
        uint32_t(At.File->text().substr(At.Range.Begin).take_while(isWordCharacter).size());
  return At;
}

json::Value Places::diagnostic(const Finding &Found) {
  using llvm::lsp::DiagnosticSeverity;
  std::string Message = Found.Message;
  for (const std::string &Note : Found.Notes)
    Message += "\n" + Note;
  return json::Object{
      {"range", range(placeOf(Found))},
      {"severity", int(Found.IsError ? DiagnosticSeverity::Error : DiagnosticSeverity::Warning)},
      {"code", Found.Flag ? json::Value(warningFlag(*Found.Flag)) : json::Value(int(Found.Code))},
      {"source", "hivec"},
      {"message", jsonText(Message)}};
}

json::Value Places::workspaceEdit(ArrayRef<assist::TextEdit> Edits) {
  json::Object Changes;
  for (const assist::TextEdit &Each : Edits) {
    std::string Uri = Owner.uriOf(Files.pathOf(Each.At.File->name()));
    Changes.try_emplace(Uri, json::Array())
        .first->second.getAsArray()
        ->push_back(llvm::lsp::TextEdit{range(Each.At), jsonText(Each.Text)});
  }
  return json::Object{{"changes", std::move(Changes)}};
}

static std::string escapeMarkdown(StringRef Text) {
  std::string Escaped;
  for (auto [Index, C] : llvm::enumerate(Text = Text.ltrim())) {
    auto IsInWord = [&](size_t At) { return At < Text.size() && llvm::isAlnum(Text[At]); };
    // Most punctuation is markup only at the start of a line, and _ only at the edge of a word.
    const bool MayBeMarkup =
        C == '_' ? !IsInWord(Index - 1) || !IsInWord(Index + 1)
                 : StringRef("\\`*[]<>&~|$@").contains(C) ||
                       (C == ':' && Text.substr(Index).starts_with(":/")) ||
                       (llvm::isPunct(C) && Text.find_first_not_of("0123456789") == Index);
    if (MayBeMarkup)
      Escaped += '\\';
    Escaped += C == '\n' || C == '\r' ? ' ' : C;
  }
  return Escaped;
}

json::Value markup(const assist::Description &Text, bool AsMarkdown) {
  std::string Fence = "```";
  while (StringRef(Text.Code).contains(Fence))
    Fence += '`';
  std::string Value = AsMarkdown ? fmt::format("{0}sql\n{1}\n{0}", Fence, Text.Code) : Text.Code;
  for (const std::string &Note : Text.Notes)
    Value += "\n\n" + (AsMarkdown ? escapeMarkdown(Note) : Note);
  return json::Object{{"kind", AsMarkdown ? "markdown" : "plaintext"}, {"value", jsonText(Value)}};
}

} // namespace hivec::lsp
