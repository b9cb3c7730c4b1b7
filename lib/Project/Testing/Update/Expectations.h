// hivec test --update: writes the rows that scripts gave in place of those that a test expected.
#pragma once

#include "Project/Testing/TestSpec.h"
#include "Project/Testing/Update/TextEdits.h"

namespace hivec {

class SharedFiles;

/// Gathers the changes to one test file and its CSV files, whichever of its tests they are for.
class ExpectationUpdate {
public:
  ExpectationUpdate(const YamlFile &File, const YamlLayout &Layout, SharedFiles &Shared)
      : File(File), Layout(Layout), Shared(Shared) {}

  /// Each of the file's tests is noted before any runs, to know which rows are shared.
  void noteUses(const TestSpec &Test);
  /// Makes Actual what is expected. Fails when that would change anything else.
  void replace(const Expectation &Expected, const TestRows &Actual);
  /// Changes no file unless the new ones read back as they should.
  void save() const;

private:
  struct Change {
    const Expectation &Expected;
    TestRows Actual;
  };

  StringRef lineEnd() const;
  void refuseIfShared(const RowSource &Source) const;
  std::string updatedCsv(const Expectation &Expected, const TestRows &Actual) const;
  bool readsBack(const YAML::Node &Old, const YAML::Node &New, const YamlFile &NewFile) const;
  std::string updatedTestFile() const;

  const YamlFile &File;
  const YamlLayout &Layout;
  SharedFiles &Shared;
  std::vector<const RowSource *> Uses;
  std::vector<std::string> RawPaths;
  std::vector<Change> Changes; ///< In the test file.
  TextEdits Edits;
  std::map<std::string, std::string> CsvTexts; ///< By path.
};

} // namespace hivec
