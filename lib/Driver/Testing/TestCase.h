// One *.test.yaml file.
#pragma once

#include "Driver/Testing/TestRunner.h"

namespace hivec {

struct TestResult {
  std::string Problem; ///< Whole lines. Empty: the test passed.
  bool Updated = false;
  double Seconds = 0;
};

TestResult runTestCase(StringRef Path, SessionOptions Options, const TestSuite &Suite);

} // namespace hivec
