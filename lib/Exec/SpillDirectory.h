// Where a query puts the rows that do not fit in memory.
#pragma once

#include <string>

namespace hivec {
class Home;
class Mounts;
class Settings;
} // namespace hivec

namespace hivec::exec {

/// hive.exec.local.scratchdir, or else the system's temporary directory. A sandbox keeps either
/// under the home, as it does any other path. The directory need not exist.
std::string spillDirectory(const Settings &Conf, const Mounts &Places, Home &TheHome);

} // namespace hivec::exec
