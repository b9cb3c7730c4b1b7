#include "Metastore/Thrift/Service/Connection.h"

#include "Basic/Error.h"
#include "IO/Mounts.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

#include <thrift/protocol/TBinaryProtocol.h>
#include <thrift/transport/TBufferTransports.h>
#include <thrift/transport/TSocket.h>

#include <thread>

namespace hivec::service {

using namespace apache::thrift;

Connection::Connection(StringRef Urls) {
  for (StringRef Url : llvm::split(Urls, ',')) {
    Location Parts = Location::parse(Url.trim());
    StringRef Authority = Parts.Authority;
    auto [Host, Port] =
        Authority.ends_with(']') ? std::pair(Authority, StringRef()) : Authority.rsplit(':');
    Server &Next = Servers.emplace_back(Host.trim("[]").str());
    if (Parts.Scheme != "thrift" || Host.empty() || Authority.contains('@') ||
        (!Port.empty() && !llvm::to_integer(Port, Next.Port, 10)))
      fail(ErrorMsg::GENERIC_ERROR, "the source is not a URL of the form thrift://host[:port]");
  }
  GlobalOutput.setOutputFunction([](const char *) {});
  require([] {});
}

void Connection::connect() {
  constexpr int Second = 1000;
  auto Socket = std::make_shared<transport::TSocket>(Servers[0].Host, Servers[0].Port);
  Socket->setConnTimeout(30 * Second);
  Socket->setRecvTimeout(600 * Second);
  Socket->open();
  Client.emplace(std::make_shared<protocol::TBinaryProtocol>(
      std::make_shared<transport::TBufferedTransport>(Socket)));
}

Reply Connection::askOnce(function_ref<void()> Call, ArrayRef<Reply> Allowed) {
  auto Allow = [&](Reply Kind, StringRef Message) {
    if (!llvm::is_contained(Allowed, Kind))
      fail(ErrorMsg::METASTORE_COMMUNICATION_FAILED, "the metastore says: {}", Message);
    return Kind;
  };
  try {
    if (!Client)
      connect();
    Call();
    return Reply::Answer;
  } catch (const hms::Missing &Failure) {
    return Allow(Reply::NoSuchObject, Failure.message);
  } catch (const hms::Failure &Failure) {
    return Allow(Reply::Refusal, Failure.message);
  } catch (const TApplicationException &Failure) {
    return Allow(Failure.getType() == TApplicationException::UNKNOWN_METHOD ? Reply::NoSuchMethod
                                                                            : Reply::Refusal,
                 Failure.what());
  }
}

Reply Connection::ask(function_ref<void()> Call, ArrayRef<Reply> Allowed) {
  constexpr size_t Rounds = 4;
  std::chrono::milliseconds Wait(50);
  for (size_t Attempt = 1;; ++Attempt) {
    try {
      return askOnce(Call, Allowed);
    } catch (const TException &Failure) {
      Client.reset();
      auto *Broken = dynamic_cast<const transport::TTransportException *>(&Failure);
      bool HasWaited = Broken && Broken->getType() == transport::TTransportException::TIMED_OUT;
      if (Attempt >= (Broken && !HasWaited ? Rounds : 1) * Servers.size()) {
        Error Cause(ErrorMsg::METASTORE_COMMUNICATION_FAILED, {},
                    fmt::format("cannot read from the metastore at {}:{}: {}", Servers[0].Host,
                                Servers[0].Port, Failure.what()));
        if (Broken && Broken->getType() == transport::TTransportException::END_OF_FILE)
          Cause.note("one that needs Kerberos or TLS hangs up so; read its database instead");
        throw Error(Cause);
      }
    }
    std::ranges::rotate(Servers, Servers.begin() + 1);
    if (Attempt % Servers.size() == 0)
      std::this_thread::sleep_for(std::exchange(Wait, 2 * Wait));
  }
}

} // namespace hivec::service
