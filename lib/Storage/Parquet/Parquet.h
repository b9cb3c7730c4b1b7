// The Parquet module. libparquet reads footers and pages and writes files; values are decoded here,
// straight into vectors.
#pragma once

#include "Storage/Module.h"

namespace hivec {

/// INT96 timestamps count Julian days, of which this is 1 January 1970.
constexpr int64_t JulianDayOfEpoch = 2'440'588;

std::unique_ptr<Scan> makeParquetScan(FormatSpec Spec, ScanOptions Options);
std::unique_ptr<WriterFactory> makeParquetWriters(FormatSpec Spec, const Settings &Config,
                                                  const Mounts *Places);

} // namespace hivec
