#include "Server/WebServer.h"

#include "Server/WebApi.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/Base64.h>

#include <httplib.h>

namespace hivec {
namespace {

struct Asset {
  const char *Path, *MediaType, *Content;
};

constexpr Asset Assets[] = {
#include "WebAssets.inc"
};

/// Whom HTTP's basic scheme names, with the password.
std::pair<std::string, std::string> credentialsOf(const httplib::Request &Request) {
  std::string Header = Request.get_header_value("Authorization");
  StringRef Encoded = Header;
  std::vector<char> Decoded;
  if (!Encoded.consume_front_insensitive("Basic ") ||
      llvm::errorToBool(llvm::decodeBase64(Encoded, Decoded)))
    return {};
  auto [User, Password] = StringRef(Decoded.data(), Decoded.size()).split(':');
  return {User.str(), Password.str()};
}

/// The Host check stops DNS rebinding, and the Origin check stops requests from other sites' pages.
bool comesFromOurPage(const httplib::Request &Request, ArrayRef<std::string> HostNames) {
  std::string Host = Request.get_header_value("Host"), Origin = Request.get_header_value("Origin");
  StringRef Name = Host.ends_with(']') ? StringRef(Host) : StringRef(Host).rsplit(':').first;
  return llvm::is_contained(HostNames, Name.lower()) &&
         (!Request.has_header("Origin") || Origin == "http://" + Host ||
          Origin == "https://" + Host);
}

void refuse(httplib::Response &Response, int Status, const std::string &Why) {
  Response.status = Status;
  Response.set_content(Why + "\n", "text/plain; charset=utf-8");
}

using Answer = std::string (WebApi::*)(const WebCall &);
constexpr std::pair<const char *, Answer> Calls[] = {{"/open", &WebApi::open},
                                                     {"/run", &WebApi::run},
                                                     {"/stop", &WebApi::stop},
                                                     {"/leave", &WebApi::leave}};

/// One request and its response. The library's own accepting is not used: it has a few threads,
/// which clients that send slowly can hold. A connection is not kept for a second request, since a
/// browser sends a POST again when a kept connection fails.
class Exchange : httplib::Server {
public:
  Exchange(const Service &Shared, WebApi &Api, ArrayRef<std::string> HostNames, Connection &Client)
      : Shared(Shared), Api(Api), HostNames(HostNames), Client(Client) {}

  void serve() {
    constexpr time_t SilentSeconds = 5;
    addRoutes();
    httplib::detail::SocketStream Stream(Client.descriptor(), SilentSeconds, 0, SilentSeconds, 0);
    bool Closed = false;
    process_request(Stream, "", 0, "", 0, /*close_connection=*/true, Closed, nullptr);
  }

private:
  using Request = httplib::Request;
  using Response = httplib::Response;

  void addRoutes() {
    set_payload_max_length(Shared.Limits.MessageBytes);
    set_default_headers(
        {{"Content-Security-Policy", "default-src 'self'; img-src data:; frame-ancestors 'none'"},
         {"X-Content-Type-Options", "nosniff"},
         {"Cache-Control", "no-store"}});
    set_pre_routing_handler([this](const Request &In, Response &Out) {
      return admit(In, Out) ? HandlerResponse::Unhandled : HandlerResponse::Handled;
    });
    for (const Asset &File : Assets)
      Get(File.Path, [&File](const Request &, Response &Out) {
        Out.set_content(File.Content, std::string(File.MediaType) + "; charset=utf-8");
      });
    for (const auto &Call : Calls)
      Post(Call.first,
           [this, &Call](const Request &In, Response &Out) { answer(Call.second, In, Out); });
  }

  bool admit(const Request &In, Response &Out) const {
    if (!comesFromOurPage(In, HostNames)) {
      refuse(Out, 403, "this Host or Origin is not the server's; see --web-host");
      return false;
    }
    if (auto [User, Password] = credentialsOf(In); !Shared.admits(User, Password)) {
      Out.set_header("WWW-Authenticate", R"(Basic realm="hivec", charset="UTF-8")");
      refuse(Out, 401, "wrong user name or password");
      return false;
    }
    return true;
  }

  void answer(Answer Call, const Request &In, Response &Out) {
    Client.requestArrived();
    if (!In.get_header_value("Content-Type").starts_with("application/json"))
      return refuse(Out, 415, "the request must be JSON");
    try {
      Out.set_content(
          (Api.*Call)({credentialsOf(In).first, In.body, [&] { return Client.isAbandoned(); }}),
          "application/json");
    } catch (const TabSessions::Ended &) {
      refuse(Out, 410,
             "this tab's session has ended, with its settings and temporary tables; nothing ran");
    } catch (const Error &Failure) {
      refuse(Out, Failure.Code == ErrorMsg::LIMIT_EXCEEDED ? 503 : 400, Failure.Message);
    }
  }

  const Service &Shared;
  WebApi &Api;
  ArrayRef<std::string> HostNames;
  Connection &Client;
};

} // namespace

Listener::Protocol webProtocol(Service &Server, std::vector<std::string> HostNames) {
  return [&Server, Api = std::make_shared<WebApi>(Server), Names = std::move(HostNames)](
             Connection &Client) { Exchange(Server, *Api, Names, Client).serve(); };
}

} // namespace hivec
