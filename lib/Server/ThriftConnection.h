// Serves the calls of a Thrift connection, with or without SASL PLAIN.
#pragma once

#include "Server/Listener.h"

namespace apache::thrift {
class TProcessor;
} // namespace apache::thrift

namespace hivec {

/// Makes the processor of one connection. User is set when SASL has checked it.
using ProcessorFactory =
    function_ref<std::shared_ptr<apache::thrift::TProcessor>(std::optional<std::string> User)>;

void serveThrift(const Service &Server, Connection &Client, ProcessorFactory Create);

} // namespace hivec
