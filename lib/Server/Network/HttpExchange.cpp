#include "Server/Network/HttpExchange.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/Base64.h>

#include <thrift/transport/TBufferTransports.h>

namespace hivec {
namespace {

/// A connection as the HTTP library wants it. Calls block until the socket's time-out.
class ConnectionStream : public httplib::Stream {
public:
  explicit ConnectionStream(Connection &Client) : Client(Client), In(Client.transport(), 1 << 14) {}

  /// Waits for the next request. False when the client has closed.
  bool hasMore() { return In.peek(); }

  ssize_t read(char *Into, size_t Most) override {
    return guard([&] { return In.read(reinterpret_cast<uint8_t *>(Into), pieceOf(Most)); });
  }
  ssize_t write(const char *Data, size_t Size) override {
    return guard([&] {
      Client.transport()->write(reinterpret_cast<const uint8_t *>(Data), pieceOf(Size));
      return pieceOf(Size);
    });
  }
  bool is_readable() const override { return !Failed; }
  bool wait_readable() const override { return !Failed; }
  bool wait_writable() const override { return !Failed; }
  void get_remote_ip_and_port(std::string &, int &) const override {}
  void get_local_ip_and_port(std::string &, int &) const override {}
  socket_t socket() const override { return Client.descriptor(); }
  time_t duration() const override { return 0; }

private:
  static uint32_t pieceOf(size_t Size) { return std::min<size_t>(Size, 1 << 20); }

  ssize_t guard(function_ref<uint32_t()> Transfer) {
    try {
      return Failed ? ssize_t(-1) : ssize_t(Transfer());
    } catch (const apache::thrift::transport::TTransportException &) {
      Failed = true;
      return -1;
    }
  }

  Connection &Client;
  apache::thrift::transport::TBufferedTransport In;
  bool Failed = false;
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

} // namespace

HttpExchange::HttpExchange(const Service &Shared, Connection &Client)
    : Shared(Shared), Client(Client) {
  // With no socket, the library streams nothing: it takes itself for stopped.
  svr_sock_ = Client.descriptor();
  set_payload_max_length(Shared.Limits.MessageBytes);
  set_pre_routing_handler([this](const Request &In, Response &Out) {
    return admit(In, Out) && checkPassword(In, Out) ? HandlerResponse::Unhandled
                                                    : HandlerResponse::Handled;
  });
}

void HttpExchange::serveOne() {
  Client.allowSilence(std::chrono::seconds(5));
  ConnectionStream Stream(Client);
  bool Closed = false;
  process_request(Stream, "", 0, "", 0, /*close_connection=*/true, Closed, nullptr);
}

void HttpExchange::serveAll() {
  // Clients take the time in the Keep-Alive header for how long they may keep the connection.
  set_keep_alive_timeout(Shared.Limits.Idle.count());
  ConnectionStream Stream(Client);
  for (bool Closed = false; !Closed && !Shared.Stopping && Stream.hasMore();) {
    if (!process_request(Stream, "", 0, "", 0, /*close_connection=*/false, Closed, nullptr))
      return;
    // No session ends with this connection, so on a full port it may give way from now on.
    Client.requestBegan();
  }
}

bool HttpExchange::checkPassword(const Request &In, Response &Out) const {
  if (auto [User, Password] = credentialsOf(In); Shared.admits(User, Password))
    return true;
  Out.set_header("WWW-Authenticate", R"(Basic realm="hivec", charset="UTF-8")");
  refuse(Out, 401, "wrong user name or password");
  return false;
}

std::string HttpExchange::userOf(const Request &In) { return credentialsOf(In).first; }

bool HttpExchange::isAddressedTo(const Request &In, ArrayRef<std::string> HostNames) {
  std::string Host = In.get_header_value("Host");
  StringRef Name = Host.ends_with(']') ? StringRef(Host) : StringRef(Host).rsplit(':').first;
  return llvm::is_contained(HostNames, Name.lower());
}

void HttpExchange::refuse(Response &Out, int Status, const std::string &Why) {
  Out.status = Status;
  Out.set_content(Why + "\n", "text/plain; charset=utf-8");
}

} // namespace hivec
