// The ORC module. Apache ORC's C++ library gives it the tree of types, and reads files' tails.
#pragma once

#include "Storage/Module.h"

namespace hivec {

std::unique_ptr<Scan> makeOrcScan(FormatSpec Spec, ScanOptions Options);
std::unique_ptr<WriterFactory> makeOrcWriters(FormatSpec Spec, const Settings &Config,
                                              const Mounts *Places);

} // namespace hivec
