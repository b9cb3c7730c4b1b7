// The Hive Metastore protocol. Each call is a transaction of its own.
#pragma once

#include "Server/Network/Listener.h"

namespace hivec {

Listener::Protocol catalogProtocol(Service &Server);

} // namespace hivec
