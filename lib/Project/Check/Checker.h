// --check and lineage: compiles a repository's jobs with no data and no change on disk.
#pragma once

#include "Project/Check/Schema.h"

namespace hivec {

class Repository;
class SourceTree;

struct CheckInputs {
  std::vector<Job> Jobs;         ///< These are checked.
  std::vector<Job> Declarations; ///< hivec.yaml's `schema`.
  std::vector<Job> Background;   ///< The repository's other jobs, which may define tables.
  std::vector<SkippedJob> Skipped;
  std::vector<Script> Init;
  std::vector<std::string> Databases; ///< Defined elsewhere.
  const SourceTree *Tree = nullptr;   ///< Where SOURCE looks for scripts.

  SchemaSources sources() const;
};

/// The jobs that the user asked about, and the rest to learn from.
CheckInputs inputsOf(const Repository &Repo, std::vector<Script> Init);
/// The same for just one job, as findJob() gave it.
CheckInputs inputsOf(const Repository &Repo, std::vector<Script> Init, Job TheJob);

/// Sees each statement of each job that is checked, once.
class JobObserver : public Hook {
public:
  /// TheJob is one of the inputs.
  virtual void beginJob(const Job &TheJob) = 0;
  /// Also for a command, and for a statement that fails.
  virtual void endStatement(const Outcome &) {}
};

struct Finding : Diagnostic {
  Outcome::Phase Reached = Outcome::Analysis;
  const Job *InJob = nullptr; ///< The first of the inputs that has it; null for one of no job's.
};

struct CheckReport {
  std::vector<Finding> Findings; ///< One that several jobs share is here once.
  LearnedSchema Schema;

  /// The first error, as the outcome of its statement.
  Outcome outcome() const;
};

/// A script that another one sources gets its variables and temporary tables from that one, so it
/// is checked only there. The jobs that may source one therefore come first.
bool maySource(const Job &TheJob);

/// Each job is checked on its own, against the home and what all the jobs define.
CheckReport checkJobs(SessionOptions Options, const CheckInputs &Inputs,
                      const std::shared_ptr<JobObserver> &Observer = nullptr);

} // namespace hivec
