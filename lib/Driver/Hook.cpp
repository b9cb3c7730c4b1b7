#include "Driver/Hook.h"

#include "Basic/Json.h"
#include "Driver/Session.h"
#include "Emit/Lineage/Formats.h"
#include "Emit/Lineage/Trace.h"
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
  case HookEvent::PreSubstitute:
    return {"pre-substitute", std::nullopt};
  case HookEvent::SkippedCommand:
    return {"skipped-command", std::nullopt};
  case HookEvent::Explained:
    return {"explained", std::nullopt};
  }
  llvm_unreachable("an event of no kind");
}

/// As Hive names them: database:db, db@table, db@table@ds=1, or a path. Sorted.
std::set<std::string> entityNames(ArrayRef<Entity> Entities) {
  std::set<std::string> Names;
  for (const Entity &Object : Entities)
    if (Object.K == Entity::Database)
      Names.insert("database:" + Object.DatabaseName);
    else if (Object.K == Entity::Directory)
      Names.insert(Object.Name);
    else if (Object.K == Entity::Function)
      Names.insert(Object.DatabaseName.empty() ? Object.Name
                                               : Object.DatabaseName + "." + Object.Name);
    else
      Names.insert(LockRequest{Object.DatabaseName, Object.Name, Object.PartitionName}.name());
  return Names;
}

/// Hive's PreExecutePrinter and PostExecutePrinter.
class EntityPrinter : public Hook {
public:
  explicit EntityPrinter(StringRef Prefix) : Prefix(Prefix) {}

  void run(HookEvent, const HookContext &Context) override {
    if (!Context.Statement)
      return;
    std::string Text = fmt::format("{0}: query: {1}\n{0}: type: {2}\n", Prefix, Context.Text.Text,
                                   operationInfo(Context.Statement->Kind).Name);
    for (const std::string &Name : entityNames(Context.Statement->Inputs))
      Text += fmt::format("{}: Input: {}\n", Prefix, Name);
    for (const std::string &Name : entityNames(Context.Statement->Outputs))
      Text += fmt::format("{}: Output: {}\n", Prefix, Name);
    Context.TheSession.client().log(Text);
  }

private:
  StringRef Prefix;
};

class LineageLogger : public Hook {
public:
  void run(HookEvent, const HookContext &Context) override {
    if (!Context.Statement || Context.Statement->Destinations.empty())
      return;
    lineage::PlaceFinder Finder;
    lineage::TracedStatement Traced =
        lineage::traceStatement(*Context.Statement, *Context.Ctx, {Context.Text, Finder});
    Context.TheSession.client().log(
        lineage::formatLog(Traced.Flows, Context.Text.Text, Context.TheSession.user()) + "\n");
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

std::string describe(HookEvent Event, const HookContext &Context) {
  auto List = [](ArrayRef<Entity> Entities) {
    return llvm::json::Array(llvm::map_range(entityNames(Entities), jsonText));
  };
  llvm::json::Object Record{
      {"event", hookEventName(Event)},
      {"queryId", jsonText(Context.TheSession.settings().get(setting::QueryId))},
      {"user", jsonText(Context.TheSession.user())},
      {"database", jsonText(Context.TheSession.state().Database)},
      {"statement", jsonText(Context.Text.Text)}};
  if (Context.Statement) {
    Record["operation"] = operationInfo(Context.Statement->Kind).Name;
    Record["inputs"] = List(Context.Statement->Inputs);
    Record["outputs"] = List(Context.Statement->Outputs);
  }
  if (Context.NewTable)
    Record["storageHandler"] = jsonText(Context.NewTable->param("storage_handler"));
  if (Context.Failure)
    Record["error"] = llvm::json::Object{{"code", int(Context.Failure->Code)},
                                         {"message", jsonText(Context.Failure->Message)}};
  return toJsonText(std::move(Record)) + "\n";
}

void runProgram(StringRef Command, SettingKey Hooks, HookEvent Event, const HookContext &Context) {
  const SessionOptions &Options = Context.TheSession.options();
  if (Options.Places.isSandbox() &&
      Options.Conf.text(Hooks) != Context.TheSession.settings().text(Hooks))
    fail(ErrorMsg::SANDBOX_VIOLATION, "a sandbox does not run a hook program that a script names");
  ShellResult Result = runShell(Command, describe(Event, Context));
  if (Result.Status)
    fail(ErrorMsg::HOOK_REFUSED, "the {} hook '{}' {}", hookEventName(Event), Command,
         Result.describeFailure());
  Context.TheSession.client().log(Result.Output + Result.Errors);
}

} // namespace

StringRef hookEventName(HookEvent Event) { return infoOf(Event).Name; }

void registerHook(StringRef ClassName, HookFactory Create) {
  registry()[ClassName] = std::move(Create);
}

void runConfiguredHooks(HookEvent Event, const HookContext &Context) {
  auto Hooks = infoOf(Event).Hooks;
  if (!Hooks)
    return;
  for (StringRef Name : Context.TheSession.settings().get(*Hooks)) {
    if (Name.consume_front("exec:"))
      runProgram(Name, *Hooks, Event, Context);
    else if (auto It = registry().find(Name); It != registry().end())
      It->second()->run(Event, Context);
    else
      throw Error(
          ErrorMsg::UNKNOWN_CLASS, {},
          fmt::format("{} names the Java class {}; hivec runs its built-in hooks, and exec:COMMAND",
                      *Hooks, Name))
          .note(fmt::format("to run without it, give --hiveconf {}=", *Hooks));
  }
}

} // namespace hivec
