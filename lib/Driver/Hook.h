// Code that runs around each statement, as Hive's hooks do. A hook refuses by throwing Error.
#pragma once

#include "Basic/Error.h"

#include <functional>
#include <memory>

namespace hivec {

namespace ast {
struct Stmt;
} // namespace ast
class QueryContext;
class Session;
struct Diagnostic;
struct Plan;
struct ResolvedStatement;
struct RunStatistics;
struct Table;

/// What is known of the statement so far; the rest is null.
struct HookContext {
  Session &TheSession;
  const SourceText &Text;
  const ast::Stmt *Syntax = nullptr;
  const ResolvedStatement *Statement = nullptr;
  const QueryContext *Ctx = nullptr;
  const Plan *ThePlan = nullptr;
  const Diagnostic *Failure = nullptr;
  const Table *NewTable = nullptr;           ///< For a storage handler's events.
  const RunStatistics *Statistics = nullptr; ///< Once EXPLAIN ANALYZE has run the plan.
};

enum class HookEvent : uint8_t {
  PreSubstitute, ///< A statement or a command, as it is written. Only for a session's own hooks.
  PreDriverRun,
  PreAnalyze,
  PostAnalyze,
  PreExecute,
  PreCreateTable, ///< These three come only for a table with a storage handler.
  CommitCreateTable,
  RollbackCreateTable,
  PostExecute, ///< The statement has committed, so an error here cannot undo it.
  Failure,
  PostDriverRun,
  SkippedCommand, ///< A `!` or DFS that was not run, since the session only compiles.
  Explained,      ///< The plan's stages have been printed. Only for a session's own hooks.
};

/// "pre-execute" and so on.
StringRef hookEventName(HookEvent Event);

class Hook {
public:
  virtual ~Hook() = default;
  virtual void run(HookEvent Event, const HookContext &Context) = 0;
};

/// Makes a hook available under a class name, for the hook settings. Call it before any session
/// runs.
void registerHook(StringRef ClassName, std::function<std::unique_ptr<Hook>()> Create);

/// Runs the hooks that the session's setting for Event lists: class names, or exec:COMMAND.
void runConfiguredHooks(HookEvent Event, const HookContext &Context);

} // namespace hivec
