// What the editor asks as one types. A copy of the tab's session compiles the text as --check does,
// so each statement sees what those before it define, and nothing runs.
#include "Assist/Statement/Completion.h"
#include "Assist/Workspace/JobIndex.h"
#include "Assist/Workspace/Navigation.h"
#include "Server/Workbench/Calls.h"
#include "Server/Workbench/PageScript.h"

namespace hivec::workbench {

/// A check asks for no privileges, and so could copy the columns of any table.
static SessionCopy copyForEditing(const Call &Asked) {
  std::shared_ptr<const SessionImage> Image = Asked.tab()->image();
  return {Asked.Server, *Image,
          seesAllTables(Asked.Server, *Image) ? RunMode::Check : RunMode::Explain};
}

json::Object checkScript(const Call &Asked) {
  SessionCopy Copy = copyForEditing(Asked);
  PageScript Text(Asked.In.text("sql").str());
  json::Array Statements, Diagnostics;
  while (std::optional<SourceText> Statement = Text.next(Copy.session().settings())) {
    if (Asked.IsAbandoned())
      break;
    Statements.push_back(PageScript::placeOf(*Statement));
    for (const Diagnostic &Finding : Copy.run(std::move(*Statement)).Diagnostics)
      Diagnostics.push_back(Text.encode(Finding, Copy.dialect()));
  }
  return json::Object{{"statements", std::move(Statements)},
                      {"diagnostics", std::move(Diagnostics)}};
}

/// As CodeMirror names the kinds of completions.
static StringRef completionTypeOf(assist::SymbolKind Kind) {
  using assist::SymbolKind;
  switch (Kind) {
  case SymbolKind::Database:
    return "namespace";
  case SymbolKind::Table:
  case SymbolKind::CommonTable:
    return "class";
  case SymbolKind::Column:
  case SymbolKind::ColumnAlias:
  case SymbolKind::Field:
    return "property";
  case SymbolKind::Function:
    return "function";
  case SymbolKind::TableAlias:
  case SymbolKind::Variable:
  case SymbolKind::Setting:
    return "variable";
  default:
    return "keyword";
  }
}

static assist::Completions findCompletions(const Call &Asked, SessionCopy &Copy) {
  Session &TheSession = Copy.session();
  TheSession.setFilter(assist::affectsLaterNames);
  PageScript Text((Asked.In.text("before") + assist::CursorWord + Asked.In.text("after")).str());
  std::string Previous;
  while (std::optional<SourceText> Statement = Text.next(TheSession.settings())) {
    if (StringRef(Statement->Text).contains(assist::CursorWord))
      return assist::complete(TheSession, TheSession.transaction(), *Statement, Previous);
    if (Asked.IsAbandoned())
      break;
    Previous = Statement->Text;
    Copy.run(std::move(*Statement));
  }
  return {};
}

json::Object completeWord(const Call &Asked) {
  SessionCopy Copy = copyForEditing(Asked);
  assist::Completions Found = findCompletions(Asked, Copy);
  json::Array Items;
  for (const assist::Completion &Each : Found.Items)
    if (assist::matchesLoosely(Found.Typed, Each.Name))
      if (std::optional<std::string> Text =
              spellCompletion(Each, Found, Copy.dialect(), assist::HostLanguage::HiveQL))
        Items.push_back(json::Object{{"name", jsonText(Each.Name)},
                                     {"text", jsonText(*Text)},
                                     {"type", completionTypeOf(Each.Kind)},
                                     {"detail", jsonText(Each.Detail)},
                                     {"documentation", jsonText(Each.Documentation)}});
  return json::Object{{"typed", jsonText(Found.Typed)}, {"items", std::move(Items)}};
}

} // namespace hivec::workbench
