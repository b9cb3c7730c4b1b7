// The ORC module, over Apache ORC's C++ library.
#pragma once

#include "Storage/Module.h"

namespace hivec {

std::unique_ptr<Scan> makeOrcScan(FormatSpec Spec, ScanOptions Options);
std::unique_ptr<WriterFactory> makeOrcWriters(FormatSpec Spec, const Settings &Config,
                                              const Mounts *Places);

/// Points the library at the time zones that were installed with it, unless TZDIR is set.
void findOrcTimeZones();

} // namespace hivec
