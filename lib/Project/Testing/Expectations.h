// hivec test --update: writes the rows that scripts gave in place of those that a test expected.
#pragma once

#include "Project/Testing/TestRows.h"

#include <map>

namespace hivec {

/// Gathers the changes to one test file, whichever of its documents they are in.
class ExpectationUpdate {
public:
  explicit ExpectationUpdate(const YamlFile &File) : File(File) {}

  /// Makes the Chosen columns of Actual what Test expects of Name. A CSV file is
  /// rewritten at once.
  void replace(const YAML::Node &Test, StringRef Name, const TestRows &Actual,
               const std::vector<bool> &Chosen);
  /// Replaces only the lines of the changed lists, so that the user's layout and comments stay.
  void save() const;

private:
  /// An entry of a block mapping: one table's, or all of an 'expect' that was written in braces.
  struct Change {
    YAML::Node Key, Old;
    std::map<std::string, std::vector<std::string>> Rows; ///< By table.

    std::vector<std::string> lines() const;
  };
  std::string updatedText() const;

  const YamlFile &File;
  std::map<size_t, Change> Changes; ///< By the line of the key.
};

} // namespace hivec
