// Serves the calls of a Thrift connection, with or without SASL PLAIN.
#pragma once

#include "Server/Network/Listener.h"

namespace apache::thrift {
class TProcessor;
namespace protocol {
class TProtocol;
} // namespace protocol
} // namespace apache::thrift

namespace hivec {

/// Makes the processor of one connection. User is set when the transport has checked it.
using ProcessorFactory =
    function_ref<std::shared_ptr<apache::thrift::TProcessor>(std::optional<std::string> User)>;

void serveThrift(const Service &Server, Connection &Client, ProcessorFactory Create);

/// Thrift's binary protocol, with the server's limits on what it reads.
std::shared_ptr<apache::thrift::protocol::TProtocol>
binaryProtocol(const Service &Server, std::shared_ptr<Connection::Transport> Transport);

} // namespace hivec
