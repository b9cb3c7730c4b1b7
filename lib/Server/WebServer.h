// The web page, and the one call behind it: POST /run, which runs a script in a new session.
#pragma once

#include "Server/Service.h"

#include <thread>

namespace httplib {
class Server;
} // namespace httplib

namespace hivec {

class WebServer {
public:
  /// Port 0 takes a free one. HostNames are those that a browser may use to reach the page.
  WebServer(Service &Server, const std::string &Host, int Port, std::vector<std::string> HostNames);
  ~WebServer();

  int port() const { return BoundPort; }

private:
  std::unique_ptr<httplib::Server> Http;
  int BoundPort;
  std::thread Listener;
};

} // namespace hivec
