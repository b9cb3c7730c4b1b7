// The HiveServer2 protocol. Sessions and operations belong to their connection, and end with it.
#pragma once

#include "Server/ThriftListener.h"

namespace hivec {

ThriftListener::ProcessorFactory queryProtocol(Service &Server);

} // namespace hivec
