// Reads the rows in a test file, inline or as CSV, as values of a table's columns.
#pragma once

#include "Project/Testing/Rows/CsvFile.h"
#include "Project/Testing/Rows/TestValue.h"
#include "Project/Yaml/YamlFile.h"

namespace hivec {

/// Rows as a test gives them.
struct RowSource {
  /// A list of rows, each a mapping or a list of values; or CSV text, or the path of that.
  const YAML::Node Rows;
  const YAML::Node Partition;     ///< A mapping of the values that all the rows have, or null.
  std::string Path;               ///< Of a CSV file.
  std::vector<std::string> Names; ///< For values that have none. Empty: all columns.
  CsvOptions Csv;
  bool ChoosesColumns = false; ///< Names count as given, even where no row has them.

  bool isCsv() const { return Rows.IsScalar(); }
  /// The columns of a row that only lists its values.
  std::vector<std::string> namesAmong(ArrayRef<Field> Columns) const;
  /// With Content, as if that were the text.
  std::unique_ptr<CsvFile> openCsv(const YamlFile &File, ArrayRef<Field> Columns,
                                   std::optional<std::string> Content = {}) const;
};

struct TestRows {
  std::vector<Field> Columns;
  std::vector<VectorPtr> Values; ///< One for each column.
  std::vector<bool> Named;       ///< Whether any row gives the column.
  std::vector<size_t> Order;     ///< The columns of a line of CSV, or of a row that is a list.
  AsWritten Written;
  /// How many lines of bare separators end a CSV file. They are no rows, but may match rows of
  /// NULLs.
  size_t Padding = 0;
  bool DecimalCommas = false;
  Conventions Rules = {}; ///< Of the session that the test runs in.

  size_t size() const { return Values.empty() ? 0 : Values[0]->size(); }
  /// A struct for each row, in which the columns that are not chosen are omitted.
  std::vector<TestValue> valuesOf(const std::vector<bool> &Chosen) const;
};

/// A column that a row leaves out is NULL, also one of the source's partition.
TestRows readTestRows(const YamlFile &File, const RowSource &Source, ArrayRef<Field> Columns,
                      Conventions Rules);
TestRows readTestRows(const YamlFile &File, CsvFile &Csv, ArrayRef<Field> Columns,
                      Conventions Rules);
TestRows readTestRow(const YamlFile &File, const YAML::Node &Map, ArrayRef<Field> Columns,
                     Conventions Rules);

/// In any case.
std::optional<size_t> findField(ArrayRef<Field> Fields, StringRef Name);
/// The message for a name that findField() does not find.
std::string unknownField(ArrayRef<Field> Fields, StringRef Name);

} // namespace hivec
