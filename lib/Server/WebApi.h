// Answers the web page's calls, which docs/server.md lists. Requests and answers are JSON objects.
#pragma once

#include "Server/TabSessions.h"

namespace hivec {

struct WebCall {
  StringRef User, Body;
  function_ref<bool()> IsAbandoned;
};

/// A call that names a session that has ended throws TabSessions::Ended, and runs nothing.
class WebApi {
public:
  explicit WebApi(Service &Server) : Server(Server), Tabs(Server) {}

  std::string open(const WebCall &Call);
  std::string run(const WebCall &Call);
  std::string stop(const WebCall &Call);
  std::string leave(const WebCall &Call);

private:
  Service &Server;
  TabSessions Tabs;
};

} // namespace hivec
