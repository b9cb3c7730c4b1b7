// HTTP on one connection, for the web page and for Thrift over HTTP: requests and responses, with
// or without TLS, and the checks of who sends them.
#pragma once

#include "Server/Network/Listener.h"

#include <httplib.h>

namespace hivec {

/// A subclass adds its routes, and then serves. The library's own accepting is not used: it has a
/// few threads, which clients that send slowly can hold.
class HttpExchange : protected httplib::Server {
public:
  /// Answers one request. The client may be silent for 5 s.
  void serveOne();
  /// Answers requests until the client closes the connection, or is idle for too long.
  void serveAll();

protected:
  using Request = httplib::Request;
  using Response = httplib::Response;

  HttpExchange(const Service &Shared, Connection &Client);

  /// Sees each request before its body is read, and before its password is checked. Fills Out when
  /// it refuses.
  virtual bool admit(const Request &In, Response &Out) const = 0;

  /// Who sent a request that has reached a route. Empty when it names nobody.
  static std::string userOf(const Request &In);
  /// Whether the request was sent to one of these names. That stops DNS rebinding.
  static bool isAddressedTo(const Request &In, ArrayRef<std::string> HostNames);
  static void refuse(Response &Out, int Status, const std::string &Why);

  const Service &Shared;
  Connection &Client;

private:
  bool checkPassword(const Request &In, Response &Out) const;
};

} // namespace hivec
