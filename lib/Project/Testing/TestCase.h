// One *.test.yaml file, each of whose documents is a test.
#pragma once

#include "Project/Testing/TestRunner.h"

namespace hivec {

struct TestResult {
  std::string Name;    ///< The file's path, and #N for one of several tests in it.
  std::string Problem; ///< Whole lines.
  bool Updated = false;
  double Seconds = 0;

  bool failed() const { return !Problem.empty(); }
};

/// Gives at least one result.
std::vector<TestResult> runTestFile(StringRef Path, const SessionOptions &Options,
                                    const TestSuite &Suite);

} // namespace hivec
