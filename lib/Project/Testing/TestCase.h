// Runs one test in a sandboxed throwaway home, and compares what comes of it.
#pragma once

#include "Project/Testing/Rows/VersionRows.h"
#include "Project/Testing/TestFile.h"
#include "Project/Testing/TestSpec.h"

namespace hivec {

class ExpectationUpdate;

/// An input that a case inherits, for a table that nothing in the case defines or reads.
struct UnusedInput {
  const YAML::Node At;
  std::string Problem; ///< If no other case uses it either.
};

/// Fills in Result, or fails for what is wrong with the test itself. Gives nothing when the scripts
/// did not end as they should. Produced, unless null, gets all the rows that they left.
std::optional<std::vector<UnusedInput>> runTestCase(const YamlFile &File, const TestSpec &Spec,
                                                    const TestContext &Context,
                                                    ExpectationUpdate &Update, TestResult &Result,
                                                    Produce *Produced);

} // namespace hivec
