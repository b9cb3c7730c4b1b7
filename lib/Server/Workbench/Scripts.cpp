// The call that runs a script, or plans it. The script is cancelled when its request is abandoned.
#include "Basic/Quoting.h"
#include "Emit/PlanGraph/PlanGraph.h"
#include "Exec/Branches.h"
#include "Server/RunningStatement.h"
#include "Server/Workbench/Calls.h"
#include "Server/Workbench/Cells.h"
#include "Server/Workbench/PageScript.h"

#include <llvm/ADT/ScopeExit.h>
#include <llvm/ADT/StringExtras.h>

namespace hivec::workbench {
namespace {

enum class ScriptMode : uint8_t {
  Run,
  Plan,    ///< In a copy of the session, which changes nothing.
  Analyze, ///< Under EXPLAIN ANALYZE.
  Aside,   ///< In a copy of the session, so that it neither waits for the session nor changes it.
};
constexpr StringRef ScriptModeNames[] = {"run", "plan", "analyze", "aside"};

class PlanCatcher : public Hook {
public:
  void run(HookEvent Event, const HookContext &Context) override {
    if (Event != HookEvent::Explained)
      return;
    const RunStatistics *Statistics = Context.Statistics;
    std::vector<const Stage *> Stages;
    if (Statistics) // A backup may have taken over from the stage that was chosen.
      llvm::append_range(Stages, llvm::make_first_range(Statistics->StageSeconds));
    else
      Stages = exec::chooseStages(*Context.ThePlan, Context.TheSession.settings());
    auto ActualOf = [&](const Operator &Op) -> std::optional<ExplainOptions::Actual> {
      if (!Statistics || !Statistics->Operators.contains(&Op))
        return std::nullopt;
      const RunStatistics::Counts &Counts = Statistics->Operators.at(&Op);
      return ExplainOptions::Actual{Counts.Rows, Counts.Seconds};
    };
    Graph = emitPlanGraph(*Context.ThePlan, Stages, ActualOf);
  }

  std::optional<json::Object> Graph;
};

/// Statement with words before it that stand for nothing in its file.
SourceText underExplainAnalyze(SourceText Statement) {
  constexpr StringRef Words = "EXPLAIN ANALYZE ";
  if (classifyCommand(Statement.Text).Kind != CommandKind::Sql ||
      StringRef(Statement.Text).take_while(llvm::isAlpha).equals_insensitive("explain"))
    return Statement;
  for (SourceText::Piece &Each : Statement.Pieces)
    Each.TextOffset += Words.size();
  Statement.Pieces.insert(Statement.Pieces.begin(), {0, Statement.Pieces.front().FileOffset, 0});
  Statement.Text.insert(0, Words);
  return Statement;
}

class ScriptRun {
public:
  /// Keeper is null for a script that has a session of its own.
  ScriptRun(const Call &Asked, ScriptMode Mode, Tab *Keeper, function_ref<bool()> IsUnwanted)
      : Asked(Asked), Mode(Mode), Keeper(Keeper), IsUnwanted(IsUnwanted),
        Text(Asked.In.text("sql").str()) {
    if (Asked.In.has("pane") && !Keeper)
      fail(ErrorMsg::SYNTAX_ERROR, "only a session can keep results for a \"pane\"");
    if (Asked.In.has("pane"))
      ShownIn = Asked.In.choice<Pane>("pane", PaneNames);
  }

  json::Object runIn(RemoteSession &Remote);

private:
  /// Whether the script goes on.
  bool runStatement(RemoteSession &Remote, SourceText Statement);
  void reportProgress(RemoteSession &Remote, json::Object Place);

  static constexpr size_t MostRowsInAnswer = 1000;
  const Call &Asked;
  const ScriptMode Mode;
  Tab *const Keeper;
  function_ref<bool()> IsUnwanted;
  PageScript Text;
  std::optional<Pane> ShownIn;
  std::shared_ptr<PlanCatcher> Plans = std::make_shared<PlanCatcher>();
  std::chrono::steady_clock::time_point LastReport = std::chrono::steady_clock::now();
  size_t RoomInAnswer = size_t(64) << 20;
  json::Array Results, Diagnostics;
  std::string Log;
};

void ScriptRun::reportProgress(RemoteSession &Remote, json::Object Place) {
  auto Now = std::chrono::steady_clock::now();
  if (!Asked.Notify || Now - LastReport < std::chrono::milliseconds(200))
    return;
  LastReport = Now;
  const Progress &Status = Remote.session().progress();
  Place["statement"] = Results.size() + 1;
  Place["bytesRead"] = Status.BytesRead.load();
  Place["bytesToRead"] = Status.BytesToRead.load();
  Asked.Notify(json::Object{{"progress", std::move(Place)}});
}

bool ScriptRun::runStatement(RemoteSession &Remote, SourceText Statement) {
  if (IsUnwanted()) {
    Diagnostics.push_back(
        Text.encode(*StatementResult::cancelled().Ended.Failure, Remote.dialect()));
    return false;
  }
  json::Object Entry = PageScript::placeOf(Statement);
  reportProgress(Remote, Entry);
  RunningStatement Started(Remote, Mode == ScriptMode::Analyze
                                       ? underExplainAnalyze(std::move(Statement))
                                       : std::move(Statement));
  const StatementResult &Result = Started.finish([&] {
    reportProgress(Remote, Entry);
    return IsUnwanted();
  });
  for (const Diagnostic &Finding : Result.Diagnostics) {
    json::Object Encoded = Text.encode(Finding, Remote.dialect());
    if (Finding.IsError) // One that has no place of its own is its statement's.
      for (const auto &[Name, Offset] : Entry)
        Encoded.try_emplace(Name, Offset);
    Diagnostics.push_back(std::move(Encoded));
  }
  Log += Result.Log;
  if (Result.Ended.Failure || Result.Ended.Quit)
    return false;

  Entry["columns"] = encodeColumns(Result.Columns);
  Entry["count"] = Result.rows() + Result.RowsLeftOut;
  Entry["seconds"] = Result.Ended.Seconds;
  if (Result.Ended.ModifiedRows.value_or(0) != 0)
    Entry["modifiedRows"] = *Result.Ended.ModifiedRows;
  if (!ShownIn)
    Entry["rows"] = encodeCells(Result, {.Rows = {0, Result.rows()}}, RoomInAnswer);
  else if (Result.Rows)
    Entry["id"] = Keeper->keep(*ShownIn, Started.result());
  if (std::optional<json::Object> Graph = std::exchange(Plans->Graph, std::nullopt))
    Entry["plan"] = std::move(*Graph);
  Results.push_back(std::move(Entry));
  return true;
}

json::Object ScriptRun::runIn(RemoteSession &Remote) {
  if (Asked.In.has("database"))
    Remote.require("USE " + quoteName(Asked.In.text("database")));
  if (ShownIn)
    Keeper->clear(*ShownIn);
  Remote.keepOnly(ShownIn ? SIZE_MAX : MostRowsInAnswer);
  Remote.session().addHook(Plans);
  llvm::scope_exit Unhook([&] { Remote.session().removeHook(Plans); });

  const Settings &Conf = Remote.session().settings();
  SourceRange Chosen{0, uint32_t(Asked.In.text("sql").size())};
  if (!Asked.In.has("at")) {
    while (std::optional<SourceText> Statement = Text.next(Conf))
      if (!runStatement(Remote, std::move(*Statement)))
        break;
  } else if (std::optional<SourceText> Only = Text.statementAt(Asked.In.number("at"), Conf)) {
    Chosen = PageScript::extentOf(*Only);
    runStatement(Remote, std::move(*Only));
  }
  json::Object Answer{{"results", std::move(Results)},
                      {"diagnostics", std::move(Diagnostics)},
                      {"log", jsonText(Log)}};
  if (ShownIn)
    Answer["history"] = jsonText(Text.withoutSecrets(Chosen, Conf));
  return Answer;
}

} // namespace

json::Object runScript(const Call &Asked) {
  const ScriptMode Mode =
      Asked.In.has("mode") ? Asked.In.choice<ScriptMode>("mode", ScriptModeNames) : ScriptMode::Run;
  const RunMode HowFar = Mode == ScriptMode::Plan ? RunMode::Explain : RunMode::Run;
  if (!Asked.In.has("session")) {
    SessionSeat Seat(Asked.Server);
    RemoteSession Remote(Asked.Server, Asked.User, HowFar);
    return ScriptRun(Asked, Mode, nullptr, Asked.IsAbandoned).runIn(Remote);
  }

  std::shared_ptr<Tab> Own = Asked.tab();
  auto IsUnwanted = [&, Stops = Own->Stops.load()] {
    return (Mode != ScriptMode::Aside && Own->Stops != Stops) || Asked.IsAbandoned();
  };
  ScriptRun Script(Asked, Mode, Own.get(), IsUnwanted);
  json::Object Answer;
  if (Mode == ScriptMode::Plan || Mode == ScriptMode::Aside) {
    SessionCopy Copy(Asked.Server, *Own->image(), HowFar);
    Answer = Script.runIn(Copy);
  } else {
    std::unique_lock Turn(Own->ScriptTurn, std::defer_lock);
    while (!Turn.try_lock_for(PollInterval))
      if (IsUnwanted())
        fail(ErrorMsg::CANCELLED, "the script was cancelled before it began");
    Answer = Script.runIn(Own->Remote);
    Own->renewImage();
  }
  Answer["state"] = describeSession(*Own->image());
  return Answer;
}

} // namespace hivec::workbench
