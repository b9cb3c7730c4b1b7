// A repository's jobs, each with its findings and its index, which are brought up to date one job
// at a time. Until a job's turn comes, it keeps those that it had.
#pragma once

#include "Assist/Workspace/JobIndex.h"

#include <deque>

namespace hivec::assist {

/// Files are known by their names, as the repository's tree spells them.
class CheckedJobs {
public:
  /// Learns the schema anew, and leaves every job to be checked again.
  void restart(SessionOptions Options, CheckInputs Found);
  bool isStarted() const { return Checker != nullptr; }

  // These follow an edit of one file, and say whether the schema should be learnt anew.

  /// For an edit that changes no job but for its text. Each job has File as it is, if at all.
  bool replaceText(const Script &File);
  /// For any other: Found are all the jobs as they are now.
  bool replaceJobs(CheckInputs Found, const std::string &Edited);
  /// Whether replaceText is enough for that file, going by how the jobs use it.
  bool isUsedAsItIs(StringRef File) const;

  /// Checks one job that waits for it, or else indexes one. False when none does.
  bool work();
  /// Checks one of the jobs that the last edits have touched. False when none is left.
  bool checkUrgent();
  /// Has that file's jobs checked before the others.
  void hurry(StringRef File);

  /// The files whose findings may have changed since the last call.
  std::set<std::string> takeTouchedFiles() { return std::exchange(Touched, {}); }
  /// An empty name gives those that have no place.
  std::vector<Finding> findingsIn(StringRef File) const;

  struct Entry {
    const Job *TheJob;
    const JobReport *Report;
    const JobIndex *Index;
  };
  /// The jobs in which the file is checked. At most Most of them.
  std::vector<Entry> jobsOf(StringRef File, bool WithIndex, size_t Most);
  /// All that are checked, up to date and with their indices.
  std::vector<Entry> allJobs();

  JobChecker &checker() { return *Checker; }
  const CheckInputs &inputs() const { return Inputs; }

private:
  struct State {
    std::vector<std::string> Files; ///< Those that start it or hold its SQL.
    JobReport Report;
    JobIndex Index;
    bool NeedsCheck = true, NeedsIndex = true;
  };

  static bool sources(const State &Each, StringRef File);
  bool uses(size_t Number, StringRef File) const;
  /// Takes over what is known of the jobs that have the same names. Gives the files of those that
  /// are new, gone or different.
  std::set<std::string> adopt(CheckInputs Found);
  void queueAll();
  void invalidate(size_t Number);
  bool afterEdit(const std::string &Edited, std::set<std::string> Changed);
  /// Checks the jobs of the file that source any. Whether one no longer sources what it did.
  bool sourcesOtherFiles(StringRef Edited);
  void touch(ArrayRef<Finding> Findings);
  void renewFindingsOfNoJob();
  void check(size_t Number);
  void index(size_t Number);
  void checkSourcingJobs();
  /// Leaves out a script that another one sources, as --check does.
  std::vector<size_t> jobsThatCount() const;

  CheckInputs Inputs;
  std::unique_ptr<JobChecker> Checker;
  std::vector<State> States; ///< One for each of Inputs.Jobs.
  std::vector<Finding> OfNoJob;
  /// These may also hold jobs that are up to date.
  std::deque<size_t> Sourcing, Urgent, Unchecked, Unindexed;
  std::set<std::string> Touched;
};

} // namespace hivec::assist
