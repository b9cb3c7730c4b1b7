// Serves the web page, and the calls behind it, over HTTP.
#pragma once

#include "Server/Network/Listener.h"

namespace hivec::workbench {

/// HostNames are those that a browser may use to reach the page.
Listener::Protocol pageProtocol(Service &Server, std::vector<std::string> HostNames);

} // namespace hivec::workbench
