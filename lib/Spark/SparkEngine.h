// --engine spark. One Spark session starts at the first query, and serves the whole script.
#pragma once

#include "Driver/Engine.h"

#include <memory>
#include <string>

namespace hivec {

std::shared_ptr<Engine> createSparkEngine(std::string Master);

} // namespace hivec
