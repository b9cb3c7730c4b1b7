// What a statement tells of itself while it runs: its id, its steps, its notices and diagnostics,
// and whether it will give rows. Any thread may ask.
#pragma once

#include "Driver/Client.h"
#include "Driver/Hook.h"

#include <mutex>

namespace hivec {

class StatementLog final : public Hook {
public:
  /// Application is the client's name for itself, and may be empty.
  explicit StatementLog(std::string Application) : Application(std::move(Application)) {}

  // For the session that runs the statement.
  void begin(const Settings &Conf);
  void run(HookEvent Event, const HookContext &Context) override;
  /// Text is whole lines.
  void add(StringRef Text);
  void add(const Diagnostic &Finding);
  void end(const Outcome &Ended);

  /// Empty until the statement begins, and for a command such as SET.
  std::string queryId() const;
  /// Nothing until the statement is compiled.
  std::optional<bool> willGiveRows() const;
  /// Up to Most of the lines from First on.
  std::vector<std::string> lines(size_t First, size_t Most) const;

private:
  void addStep(StringRef Step, StringRef Detail = "");

  const std::string Application;
  mutable std::mutex Mutex;
  bool KeepsLines = true;
  std::string QueryId;
  std::optional<bool> GivesRows;
  std::vector<std::string> Lines;
};

} // namespace hivec
