// Shows Spark a table as hivec would read it.
//
// hivec lists the files, and puts a link to each in a staging directory. Where Spark's reader could
// see other values in a file than hivec's, hivec reads it and stages the rows as Parquet instead. A
// view then unites these, and adds the partition keys.
#pragma once

#include "Metastore/Model.h"

#include <set>

namespace hivec {

class Session;
class SparkProcess;

struct SparkInput {
  const Table &Source;
  std::vector<PartitionPtr> Partitions; ///< Those that are read; a null one for a plain table.
  std::set<unsigned> Columns;           ///< The stored columns that are used. The others are NULL.
};

/// Makes Name a view of Input, for as long as Directory exists. Fails with NOT_IMPLEMENTED for a
/// value that Spark cannot hold.
void declareSparkInput(Session &TheSession, SparkProcess &Spark, const SparkInput &Input,
                       StringRef Name, StringRef Directory);

} // namespace hivec
