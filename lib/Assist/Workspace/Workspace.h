// A repository as an editor has it: its files, with unsaved texts in the place of some, checked as
// --check would.
//
// An edit is followed at once by what is quick: the file's own definitions are learnt again, and
// its jobs and those that use its tables are put first in line. What that can miss, such as a table
// that is created from one which changed, is found by settle(), for which the editor should pause.
#pragma once

#include "Assist/Statement/Completion.h"
#include "Assist/Workspace/CheckedJobs.h"
#include "Project/Check/Baseline.h"

namespace hivec {
class Repository;
} // namespace hivec

namespace hivec::assist {

/// What `hivec --check` would read of a repository's configuration.
struct Configuration {
  SessionOptions Options;
  std::shared_ptr<Repository> Repo;
  std::vector<Script> Init;
  std::string BaselinePath; ///< Empty for none.
};

/// A place in a file of a workspace.
struct Cursor {
  Script File;
  uint32_t Offset = 0;
};

/// Whether that is a script's name, going by its ending.
bool hasScriptExtension(StringRef Name);

class Workspace {
public:
  /// Configure reads the configuration anew at each call.
  explicit Workspace(std::function<Configuration()> Configure) : Configure(std::move(Configure)) {}

  /// Gives an open file its text. Path is absolute, or for a text that has no file any other name.
  /// With IsScript it is taken for HiveQL, whatever its name.
  void edit(const std::string &Path, std::string Text, bool IsScript);
  void close(const std::string &Path);
  /// Files, hivec.yaml or the catalog may have changed on disk.
  void invalidate() { Owed = Upkeep::Reload; }

  bool isSettled() const { return Owed == Upkeep::None; }
  /// Fails when the configuration cannot be read. What was known before then stays.
  void settle();
  /// False until settle() has succeeded once. All that follows needs it.
  bool isLoaded() const { return Jobs.isStarted(); }

  CheckedJobs &jobs() { return Jobs; }
  /// Without those that a comment or the baseline accepts.
  std::vector<Finding> findingsIn(StringRef File) const;
  /// The file's text now; null for one that is not open, and not in the repository.
  Script fileAt(const std::string &Path) const;
  /// The reverse of a Script's name.
  std::string pathOf(StringRef Name) const;
  HostLanguage languageOf(const Script &File) const;
  const Dialect &dialect() const { return Config.Options.Conf.dialect(); }

private:
  /// Each includes those before it.
  enum class Upkeep : uint8_t { None, FindJobs, LearnSchema, Reload };

  struct OpenFile {
    std::string Text;
    bool IsScript = false;
    Script Loose; ///< Set for a script that the repository lacks, which is a job of its own.
  };

  void owe(Upkeep Level) { Owed = std::max(Owed, Level); }
  /// Puts the text into the tree, or else makes it a loose script if it is one.
  Script install(const std::string &Path, OpenFile &File);
  CheckInputs findJobs() const;
  void follow(const Script &Old, const Script &New);

  std::function<Configuration()> Configure;
  Configuration Config;
  std::optional<Baseline> Accepted;
  std::map<std::string, OpenFile> Open;
  std::set<std::string, std::less<>> Unfiled; ///< The names that texts without a file have had.
  Upkeep Owed = Upkeep::Reload;
  CheckedJobs Jobs;
};

} // namespace hivec::assist
