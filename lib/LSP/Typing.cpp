// What is shown beside the cursor: completions, a call's signature, and hovers.
#include "Assist/Statement/Signatures.h"
#include "Assist/Workspace/Focus.h"
#include "Assist/Workspace/Hover.h"
#include "Assist/Workspace/Navigation.h"
#include "Basic/Json.h"
#include "LSP/Conversions.h"
#include "LSP/Requests.h"

namespace hivec::lsp {

static llvm::lsp::CompletionItemKind completionKindOf(assist::SymbolKind Kind) {
  using assist::SymbolKind;
  using llvm::lsp::CompletionItemKind;
  switch (Kind) {
  case SymbolKind::Database:
    return CompletionItemKind::Module;
  case SymbolKind::Table:
  case SymbolKind::CommonTable:
    return CompletionItemKind::Class;
  case SymbolKind::Column:
  case SymbolKind::ColumnAlias:
  case SymbolKind::Field:
    return CompletionItemKind::Field;
  case SymbolKind::Function:
    return CompletionItemKind::Function;
  case SymbolKind::TableAlias:
  case SymbolKind::Variable:
    return CompletionItemKind::Variable;
  case SymbolKind::Setting:
    return CompletionItemKind::Property;
  default:
    return CompletionItemKind::Keyword;
  }
}

json::Value answerCompletion(Editor &Owner, const json::Value &Parameters) {
  constexpr size_t MostItems = 500;
  std::optional<Target> Here = Owner.target(Parameters);
  if (!Here)
    return nullptr;
  assist::Completions Found = assist::completeAt(Here->Files, Here->At);
  const uint32_t End = Here->At.Offset;
  const llvm::lsp::Range Typed =
      Places(Owner, Here->Files).range({Here->At.File, {End - uint32_t(Found.Typed.size()), End}});
  llvm::erase_if(Found.Items, [&](const assist::Completion &Each) {
    return !assist::matchesLoosely(Found.Typed, Each.Name);
  });
  std::ranges::stable_partition(Found.Items, [&](const assist::Completion &Each) {
    return StringRef(Each.Name).starts_with_insensitive(Found.Typed);
  });
  const assist::HostLanguage Host = Here->Files.languageOf(Here->At.File);
  json::Array Items;
  Items.reserve(std::min(Found.Items.size(), MostItems)); // Growing would copy each.
  for (const assist::Completion &Each : ArrayRef(Found.Items).take_front(MostItems)) {
    std::optional<std::string> Text = spellCompletion(Each, Found, Here->Files.dialect(), Host);
    if (!Text)
      continue;
    json::Object Item{
        {"label", jsonText(Each.Qualifier.empty() ? Each.Name : Each.Qualifier + "." + Each.Name)},
        {"kind", int(completionKindOf(Each.Kind))},
        {"sortText", fmt::format("{:04}", Items.size())},
        {"textEdit", llvm::lsp::TextEdit{Typed, jsonText(*Text)}}};
    if (*Text != Each.Name)
      Item["filterText"] = jsonText(Each.Name);
    if (!Each.Detail.empty())
      Item["detail"] = jsonText(Each.Detail);
    if (!Each.Documentation.empty())
      Item["documentation"] =
          json::Object{{"kind", "plaintext"}, {"value", jsonText(Each.Documentation)}};
    Items.push_back(std::move(Item));
  }
  return json::Object{{"isIncomplete", Found.Items.size() > MostItems},
                      {"items", std::move(Items)}};
}

json::Value answerSignatureHelp(Editor &Owner, const json::Value &Parameters) {
  std::optional<assist::CallHelp> Help;
  if (std::optional<Target> Here = Owner.target(Parameters))
    visitMarkedStatement(Here->Files, Here->At, [&](const assist::Focus &Found) {
      Help = assist::helpWithCall(Found.TheSession,
                                  StringRef(Found.Statement.Text).split(assist::CursorWord).first);
    });
  if (!Help)
    return nullptr;
  // A label's offsets count UTF-16 units, whatever positions do.
  LineTable Label(Help->Signature, Encoding::Utf16);
  json::Array Labels;
  for (SourceRange Each : Help->Parameters)
    Labels.push_back(json::Object{{"label", json::Array{Label.positionOf(Each.Begin).character,
                                                        Label.positionOf(Each.End).character}}});
  json::Object Signature{{"label", jsonText(Help->Signature)},
                         {"documentation", json::Object{{"kind", "plaintext"},
                                                        {"value", jsonText(Help->Documentation)}}},
                         {"parameters", std::move(Labels)}};
  return json::Object{{"signatures", json::Array{std::move(Signature)}},
                      {"activeSignature", 0},
                      {"activeParameter", int64_t(Help->Current)}};
}

json::Value answerHover(Editor &Owner, const json::Value &Parameters) {
  std::optional<Target> Here = Owner.target(Parameters);
  std::optional<assist::Hover> Found = Here ? hoverAt(Here->Files, Here->At) : std::nullopt;
  if (!Found)
    return nullptr;
  json::Object Result{{"contents", markup(Found->Text, Owner.Abilities.ReadsMarkdown)}};
  if (Found->About.File == Here->At.File)
    Result["range"] = Places(Owner, Here->Files).range(Found->About);
  return Result;
}

} // namespace hivec::lsp
