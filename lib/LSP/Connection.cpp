#include "LSP/Connection.h"

#include "Basic/Error.h"
#include "Basic/Json.h"
#include "Basic/Lexical.h"

#include <llvm/Support/Errno.h>

#include <poll.h>
#include <unistd.h>

namespace hivec::lsp {
namespace {

/// Lets the dispatcher pass JSON on as it is.
struct Untyped {
  json::Value Value = nullptr;
};

bool fromJSON(const json::Value &Value, Untyped &Result, json::Path) {
  Result.Value = Value;
  return true;
}

/// The exception that is being handled.
Refusal currentRefusal() {
  try {
    throw;
  } catch (const Refusal &Own) {
    return Own;
  } catch (const Error &Failure) {
    return {ErrorCode::RequestFailed, Failure.Message};
  } catch (const std::exception &Failure) {
    return {ErrorCode::InternalError, fmt::format("internal error: {}", Failure.what())};
  }
}

llvm::Error asError(const Refusal &Refused) {
  return llvm::make_error<llvm::lsp::LSPError>(jsonText(Refused.what()), Refused.Code);
}

/// The parser of JSON recurses.
bool isTooDeep(StringRef Text) {
  constexpr int MostLevels = 200;
  for (int Depth = 0; !Text.empty();) {
    Depth += (Text[0] == '[' || Text[0] == '{') - (Text[0] == ']' || Text[0] == '}');
    if (Depth > MostLevels)
      return true;
    Text = Text.substr(Text[0] == '"' ? quotationLength(Text) : 1);
  }
  return false;
}

} // namespace

/// LLVM's own reader blocks, and after one wrong Content-Length never finds a header again.
class Connection::Reader : public llvm::lsp::JSONTransportInput {
public:
  Reader(int Descriptor, Connection &Owner) : Descriptor(Descriptor), Owner(Owner) {}

  bool hasError() const override { return false; }
  bool isEndOfInput() const override { return IsAtEnd; }
  llvm::LogicalResult readDelimitedMessage(std::string &Message) override {
    return readStandardMessage(Message);
  }

  llvm::LogicalResult readStandardMessage(std::string &Message) override {
    while (!takeMessage(Message)) {
      std::optional<std::chrono::milliseconds> Pause(0);
      while (!waitForBytes(Pause))
        Owner.logFailures([&] {
          Pause.reset();
          Pause = Owner.WhenIdle();
        });
      char Block[1 << 16];
      ssize_t Count = llvm::sys::RetryAfterSignal(-1, ::read, Descriptor, &Block[0], sizeof Block);
      if ((IsAtEnd = Count <= 0))
        return llvm::failure();
      Buffer.append(Block, size_t(Count));
    }
    return llvm::success(Owner.admits(Message));
  }

  bool hasInput() const { return !Buffer.empty() || waitForBytes(std::chrono::milliseconds(0)); }

private:
  bool waitForBytes(std::optional<std::chrono::milliseconds> Pause) const {
    pollfd Wanted{Descriptor, POLLIN, 0};
    return llvm::sys::RetryAfterSignal(-1, ::poll, &Wanted, 1, Pause ? int(Pause->count()) : -1) !=
           0;
  }

  /// Passes over whatever comes before a header that gives a length.
  bool takeMessage(std::string &Message) {
    constexpr StringRef Field = "Content-Length:";
    constexpr size_t Longest = size_t(1) << 30;
    for (size_t At; (At = StringRef(Buffer).find_insensitive(Field)) != StringRef::npos;) {
      Buffer.erase(0, At);
      size_t Body = std::min(Buffer.find("\n\r\n"), Buffer.find("\n\n")), Length = 0;
      if (Body == std::string::npos)
        return false;
      Body = Buffer.find('\n', Body + 1) + 1;
      StringRef Digits = StringRef(Buffer).drop_front(Field.size()).split('\n').first.trim();
      if (Digits.getAsInteger(10, Length) || Length > Longest) {
        Buffer.erase(0, Field.size());
        continue;
      }
      if (Buffer.size() < Body + Length)
        return false;
      Message = Buffer.substr(Body, Length);
      Buffer.erase(0, Body + Length);
      return true;
    }
    Buffer.erase(0, Buffer.size() - std::min(Buffer.size(), Field.size()));
    return false;
  }

  int Descriptor;
  Connection &Owner;
  std::string Buffer;
  bool IsAtEnd = false;
};

struct Connection::Route {
  void answer(const Untyped &Parameters, llvm::lsp::Callback<json::Value> Reply) {
    json::Value Result = nullptr;
    try {
      Result = OnRequest(Parameters.Value);
    } catch (...) {
      return Reply(asError(currentRefusal()));
    }
    Reply(std::move(Result));
  }

  void hear(const Untyped &Parameters) {
    Owner.logFailures([&] { OnNotification(Parameters.Value); });
  }

  Connection &Owner;
  RequestHandler OnRequest;
  NotificationHandler OnNotification;
};

Connection::Connection(int Input, raw_ostream &Output, IdleHandler WhenIdle)
    : In(new Reader(Input, *this)), Transport(std::unique_ptr<Reader>(In), Output),
      Dispatcher(Transport), WhenIdle(std::move(WhenIdle)) {}

Connection::~Connection() = default;

void Connection::onRequest(llvm::StringLiteral Method, RequestHandler Handler) {
  Routes.push_back(std::make_unique<Route>(*this, std::move(Handler)));
  Dispatcher.method(Method, Routes.back().get(), &Route::answer);
}

void Connection::onNotification(llvm::StringLiteral Method, NotificationHandler Handler) {
  Routes.push_back(std::make_unique<Route>(*this, nullptr, std::move(Handler)));
  Dispatcher.notification(Method, Routes.back().get(), &Route::hear);
}

void Connection::run() { llvm::consumeError(Transport.run(Dispatcher)); }

bool Connection::admits(StringRef Message) {
  auto Refuse = [&](json::Value Id, ErrorCode Code, const std::string &Reason) {
    Transport.reply(std::move(Id), asError({Code, Reason}));
    return false;
  };
  if (isTooDeep(Message))
    return Refuse(nullptr, ErrorCode::ParseError, "the message is nested too deeply");
  llvm::Expected<json::Value> Parsed = json::parse(Message);
  if (!Parsed)
    return Refuse(nullptr, ErrorCode::ParseError, llvm::toString(Parsed.takeError()));
  const json::Object *Fields = Parsed->getAsObject();
  const json::Value *Id = Fields ? Fields->get("id") : nullptr;
  if (Fields && Fields->getString("jsonrpc") == "2.0" &&
      (Fields->getString("method") || (Id && (Fields->get("result") || Fields->get("error")))))
    return true;
  return Refuse(Id ? *Id : nullptr, ErrorCode::InvalidRequest,
                "the message is no request, notification or response of JSON-RPC 2.0");
}

void Connection::logFailures(function_ref<void()> Step) {
  try {
    Step();
  } catch (...) {
    notify("window/logMessage", json::Object{{"type", int(llvm::lsp::MessageType::Error)},
                                             {"message", jsonText(currentRefusal().what())}});
  }
}

void Connection::notify(StringRef Method, json::Value Parameters) {
  Transport.notify(Method, std::move(Parameters));
}

void Connection::ask(llvm::StringLiteral Method, json::Value Parameters) {
  auto Ignore = [](json::Value, llvm::Expected<Untyped> Answer) {
    llvm::consumeError(Answer.takeError());
  };
  Dispatcher.outgoingRequest<json::Value, Untyped>(Method, Ignore)(Parameters, ++LastAsked);
}

void Connection::show(llvm::lsp::MessageType Type, StringRef Message) {
  notify("window/showMessage", json::Object{{"type", int(Type)}, {"message", jsonText(Message)}});
}

bool Connection::hasInput() const { return In->hasInput(); }

} // namespace hivec::lsp
