#include "Driver/Hook.h"

#include "Basic/Json.h"
#include "Driver/Session.h"
#include "Emit/Lineage.h"
#include "IO/Process/Shell.h"
#include "Metastore/Model.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringMap.h>

#include <set>

namespace hivec {
namespace {

struct EventInfo {
  StringRef Name;
  std::optional<Setting<setting::List>> Hooks;
};

EventInfo infoOf(HookEvent Event) {
  switch (Event) {
  case HookEvent::PreDriverRun:
    return {"pre-driver-run", setting::ExecDriverRunHooks};
  case HookEvent::PreAnalyze:
    return {"pre-analyze", setting::SemanticAnalyzerHook};
  case HookEvent::PostAnalyze:
    return {"post-analyze", setting::SemanticAnalyzerHook};
  case HookEvent::PreExecute:
    return {"pre-execute", setting::ExecPreHooks};
  case HookEvent::PreCreateTable:
    return {"pre-create-table", setting::HivecStorageHandlerHooks};
  case HookEvent::CommitCreateTable:
    return {"commit-create-table", setting::HivecStorageHandlerHooks};
  case HookEvent::RollbackCreateTable:
    return {"rollback-create-table", setting::HivecStorageHandlerHooks};
  case HookEvent::PostExecute:
    return {"post-execute", setting::ExecPostHooks};
  case HookEvent::Failure:
    return {"failure", setting::ExecFailureHooks};
  case HookEvent::PostDriverRun:
    return {"post-driver-run", setting::ExecDriverRunHooks};
  case HookEvent::SkippedCommand:
    return {"skipped-command", std::nullopt};
  }
  llvm_unreachable("an event of no kind");
}

/// As Hive names them: database:db, db@table, db@table@ds=1, or a path. Sorted.
std::set<std::string> entityNames(ArrayRef<Entity> Entities) {
  std::set<std::string> Names;
  for (const Entity &E : Entities)
    if (E.K == Entity::Database)
      Names.insert("database:" + E.DatabaseName);
    else if (E.K == Entity::Directory)
      Names.insert(E.Name);
    else if (E.K == Entity::Function)
      Names.insert(E.DatabaseName.empty() ? E.Name : E.DatabaseName + "." + E.Name);
    else
      Names.insert(LockRequest{E.DatabaseName, E.Name, E.PartitionName}.name());
  return Names;
}

/// Hive's PreExecutePrinter and PostExecutePrinter.
class EntityPrinter : public Hook {
public:
  explicit EntityPrinter(StringRef Prefix) : Prefix(Prefix) {}

  void run(HookEvent, const HookContext &C) override {
    if (!C.Statement)
      return;
    std::string Text = fmt::format("{0}: query: {1}\n{0}: type: {2}\n", Prefix, C.Text.Text,
                                   operationInfo(C.Statement->Kind).Name);
    for (const std::string &Name : entityNames(C.Statement->Inputs))
      Text += fmt::format("{}: Input: {}\n", Prefix, Name);
    for (const std::string &Name : entityNames(C.Statement->Outputs))
      Text += fmt::format("{}: Output: {}\n", Prefix, Name);
    C.S.client().log(Text);
  }

private:
  StringRef Prefix;
};

class LineageLogger : public Hook {
public:
  void run(HookEvent, const HookContext &C) override {
    if (C.Statement && !C.Statement->Destinations.empty())
      C.S.client().log(formatLineageLog(traceLineage(*C.Statement), C.Text.Text, C.S.user()) +
                       "\n");
  }
};

using HookFactory = std::function<std::unique_ptr<Hook>()>;

llvm::StringMap<HookFactory> &registry() {
  static llvm::StringMap<HookFactory> Hooks = {
      {"org.apache.hadoop.hive.ql.hooks.PreExecutePrinter",
       [] { return std::make_unique<EntityPrinter>("PREHOOK"); }},
      {"org.apache.hadoop.hive.ql.hooks.PostExecutePrinter",
       [] { return std::make_unique<EntityPrinter>("POSTHOOK"); }},
      {"org.apache.hadoop.hive.ql.hooks.LineageLogger",
       [] { return std::make_unique<LineageLogger>(); }},
  };
  return Hooks;
}

std::string describe(HookEvent Event, const HookContext &C) {
  auto List = [](ArrayRef<Entity> Entities) {
    return llvm::json::Array(llvm::map_range(entityNames(Entities), jsonText));
  };
  llvm::json::Object Record{{"event", hookEventName(Event)},
                            {"queryId", jsonText(C.S.settings().get(setting::QueryId))},
                            {"user", jsonText(C.S.user())},
                            {"database", jsonText(C.S.state().Database)},
                            {"statement", jsonText(C.Text.Text)}};
  if (C.Statement) {
    Record["operation"] = operationInfo(C.Statement->Kind).Name;
    Record["inputs"] = List(C.Statement->Inputs);
    Record["outputs"] = List(C.Statement->Outputs);
  }
  if (C.NewTable)
    Record["storageHandler"] = jsonText(C.NewTable->param("storage_handler"));
  if (C.Failure)
    Record["error"] = llvm::json::Object{{"code", int(C.Failure->Code)},
                                         {"message", jsonText(C.Failure->Message)}};
  return toJsonText(std::move(Record)) + "\n";
}

void runProgram(StringRef Command, SettingKey Hooks, HookEvent Event, const HookContext &C) {
  const SessionOptions &Options = C.S.options();
  if (Options.Places.isSandbox() && Options.Conf.text(Hooks) != C.S.settings().text(Hooks))
    fail(ErrorMsg::SANDBOX_VIOLATION, "a sandbox does not run a hook program that a script names");
  ShellResult Result = runShell(Command, describe(Event, C));
  if (Result.Status)
    fail(ErrorMsg::HOOK_REFUSED, "the {} hook '{}' {}", hookEventName(Event), Command,
         Result.describeFailure());
  C.S.client().log(Result.Output + Result.Errors);
}

} // namespace

StringRef hookEventName(HookEvent Event) { return infoOf(Event).Name; }

void registerHook(StringRef ClassName, HookFactory Create) {
  registry()[ClassName] = std::move(Create);
}

void runConfiguredHooks(HookEvent Event, const HookContext &C) {
  auto Hooks = infoOf(Event).Hooks;
  if (!Hooks)
    return;
  for (StringRef Name : C.S.settings().get(*Hooks)) {
    if (Name.consume_front("exec:"))
      runProgram(Name, *Hooks, Event, C);
    else if (auto It = registry().find(Name); It != registry().end())
      It->second()->run(Event, C);
    else
      fail(ErrorMsg::UNKNOWN_CLASS,
           "{} names the Java class {}; hivec runs its built-in hooks, and exec:COMMAND", *Hooks,
           Name);
  }
}

} // namespace hivec
