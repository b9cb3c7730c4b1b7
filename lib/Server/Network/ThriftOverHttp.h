// Serves Thrift's calls over HTTP: each is the body of a POST, and its reply that of the response.
#pragma once

#include "Server/Network/ThriftConnection.h"

namespace hivec {

/// Of hive.server2.thrift.http.path, without a slash at either end.
StringRef thriftHttpPath(const Settings &Conf);

/// Create is called for each request, with the user whose password was checked, if it names one.
/// HostNames are those by which a client without a password may reach the port.
void serveThriftOverHttp(const Service &Server, Connection &Client, ArrayRef<std::string> HostNames,
                         ProcessorFactory Create);

} // namespace hivec
