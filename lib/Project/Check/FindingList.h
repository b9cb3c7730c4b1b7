// Puts the findings of several jobs together, so that one which they share is there once.
#pragma once

#include "Project/Check/Checker.h"

namespace hivec {

class FindingList {
public:
  explicit FindingList(const CheckInputs &Inputs) : Inputs(Inputs) {}

  /// TheJob is null for a finding of no job's.
  void add(Finding Found, const Job *TheJob);
  /// With notes that name the jobs.
  std::vector<Finding> take();

private:
  const CheckInputs &Inputs;
  std::vector<Finding> Findings;
  std::map<std::tuple<std::string, uint32_t, std::string>, size_t> Recorded;
  std::vector<std::set<const Job *>> JobsOfFinding;
};

} // namespace hivec
