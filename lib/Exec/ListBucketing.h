// SKEWED BY ... STORED AS DIRECTORIES: the rows of each skewed value get a directory of their own.
#pragma once

#include "Java/Conventions.h"
#include "Metastore/Model.h"
#include "Vector/Batch.h"

namespace hivec {

/// Numbers the directories: 0 takes the rows without a skewed value, and N those of value N - 1.
class ListBuckets {
public:
  /// Nothing for a table that is not stored as directories.
  static std::optional<ListBuckets> of(const Table &T);

  size_t size() const { return Directories.size(); }
  /// Such as key=1/value=a, inside the directory of the table or partition.
  const std::string &directory(size_t Index) const { return Directories[Index]; }
  /// The rows for each directory. The first columns of Rows are the table's.
  std::vector<Selection> split(const Batch &Rows, Conventions Rules) const;
  /// The number of the directory of each skewed value.
  const std::map<std::vector<std::string>, size_t> &indices() const { return Indices; }

private:
  std::vector<size_t> Columns;
  std::map<std::vector<std::string>, size_t> Indices;
  std::vector<std::string> Directories;
};

} // namespace hivec
