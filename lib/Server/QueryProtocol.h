// The HiveServer2 protocol. Sessions and operations belong to their connection, and end with it.
#pragma once

#include "Server/Listener.h"

namespace hivec {

Listener::Protocol queryProtocol(Service &Server);

} // namespace hivec
