// Definitions, references, and the lists of symbols.
#include "Assist/Workspace/Navigation.h"
#include "Basic/Json.h"
#include "LSP/Conversions.h"
#include "LSP/Parameters.h"
#include "LSP/Requests.h"

namespace hivec::lsp {

json::Value answerDefinition(Editor &Owner, const json::Value &Parameters) {
  json::Array Locations;
  if (std::optional<Target> Here = Owner.target(Parameters))
    for (Places Converter(Owner, Here->Files);
         const SourcePlace &At : definitionsAt(Here->Files, Here->At))
      Locations.push_back(Converter.location(At));
  return Locations;
}

json::Value answerReferences(Editor &Owner, const json::Value &Parameters) {
  json::Array Locations;
  const bool WithDefinitions = isTrue(Parameters, "context.includeDeclaration");
  Owner.workspaces(); // A use that is missed could cost the user a column.
  if (std::optional<Target> Here = Owner.target(Parameters))
    for (Places Converter(Owner, Here->Files);
         const assist::Occurrence &Each :
         referencesAt(Here->Files, Here->At, assist::Reach::Repository))
      if (WithDefinitions || Each.How != assist::Role::Definition)
        Locations.push_back(Converter.location(Each.At));
  return Locations;
}

json::Value answerHighlights(Editor &Owner, const json::Value &Parameters) {
  constexpr int ReadKind = 2, WriteKind = 3;
  json::Array Highlights;
  if (std::optional<Target> Here = Owner.target(Parameters))
    for (Places Converter(Owner, Here->Files);
         const assist::Occurrence &Each : referencesAt(Here->Files, Here->At, assist::Reach::File))
      Highlights.push_back(
          json::Object{{"range", Converter.range(Each.At)},
                       {"kind", Each.How == assist::Role::Read ? ReadKind : WriteKind}});
  return Highlights;
}

static int symbolKindOf(const assist::Occurrence &Each) {
  using llvm::lsp::SymbolKind;
  switch (Each.What.Kind) {
  case assist::SymbolKind::Database:
    return int(SymbolKind::Namespace);
  case assist::SymbolKind::Table:
    return int(Each.How == assist::Role::Definition ? SymbolKind::Class : SymbolKind::Event);
  case assist::SymbolKind::CommonTable:
    return int(SymbolKind::Struct);
  case assist::SymbolKind::Function:
    return int(SymbolKind::Function);
  case assist::SymbolKind::Variable:
    return int(SymbolKind::Variable);
  default:
    return int(SymbolKind::Field);
  }
}

static json::Value symbolInformation(Places &Converter, const assist::Occurrence &Each) {
  return json::Object{{"name", jsonText(Each.What.Name)},
                      {"kind", symbolKindOf(Each)},
                      {"containerName", jsonText(Each.What.Holder)},
                      {"location", Converter.location(Each.At)}};
}

static json::Object documentSymbol(Places &Converter, const assist::Occurrence &Each, bool IsHead) {
  SourceRange Whole = Each.At.Range;
  if (IsHead && Each.What.Kind != assist::SymbolKind::CommonTable)
    Whole = {std::min(Whole.Begin, Each.Statement.Begin), std::max(Whole.End, Each.Statement.End)};
  return json::Object{
      {"name", jsonText(Each.What.Name)},
      {"kind", symbolKindOf(Each)},
      {"detail", Each.How == assist::Role::Write ? "changed" : jsonText(Each.Detail)},
      {"range", Converter.range({Each.At.File, Whole})},
      {"selectionRange", Converter.range(Each.At)}};
}

json::Value answerDocumentSymbols(Editor &Owner, const json::Value &Parameters) {
  json::Array Symbols;
  std::optional<Target> Here = Owner.target(Parameters, "");
  if (!Here)
    return Symbols;
  Places Converter(Owner, Here->Files);
  for (const assist::OutlineItem &Item : outlineOf(Here->Files, Here->At.File)) {
    if (!Owner.Abilities.NestsSymbols) {
      Symbols.push_back(symbolInformation(Converter, Item.Head));
      for (const assist::Occurrence &Part : Item.Parts)
        Symbols.push_back(symbolInformation(Converter, Part));
      continue;
    }
    json::Array Children;
    for (const assist::Occurrence &Part : Item.Parts)
      Children.push_back(documentSymbol(Converter, Part, /*IsHead=*/false));
    json::Object Head = documentSymbol(Converter, Item.Head, /*IsHead=*/true);
    Head["children"] = std::move(Children);
    Symbols.push_back(std::move(Head));
  }
  return Symbols;
}

json::Value answerWorkspaceSymbols(Editor &Owner, const json::Value &Parameters) {
  constexpr size_t MostOfEachRepository = 500;
  const auto Query = field<std::string>(Parameters, "query");
  // The best matches must be among those that are sent, and a table is likelier than its columns.
  auto Rank = [&](const assist::Occurrence &Each) {
    StringRef Name = Each.What.Name;
    return std::tuple(!Name.equals_insensitive(Query), !Name.starts_with_insensitive(Query),
                      Each.What.Kind == assist::SymbolKind::Column);
  };
  json::Array Symbols;
  for (assist::Workspace *Files : Owner.workspaces()) {
    std::vector<assist::Occurrence> Found = findDefinitions(*Files, Query);
    std::ranges::stable_sort(Found, {}, Rank);
    Places Converter(Owner, *Files);
    for (const assist::Occurrence &Each : ArrayRef(Found).take_front(MostOfEachRepository))
      if (Owner.owns(*Files, Files->pathOf(Each.At.File->name())))
        Symbols.push_back(symbolInformation(Converter, Each));
  }
  return Symbols;
}

} // namespace hivec::lsp
