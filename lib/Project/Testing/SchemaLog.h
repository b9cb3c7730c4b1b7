// What became of each statement while a schema was learned, to tell why a table is missing.
#pragma once

#include "Project/Check/Schema.h"

#include <deque>

namespace hivec {

/// It is both the client and a hook of the session that learns.
class SchemaLog : public RecordingClient, public Hook {
public:
  struct Entry {
    Script File;
    SourcePlace Written;
    std::string Text, Database;
    bool IsSql = false, HasRun = false;
    std::optional<Diagnostic> Failure; ///< The latest.
  };
  struct Creation {
    const Entry *Statement;
    bool IsView;
  };

  /// Records what learnSchema() does in TheSession.
  LearnedSchema learn(Session &TheSession, const SchemaSources &Sources);

  const std::deque<Entry> &entries() const { return Entries; }
  /// The statements that create the table, or would if they could be parsed and run.
  std::vector<Creation> creationsOf(const TableKey &Key) const;
  /// Why Statement has not run: its own failure, or that of a USE before it. Null if it has.
  const Diagnostic *causeOf(const Entry &Statement) const;

  void beginStatement(const SourceText &Text) override;
  void endStatement(const Outcome &Result) override;
  void run(HookEvent Event, const HookContext &Context) override;

private:
  Session *Learning = nullptr;
  std::deque<Entry> Entries;
  std::map<std::tuple<const SourceFile *, uint32_t, std::string>, Entry *> ByStatement;
  Entry *Running = nullptr;
};

} // namespace hivec
