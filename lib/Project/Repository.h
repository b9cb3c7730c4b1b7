// A repository's jobs: those that its launchers start, those of hivec.yaml, and one for each script
// that is left. Several threads may use one.
#pragma once

#include "Jobs/SourceTree.h"
#include "Project/Project.h"
#include "Project/Templates.h"

#include <set>

namespace hivec {

/// What the command line sets. It holds over all that a job would.
struct Overrides {
  VariableMap Variables;
  std::set<std::string> Settings;
};

class Repository {
public:
  /// Places are the files and folders that the user asked about. With a hivec.yaml, all under its
  /// folder is read too. Nothing is read until it is needed.
  Repository(Project Config, std::vector<std::string> Places, Overrides Given = {})
      : Config(std::move(Config)), Places(std::move(Places)), Given(std::move(Given)) {}

  const Project &config() const { return Config; }
  const SourceTree &tree() const;
  /// For an editor, whose unsaved text takes the place of a file's.
  SourceTree &editableTree() {
    tree();
    return *Tree;
  }

  /// Their names differ. Variables hold as the command line's do.
  FoundJobs findJobs(const VariableMap &Variables = {}) const;
  /// The job of that name, or the only one that has such a script or such an end to its name.
  /// Fails with the candidates.
  Job findJob(StringRef Name, const VariableMap &Variables = {}) const;
  /// The scripts under hivec.yaml's `schema`. Those that are in Known are taken from there.
  std::vector<Job> schemaJobs(const SourceTree *Known = nullptr) const;
  /// File itself, or if it is a Jinja template what it gives with these variables.
  Script render(Script File, const VariableMap &Variables, Unknowns Rule = Unknowns::Refused) const;

  /// Whether the file is under one of the places.
  bool isAskedAbout(StringRef Path) const;
  /// Whether any of the job's files is.
  bool isAskedAbout(const Job &TheJob) const;
  /// Whether hivec.yaml leaves the file out.
  bool isExcluded(StringRef Path) const;

private:
  FoundJobs search(const VariableMap &Variables, const VariableMap &Defaults) const;
  void addScriptJobs(FoundJobs &Found) const;
  void settleValues(Job &TheJob, const VariableMap &Variables) const;
  std::vector<const JobRule *> rulesFor(const Job &TheJob) const;
  std::string nameOf(StringRef Path) const;

  Project Config;
  std::vector<std::string> Places;
  Overrides Given;
  mutable std::optional<SourceTree> Tree;
  mutable std::vector<std::string> SchemaFiles;
  mutable std::once_flag TreeIsRead, SchemaIsListed;
};

/// Whether a file with that name starts jobs, rather than being a script.
bool isLauncherName(StringRef Path);
/// The job that is just this script.
Job jobOfScript(Script File);
/// The files that start the job or hold its SQL.
std::vector<Script> filesOf(const Job &TheJob);

} // namespace hivec
