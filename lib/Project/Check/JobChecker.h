// A session that has learnt a repository's definitions, in a transaction that is never committed,
// and compiles one job at a time against them. Each job gets a fresh session state, between a
// savepoint and a rollback, so that no job's DROP or ALTER changes what another one meets.
#pragma once

#include "Project/Check/Checker.h"

namespace hivec {

class FindingRecorder;
class Rewinder;

struct JobReport {
  std::vector<Finding> Findings;
  /// Where a table has several shapes in the repository: the one that suits the job best.
  std::vector<TableState> Shapes;
  std::vector<Script> Sourced;
};

/// A run of a job's statements for the sake of a hook, and not for their errors.
struct Rehearsal {
  std::shared_ptr<Hook> Observer;
  /// Those that it refuses are only parsed.
  Session::StatementFilter Compiles;
  /// May be empty. Gives the text to run in the stead of each script, also of one that is sourced.
  std::function<Script(const Script &)> Rewrite;
};

class JobChecker {
public:
  /// Learns the schema. Inputs outlives the checker, and may change between calls.
  JobChecker(SessionOptions Options, const CheckInputs &Inputs);
  ~JobChecker();

  /// With OnlyShapes, the findings may be left out.
  JobReport check(const Job &TheJob, bool OnlyShapes = false);
  /// Checks the job again, with the shapes that were chosen for it.
  std::vector<Finding> observe(const Job &TheJob, ArrayRef<TableState> Shapes,
                               const std::shared_ptr<JobObserver> &Observer);
  /// The observer may end it early, by cancelling the session.
  std::vector<Finding> rehearse(const Job &TheJob, ArrayRef<TableState> Shapes,
                                const Rehearsal &How);
  /// Conflicting definitions, and what was skipped.
  std::vector<Finding> findingsOfNoJob();

  struct Relearnt {
    std::vector<TableKey> Tables;   ///< Those that are not as they were.
    bool HasNewDefinitions = false; ///< Also of what is no table.
  };
  /// After those files have changed among the inputs: takes back what they defined, and learns
  /// them again, with the other files that define or alter the same tables. A table that another
  /// file derives from these keeps its columns, and a database or a function that is gone stays.
  Relearnt relearn(std::set<std::string> Files);

  Session &session() { return TheSession; }
  LearnedSchema Schema;

private:
  SessionOptions prepare(SessionOptions Options);
  std::vector<Finding> run(const Job &TheJob, ArrayRef<TableState> Shapes);
  void setFilter(Session::StatementFilter Also = nullptr);
  void learn(const SchemaSources &Sources);
  std::vector<TableVersion> versionsFor(const Job &TheJob, const TableKey &Key) const;
  std::vector<const TableKey *> doubtfulTables(const Job &TheJob, ArrayRef<Finding> Errors) const;
  void chooseShapes(const Job &TheJob, JobReport &Best);
  void warnAt(Warning Kind, const SourcePlace &At, std::string Message, std::string Note);

  const CheckInputs &Inputs;
  const Job *Running = nullptr;
  std::vector<Script> Sourced; ///< By the running job.
  std::function<Script(const Script &)> Rewrite;
  std::unique_ptr<FindingRecorder> Recorder;
  Session TheSession;
  std::shared_ptr<Rewinder> Rewind;
};

} // namespace hivec
