// The report of hivec test --junit.
#pragma once

#include "Project/Testing/TestCase.h"

namespace hivec {

/// Well-formed XML, whatever bytes the results hold.
std::string formatJUnit(ArrayRef<TestResult> Results);

} // namespace hivec
