// Which object a file or a directory of the metastore belongs to.
#pragma once

#include "Basic/LLVM.h"
#include "Metastore/Lock.h"

#include <optional>

namespace hivec {

class Home;

/// Nothing for a path outside the metastore, or one of its own files such as catalog.yaml.
std::optional<LockRequest> objectAt(const Home &TheHome, StringRef Path);
/// Such as "the table shop.sales".
std::string describeObject(const LockRequest &Object);

} // namespace hivec
