// The HiveServer2 protocol, over its two transports.
#pragma once

#include "Server/Network/Listener.h"

namespace hivec {

/// Binary. Sessions and operations belong to their connection, and end with it.
Listener::Protocol queryProtocol(Service &Server);
/// Over HTTP. They belong to their user, on any connection, and end when they are idle.
Listener::Protocol httpQueryProtocol(Service &Server, std::vector<std::string> HostNames);

} // namespace hivec
