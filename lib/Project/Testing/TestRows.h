// The rows in a test file, inline or as CSV: reading them, comparing them, and writing them back.
#pragma once

#include "Java/Conventions.h"
#include "Project/YamlFile.h"
#include "Vector/Vector.h"

namespace hivec {

struct TestRows {
  std::vector<Field> Columns;
  std::vector<VectorPtr> Values; ///< One for each column.
  std::vector<bool> Named;       ///< Whether any row gives the column.
  /// How many lines of bare separators end a CSV file. They are no rows, but may match rows of
  /// NULLs.
  size_t Padding = 0;
  Conventions Rules = {}; ///< Of the session that the test runs in.

  size_t size() const { return Values.empty() ? 0 : Values[0]->size(); }
};

/// Node is a list of mappings from column to value, or the path of a CSV file with a header line.
/// A column that a row leaves out is NULL; so is an empty CSV field that has no quotes.
TestRows readTestRows(const YamlFile &File, const YAML::Node &Node, ArrayRef<Field> Columns,
                      Conventions Rules);

/// A value in YAML's flow style, on one line. Different values have different texts.
std::string formatTestValue(const Vector &Values, size_t Row, Conventions Rules);
/// A row as a YAML flow mapping of the chosen columns, which readTestRows reads back.
std::string formatTestRow(const TestRows &Rows, size_t Row, const std::vector<bool> &Chosen);

/// The rows that only one side has, in any order, over the columns that Expected names: a line
/// each, behind '-' for a missing row and '+' for an unexpected one.
std::string diffTestRows(const TestRows &Expected, const TestRows &Actual);

} // namespace hivec
