// What a class may learn of the session that runs it. bridge/SessionView.java shows it to the
// class.
#pragma once

#include "Basic/Settings.h"

#include <atomic>
#include <vector>

namespace hivec::jvm {

struct StatementFacts {
  std::string Database, User;
  Int128 Start = 0; ///< An instant.
  std::map<std::string, std::string, std::less<>> Variables;
  std::vector<std::string> Files; ///< The paths of the added ones.
};

/// The references are to the session's own members.
struct SessionView {
  const Settings &Conf;
  const std::atomic<bool> &Cancelled;
  StatementFacts Statement;
};

} // namespace hivec::jvm
