#include "Server/Network/ThriftConnection.h"

#include <llvm/Support/Endian.h>

#include <thrift/TProcessor.h>
#include <thrift/protocol/TBinaryProtocol.h>
#include <thrift/transport/TBufferTransports.h>

namespace hivec {
namespace {

using namespace apache::thrift::transport;

/// A message of the SASL handshake: a status byte, a length, and that many bytes.
enum SaslStatus : uint8_t { Start = 1, Ok = 2, Bad = 3, Complete = 5 };

std::string readSasl(TTransport &In) {
  constexpr uint32_t LongestHandshake = 4096;
  uint8_t Header[5];
  In.readAll(Header, sizeof Header);
  uint32_t Length = llvm::support::endian::read32be(Header + 1);
  if (Length > LongestHandshake)
    throw TTransportException("the SASL message is too long");
  std::string Payload(Length, 0);
  In.readAll(reinterpret_cast<uint8_t *>(Payload.data()), Length);
  return Payload;
}

void writeSasl(TTransport &Out, SaslStatus Status, StringRef Payload) {
  uint8_t Header[5] = {Status};
  llvm::support::endian::write32be(Header + 1, Payload.size());
  Out.write(Header, sizeof Header);
  Out.write(Payload.bytes_begin(), Payload.size());
  Out.flush();
}

/// Gives the user, or throws after telling the client why not.
std::string logIn(TTransport &Peer, const Service &Server) {
  auto Refuse = [&](StringRef Why) {
    writeSasl(Peer, Bad, Why);
    throw TTransportException(Why.str());
  };
  if (readSasl(Peer) != "PLAIN")
    Refuse("the only SASL mechanism is PLAIN");
  std::string Response = readSasl(Peer); // authorization id, NUL, user, NUL, password
  auto [User, Password] = StringRef(Response).split('\0').second.split('\0');
  if (!Server.admits(User, Password))
    Refuse("wrong user name or password");
  writeSasl(Peer, Complete, "");
  return User.str();
}

/// Tells a connection when a call's arguments have all been read.
class ArrivalWatcher : public apache::thrift::TProcessorEventHandler {
public:
  explicit ArrivalWatcher(Connection &Client) : Client(Client) {}
  void postRead(void *, const char *, uint32_t) override { Client.requestArrived(); }

private:
  Connection &Client;
};

} // namespace

std::shared_ptr<apache::thrift::protocol::TProtocol>
binaryProtocol(const Service &Server, std::shared_ptr<Connection::Transport> Transport) {
  constexpr int LongestList = 100'000;
  return std::make_shared<apache::thrift::protocol::TBinaryProtocol>(
      std::move(Transport), Server.Limits.MessageBytes, LongestList, /*strict_read=*/true,
      /*strict_write=*/true);
}

void serveThrift(const Service &Server, Connection &Client, ProcessorFactory Create) {
  int Bytes = Server.Limits.MessageBytes;
  auto Limits = std::make_shared<apache::thrift::TConfiguration>(Bytes, Bytes);
  auto Buffered = std::make_shared<TBufferedTransport>(Client.transport(), 1 << 16, Limits);
  uint32_t One = 1;
  if (!Buffered->peek())
    return;
  std::optional<std::string> User;
  std::shared_ptr<TTransport> Transport = Buffered;
  if (*Buffered->borrow(nullptr, &One) == Start) {
    User = logIn(*Buffered, Server);
    Transport = std::make_shared<TFramedTransport>(Buffered, Limits); // SASL's frames are Thrift's.
  }
  auto Protocol = binaryProtocol(Server, Transport);
  std::shared_ptr<apache::thrift::TProcessor> Processor = Create(std::move(User));
  Processor->setEventHandler(std::make_shared<ArrivalWatcher>(Client));
  while (!Server.Stopping && Transport->peek()) {
    Client.requestBegan();
    if (!Processor->process(Protocol, Protocol, nullptr))
      return;
    // The watcher hears nothing of a method that the server lacks.
    Client.requestArrived();
  }
}

} // namespace hivec
