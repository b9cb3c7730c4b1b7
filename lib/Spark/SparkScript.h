// --emit=spark-sql: prints each statement that a session compiles as Spark SQL.
#pragma once

#include "Driver/Hook.h"
#include "Java/Conventions.h"

namespace hivec {

/// For a session under RunMode::Check. The script is appended to Out.
std::shared_ptr<Hook> createSparkTranslator(std::string &Out, Conventions Rules);

} // namespace hivec
