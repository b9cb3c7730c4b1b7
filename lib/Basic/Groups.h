// The groups of a user.
#pragma once

#include <string>
#include <vector>

namespace hivec {

class Settings;

/// Looks where Hadoop does: in hadoop.user.group.static.mapping.overrides, which reads
/// "user=group,group;user=group", and else on this machine.
std::vector<std::string> groupsOf(const Settings &Conf, const std::string &User);

} // namespace hivec
