// Decides for each file whether Spark's own reader gives the values that hivec's would.
#pragma once

#include "Spark/SparkInput.h"
#include "Storage/Reader.h"

namespace hivec {

/// How Spark gets at a file's rows.
enum class SparkRoute : uint8_t {
  Parquet,
  Orc,
  SerDe, ///< Through the table's Hive classes.
  Staged ///< hivec reads the file.
};

/// The options that read Input's used columns.
ScanOptions scanOptionsFor(Session &TheSession, const SparkInput &Input);

/// A route for each of Files, which are all those of Of and are not empty.
std::vector<SparkRoute> chooseRoutes(Session &TheSession, SparkProcess &Spark,
                                     const SparkInput &Input, const Partition *Of,
                                     ArrayRef<FileStatus> Files);

} // namespace hivec
