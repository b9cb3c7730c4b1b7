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

} // namespace

WebServer::WebServer(Service &Server, const std::string &Host, int Port,
                     std::vector<std::string> HostNames)
    : Http(std::make_unique<httplib::Server>()) {
  using httplib::Request, httplib::Response;
  using Handled = httplib::Server::HandlerResponse;
  Http->set_payload_max_length(Server.Limits.MessageBytes);
  // The library's default would also let a second server share the port.
  Http->set_socket_options([](socket_t Socket) {
    int On = 1;
    setsockopt(Socket, SOL_SOCKET, SO_REUSEADDR, &On, sizeof On);
  });
  Http->set_default_headers(
      {{"Content-Security-Policy", "default-src 'self'; img-src data:; frame-ancestors 'none'"},
       {"X-Content-Type-Options", "nosniff"},
       {"Cache-Control", "no-store"}});
  Http->set_pre_routing_handler(
      [&Server, Names = std::move(HostNames)](const Request &In, Response &Out) {
        if (!comesFromOurPage(In, Names)) {
          refuse(Out, 403, "this Host or Origin is not the server's; see --web-host");
          return Handled::Handled;
        }
        if (auto [User, Password] = credentialsOf(In); !Server.admits(User, Password)) {
          Out.set_header("WWW-Authenticate", R"(Basic realm="hivec", charset="UTF-8")");
          refuse(Out, 401, "wrong user name or password");
          return Handled::Handled;
        }
        return Handled::Unhandled;
      });
  for (const Asset &A : Assets)
    Http->Get(A.Path, [&A](const Request &, Response &Out) {
      Out.set_content(A.Content, std::string(A.MediaType) + "; charset=utf-8");
    });
  Http->Post("/run", [&Server](const Request &In, Response &Out) {
    if (!In.get_header_value("Content-Type").starts_with("application/json"))
      return refuse(Out, 415, "the request must be JSON");
    try {
      Out.set_content(runWebRequest(Server, credentialsOf(In).first, In.body), "application/json");
    } catch (const Error &E) {
      refuse(Out, E.Code == ErrorMsg::LIMIT_EXCEEDED ? 503 : 400, E.Message);
    }
  });

  BoundPort = Port ? (Http->bind_to_port(Host, Port) ? Port : -1) : Http->bind_to_any_port(Host);
  if (BoundPort < 0)
    fail(ErrorMsg::COMMAND_FAILED, "cannot listen on {}:{}", Host, Port);
  Listener = std::thread([this] { Http->listen_after_bind(); });
  Http->wait_until_ready();
}

WebServer::~WebServer() {
  Http->stop();
  Listener.join();
}

} // namespace hivec
