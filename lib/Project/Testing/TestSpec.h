// What a test file says: its tests, each with what it inherits from the file.
#pragma once

#include "Basic/Dialect.h"
#include "Jobs/Job.h"
#include "Project/FunctionBindings.h"
#include "Project/Testing/TableSpec.h"
#include "Project/Yaml/YamlLayout.h"

#include <list>

namespace hivec {

/// A document without `cases`, or one of a document's cases.
struct TestPlace {
  const YAML::Node Document, Case; ///< Case is null when there are none.
  std::string Name;                ///< What follows the file's path and '#'; it may be empty.
  std::string OwnName;             ///< The case's, or else the document's.
};

/// Number counts the file's documents from 1, and is 0 for its only one.
std::vector<TestPlace> findTests(const YamlFile &File, const YAML::Node &Document, size_t Number);

struct TestSpec {
  TestSpec(const YamlFile &File, const YamlLayout &Layout, const TestPlace &Place);

  std::vector<const Dialect *> Versions; ///< None: those of the run.
  std::optional<JobValue> JobName, Database;
  /// Those of `scripts`, and then `sql`. They follow the job's.
  std::vector<Script> Scripts, Schema;
  VariableMap Variables;
  std::vector<std::pair<std::string, std::string>> Settings; ///< In order, with `now`.
  std::vector<FunctionBinding> Functions;
  std::map<std::string, FileContent> Files; ///< By location.
  std::list<TestInput> Inputs;
  std::list<Expectation> Expectations;
  std::string WantedError;
};

} // namespace hivec
