// JSON-RPC on LLVM's transport. One thread does everything: between messages it does other work, a
// short step at a time.
#pragma once

#include "Basic/LLVM.h"

#include <llvm/Support/JSON.h>
#include <llvm/Support/LSP/Transport.h>

#include <chrono>
#include <functional>

namespace hivec::lsp {

namespace json = llvm::json;
using llvm::lsp::ErrorCode;

/// What a handler throws to refuse a message.
struct Refusal : std::runtime_error {
  Refusal(ErrorCode Code, const std::string &Message) : runtime_error(Message), Code(Code) {}
  ErrorCode Code;
};

class Connection {
public:
  using RequestHandler = std::function<json::Value(const json::Value &Parameters)>;
  using NotificationHandler = std::function<void(const json::Value &Parameters)>;
  /// Does a step of work. Gives how long to wait for a message before the next; nothing for as long
  /// as it takes.
  using IdleHandler = std::function<std::optional<std::chrono::milliseconds>()>;

  Connection(int Input, raw_ostream &Output, IdleHandler WhenIdle);
  ~Connection();

  // Whatever a handler throws is the request's error, or for a notification is logged.

  void onRequest(llvm::StringLiteral Method, RequestHandler Handler);
  void onNotification(llvm::StringLiteral Method, NotificationHandler Handler);
  /// Until `exit`, or the end of the input.
  void run();

  void notify(StringRef Method, json::Value Parameters);
  /// A request to the client, whose answer does not matter.
  void ask(llvm::StringLiteral Method, json::Value Parameters);
  void show(llvm::lsp::MessageType Type, StringRef Message);
  bool hasInput() const;

private:
  class Reader;
  struct Route;

  /// Answers a message that the transport would drop, or end at. Whether it is a sound one.
  bool admits(StringRef Message);
  void logFailures(function_ref<void()> Step);

  Reader *In;
  llvm::lsp::JSONTransport Transport;
  llvm::lsp::MessageHandler Dispatcher;
  std::vector<std::unique_ptr<Route>> Routes;
  IdleHandler WhenIdle;
  int64_t LastAsked = 0;
};

} // namespace hivec::lsp
