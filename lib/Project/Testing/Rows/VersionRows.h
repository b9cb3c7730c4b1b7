// What a test's scripts left under one version of Hive, and how that differs under another.
#pragma once

#include "Project/Testing/Rows/Comparison.h"

namespace hivec {

struct ProducedRows {
  TestRows Rows;
  CompareOptions Options;
};
/// Under "result", a table's qualified name, or the path of files.
using Produce = std::map<std::string, ProducedRows>;

/// Whole lines; none when all agree.
std::string describeDifferences(const YamlFile &File, const Produce &First, StringRef FirstVersion,
                                const Produce &Other, StringRef OtherVersion);

/// Leaves out of later comparisons the columns, such as those of rand() or of the clock, in which a
/// second run under the same version gave other values.
void ignoreUnsteadyColumns(const YamlFile &File, Produce &First, const Produce &Again);

} // namespace hivec
