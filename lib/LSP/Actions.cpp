// Renaming, code actions, and the command that shows a plan.
#include "Assist/Workspace/Focus.h"
#include "Basic/Json.h"
#include "LSP/Conversions.h"
#include "LSP/Parameters.h"
#include "LSP/Requests.h"
#include "Parse/Splitter.h"

namespace hivec::lsp {

json::Value answerPrepareRename(Editor &Owner, const json::Value &Parameters) {
  std::optional<Target> Here = Owner.target(Parameters);
  if (!Here)
    return nullptr;
  return Places(Owner, Here->Files).range(renamableAt(Here->Files, Here->At));
}

json::Value answerRename(Editor &Owner, const json::Value &Parameters) {
  std::optional<Target> Here = Owner.target(Parameters);
  if (!Here)
    return nullptr;
  return Places(Owner, Here->Files)
      .workspaceEdit(rename(Here->Files, Here->At, field<std::string>(Parameters, "newName")));
}

static void addFixes(Places &Converter, const Target &Here, uint32_t End, json::Array &Actions) {
  for (const Finding &Each : Here.Files.findingsIn(Here.At.File->name())) {
    SourceRange Range = Converter.placeOf(Each).Range;
    // A fix may be for the word before the error.
    if (Each.Fix && Each.Fix->At.File == Here.At.File)
      Range.Begin = std::min(Range.Begin, Each.Fix->At.Range.Begin);
    if (!Each.Fix || Range.Begin > End || Range.End < Here.At.Offset)
      continue;
    if (std::optional<assist::TextEdit> Edit = editOf(Here.Files, *Each.Fix))
      Actions.push_back(json::Object{
          {"title", jsonText(fmt::format("Change '{}' to '{}'", Edit->At.text(), Each.Fix->Name))},
          {"kind", "quickfix"},
          {"isPreferred", true},
          {"diagnostics", json::Array{Converter.diagnostic(Each)}},
          {"edit", Converter.workspaceEdit(*Edit)}});
  }
}

json::Value answerCodeActions(Editor &Owner, const json::Value &Parameters) {
  json::Array Actions;
  std::optional<Target> Here = Owner.target(Parameters, "range.start");
  if (!Here)
    return Actions;
  auto IsWanted = [Only = listField(Parameters, "context.only")](StringRef Kind) {
    return Only.empty() || llvm::any_of(Only, [&](const json::Value &Each) {
             return Kind.starts_with(Each.getAsString().value_or("?"));
           });
  };
  Places Converter(Owner, Here->Files);
  if (IsWanted("quickfix"))
    addFixes(Converter, *Here, Owner.target(Parameters, "range.end")->At.Offset, Actions);
  if (auto Edit = IsWanted("refactor.rewrite") ? expandStar(Here->Files, Here->At) : std::nullopt)
    Actions.push_back(json::Object{{"title", "Expand * into its columns"},
                                   {"kind", "refactor.rewrite"},
                                   {"edit", Converter.workspaceEdit(*Edit)}});
  bool IsAtSql = false;
  if (IsWanted("source"))
    visitStatement(Here->Files, Here->At, [&](const assist::Focus &Found) {
      IsAtSql = classifyCommand(Found.Statement.Text).Kind == CommandKind::Sql;
    });
  if (IsAtSql) {
    constexpr StringRef Title = "Show the statement's plan";
    json::Object Argument{{"textDocument", *findField(Parameters, "textDocument")},
                          {"position", *findField(Parameters, "range.start")}};
    Actions.push_back(
        json::Object{{"title", Title},
                     {"kind", "source"},
                     {"command", json::Object{{"title", Title},
                                              {"command", ExplainCommand},
                                              {"arguments", json::Array{std::move(Argument)}}}}});
  }
  return Actions;
}

json::Value answerCommand(Editor &Owner, const json::Value &Parameters) {
  ArrayRef<json::Value> Arguments = listField(Parameters, "arguments");
  if (field<std::string>(Parameters, "command") != ExplainCommand || Arguments.size() != 1)
    throw Refusal(ErrorCode::InvalidParams,
                  fmt::format("the only command is {}, which takes a textDocument and a position",
                              StringRef(ExplainCommand)));
  std::optional<Target> Here = Owner.target(Arguments[0]);
  if (!Here)
    throw Refusal(ErrorCode::RequestFailed, "the file is in no repository that could be read");
  std::string Plan = jsonText(planAt(Here->Files, Here->At));
  if (!Owner.Abilities.ShowsPlans)
    Owner.Client.show(llvm::lsp::MessageType::Info, Plan);
  return Plan;
}

} // namespace hivec::lsp
