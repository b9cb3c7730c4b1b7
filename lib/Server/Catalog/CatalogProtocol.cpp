#include "Server/Catalog/CatalogProtocol.h"

#include "Basic/Limits.h"
#include "Server/Catalog/Call.h"
#include "Server/Network/ThriftConnection.h"

#include <llvm/Support/thread.h>

#include <future>

namespace hivec {
namespace {

using apache::thrift::TApplicationException;
using apache::thrift::protocol::TProtocol;

const calls::CallTable &allCalls() {
  static const calls::CallTable All = [] {
    using namespace calls;
    CallTable Calls;
    for (auto *Add : {addServiceCalls, addDatabaseCalls, addTableListingCalls, addTableCalls,
                      addPartitionListingCalls, addPartitionCalls, addConstraintCalls,
                      addStatisticsCalls, addFunctionCalls, addLockCalls})
      Add(Calls);
    return Calls;
  }();
  return All;
}

/// Reads the calls of one connection, and replies to them.
class CatalogProcessor final : public apache::thrift::TDispatchProcessor {
public:
  CatalogProcessor(const SessionOptions &Options, calls::ClientLocks &Locks, Connection &Client)
      : Client(Client), Access(Options, Locks, [&Client] { return Client.isAbandoned(); }) {}

private:
  bool dispatchCall(TProtocol *Input, TProtocol *Output, const std::string &Name, int32_t Number,
                    void *) override {
    std::unique_ptr<calls::Call> Asked = allCalls().begin(Name);
    Asked ? Asked->read(*Input) : void(Input->skip(apache::thrift::protocol::T_STRUCT));
    Input->readMessageEnd();
    Input->getTransport()->readEnd();
    Client.requestArrived();
    if (Name == "shutdown") // A client's way to say goodbye, which has no reply.
      return true;

    std::optional<TApplicationException> Undeclared;
    if (!Asked) // By the type, or by the first words, a client knows to try an older call.
      Undeclared.emplace(TApplicationException::UNKNOWN_METHOD,
                         fmt::format("Invalid method name: '{}': [Error {}] this call of the "
                                     "metastore protocol is not implemented",
                                     Name, int(ErrorMsg::NOT_IMPLEMENTED)));
    else if (std::optional<calls::Refusal> Refused = Access.transact([&] { Asked->run(Access); });
             Refused && !Asked->replyWith(*Refused))
      Undeclared.emplace(TApplicationException::INTERNAL_ERROR, Refused->what());

    using enum apache::thrift::protocol::TMessageType;
    Output->writeMessageBegin(Name, Undeclared ? T_EXCEPTION : T_REPLY, Number);
    Undeclared ? void(Undeclared->write(Output)) : Asked->write(*Output);
    Output->writeMessageEnd();
    Output->getTransport()->writeEnd();
    Output->getTransport()->flush();
    return true;
  }

  Connection &Client;
  calls::CatalogAccess Access;
};

} // namespace

Listener::Protocol catalogProtocol(Service &Server) {
  constexpr std::chrono::seconds HivesLockTimeout{300};
  auto Locks = std::make_shared<calls::ClientLocks>(Server.Defaults,
                                                    std::min(HivesLockTimeout, Server.Limits.Idle));
  return [&Server, Locks](Connection &Client) {
    std::packaged_task<void()> Serve([&] {
      serveThrift(Server, Client, [&](const std::optional<std::string> &) {
        return std::make_shared<CatalogProcessor>(Server.Defaults, *Locks, Client);
      });
    });
    // A call may compile an expression, which needs a statement's stack.
    llvm::thread(std::optional(ThreadStackSize), [&] { Serve(); }).join();
    Serve.get_future().get();
  };
}

} // namespace hivec
