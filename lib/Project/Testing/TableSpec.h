// What a test says of one table, under `inputs` or `expect`.
#pragma once

#include "Project/Testing/Rows/Comparison.h"

namespace hivec {

/// Bytes in the test file, or else the file or folder at Path.
struct FileContent {
  std::string Text, Path;
};

struct TableSpec {
  std::string Name; ///< As written.
  const YAML::Node At;
  /// Those that are given with types. They define a table that nothing else does.
  std::vector<Field> Columns, PartitionKeys;
  bool IsInherited = false; ///< A case has it from its file.

  /// Fails unless the columns that are given with types are among Actual, and have these types.
  void checkColumns(const YamlFile &File, ArrayRef<Field> Actual) const;
};

struct RawFiles {
  const YAML::Node At, Partition; ///< Partition is a mapping, or null.
  FileContent Content;
};

struct TestInput : TableSpec {
  std::vector<RowSource> Rows;
  std::vector<RawFiles> Raw;
};

struct Expectation : TableSpec {
  RowSource Source;
  CompareOptions Options;

  /// Whether Name is a path or a URI, whose files' lines are the rows.
  bool isOfFiles() const { return StringRef(Name).contains('/'); }
};

FileContent readFileContent(const YamlFile &File, const YAML::Node &Node);
TestInput readInput(const YamlFile &File, std::string Name, const YAML::Node &Node);
/// Options are the test's.
Expectation readExpectation(const YamlFile &File, std::string Name, const YAML::Node &Node,
                            CompareOptions Options);

} // namespace hivec
