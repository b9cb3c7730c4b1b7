#include "Server/WebServer.h"

#include "Server/HttpExchange.h"
#include "Server/WebApi.h"

namespace hivec {
namespace {

struct Asset {
  const char *Path, *MediaType, *Content;
};

constexpr Asset Assets[] = {
#include "WebAssets.inc"
};

using Answer = std::string (WebApi::*)(const WebCall &);
constexpr std::pair<const char *, Answer> Calls[] = {{"/open", &WebApi::open},
                                                     {"/run", &WebApi::run},
                                                     {"/stop", &WebApi::stop},
                                                     {"/leave", &WebApi::leave}};

/// One request and its response. A connection is not kept for a second request, since a browser
/// sends a POST again when a kept connection fails.
class PageExchange : public HttpExchange {
public:
  PageExchange(const Service &Shared, WebApi &Api, ArrayRef<std::string> HostNames,
               Connection &Client)
      : HttpExchange(Shared, Client), Api(Api), HostNames(HostNames) {
    set_default_headers(
        {{"Content-Security-Policy", "default-src 'self'; img-src data:; frame-ancestors 'none'"},
         {"X-Content-Type-Options", "nosniff"},
         {"Cache-Control", "no-store"}});
    for (const Asset &File : Assets)
      Get(File.Path, [&File](const Request &, Response &Out) {
        Out.set_content(File.Content, std::string(File.MediaType) + "; charset=utf-8");
      });
    for (const auto &Call : Calls)
      Post(Call.first,
           [this, &Call](const Request &In, Response &Out) { answer(Call.second, In, Out); });
  }

private:
  /// The check of the Origin stops requests from other sites' pages.
  bool admit(const Request &In, Response &Out) const override {
    std::string Host = In.get_header_value("Host"), Origin = In.get_header_value("Origin");
    if (isAddressedTo(In, HostNames) &&
        (!In.has_header("Origin") || Origin == "http://" + Host || Origin == "https://" + Host))
      return true;
    refuse(Out, 403, "this Host or Origin is not the server's; see --web-host");
    return false;
  }

  void answer(Answer Call, const Request &In, Response &Out) {
    Client.requestArrived();
    if (!In.get_header_value("Content-Type").starts_with("application/json"))
      return refuse(Out, 415, "the request must be JSON");
    try {
      Out.set_content((Api.*Call)({userOf(In), In.body, [&] { return Client.isAbandoned(); }}),
                      "application/json");
    } catch (const TabSessions::Ended &) {
      refuse(Out, 410,
             "this tab's session has ended, with its settings and temporary tables; nothing ran");
    } catch (const Error &Failure) {
      refuse(Out, Failure.Code == ErrorMsg::LIMIT_EXCEEDED ? 503 : 400, Failure.Message);
    }
  }

  WebApi &Api;
  ArrayRef<std::string> HostNames;
};

} // namespace

Listener::Protocol webProtocol(Service &Server, std::vector<std::string> HostNames) {
  return [&Server, Api = std::make_shared<WebApi>(Server), Names = std::move(HostNames)](
             Connection &Client) { PageExchange(Server, *Api, Names, Client).serveOne(); };
}

} // namespace hivec
