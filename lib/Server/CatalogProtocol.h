// The Hive Metastore protocol. Each call is a transaction of its own.
#pragma once

#include "Server/ThriftListener.h"

namespace hivec {

ThriftListener::ProcessorFactory catalogProtocol(Service &Server);

} // namespace hivec
