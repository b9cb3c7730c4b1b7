#include "Server/Workbench/WebServer.h"

#include "Basic/Limits.h"
#include "Server/Network/HttpExchange.h"
#include "Server/Workbench/Assets.h"
#include "Server/Workbench/Calls.h"
#include "Server/Workbench/Export.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/thread.h>

namespace hivec::workbench {
namespace {

using Answerer = json::Object (*)(const Call &);
constexpr std::pair<const char *, Answerer> Answerers[] = {
    {"/open", openSession},    {"/stop", stopScripts},     {"/leave", leaveSession},
    {"/run", runScript},       {"/check", checkScript},    {"/complete", completeWord},
    {"/catalog", listCatalog}, {"/search", searchCatalog}, {"/table", describeTable},
    {"/rows", readRows},       {"/cell", openCell},        {"/lineage", traceLineage},
    {"/impact", traceImpact}};

struct Refusal {
  int Status;
  std::string Reason;
};

/// Does the work on a stack on which it may compile.
std::optional<Refusal> attempt(function_ref<void()> Work) {
  std::optional<Refusal> Refused;
  llvm::thread(std::optional(ThreadStackSize), [&] {
    try {
      Work();
    } catch (const TabSessions::Ended &) {
      Refused = {410, "this tab's session has ended; nothing ran"};
    } catch (const Error &Failure) {
      Refused = {Failure.Code == ErrorMsg::LIMIT_EXCEEDED ? 503 : 400, Failure.Message};
    } catch (const std::exception &Failure) {
      Refused = {500, fmt::format("internal error: {}", Failure.what())};
    }
  }).join();
  return Refused;
}

/// One request and its response. A connection is not kept for a second request, since a browser
/// sends a POST again when a kept connection fails.
class PageExchange : public HttpExchange {
public:
  PageExchange(Service &Server, TabSessions &Tabs, ArrayRef<std::string> HostNames,
               Connection &Client)
      : HttpExchange(Server, Client), Server(Server), Tabs(Tabs), HostNames(HostNames) {
    // The editor writes a style sheet of its own, which the nonce lets in.
    set_default_headers(
        {{"Content-Security-Policy",
          fmt::format("default-src 'self'; style-src 'self' 'nonce-{}'; img-src data:; "
                      "base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
                      Nonce)},
         {"X-Content-Type-Options", "nosniff"},
         {"Cache-Control", "no-store"}});
    for (const Asset &File : assets())
      Get(File.Path, [this, &File](const Request &, Response &Out) { send(File, Out); });
    for (const auto &Each : Answerers)
      Post(Each.first,
           [this, &Each](const Request &In, Response &Out) { answer(Each.second, In, Out); });
    Get("/download", [this](const Request &In, Response &Out) { download(In, Out); });
  }

private:
  using Members = workbench::Request;

  /// The check of the Origin stops requests from other sites' pages.
  bool admit(const Request &In, Response &Out) const override {
    std::string Host = In.get_header_value("Host"), Origin = In.get_header_value("Origin");
    if (isAddressedTo(In, HostNames) &&
        (!In.has_header("Origin") || Origin == "http://" + Host || Origin == "https://" + Host))
      return true;
    refuse(Out, 403, "this Host or Origin is not the server's; see --web-host");
    return false;
  }

  void send(const Asset &File, Response &Out) const {
    constexpr StringRef Mark = "{nonce}";
    std::string Content(File.Content);
    if (StringRef(File.Path) == "/")
      Content.replace(Content.find(Mark), Mark.size(), Nonce);
    Out.set_content(std::move(Content), File.MediaType);
  }

  void respond(Response &Out, function_ref<void()> Work) {
    Client.requestArrived();
    if (std::optional<Refusal> Refused = attempt(Work))
      refuse(Out, Refused->Status, Refused->Reason);
  }

  json::Object call(Answerer Answer, StringRef User, const Members &In,
                    function_ref<void(json::Value)> Notify = nullptr) {
    return Answer({Server, Tabs, User, In, [&] { return Client.isAbandoned(); }, Notify});
  }

  void answer(Answerer Answer, const Request &In, Response &Out) {
    if (!In.get_header_value("Content-Type").starts_with("application/json"))
      return refuse(Out, 415, "the request must be JSON");
    respond(Out, [&] {
      Members Given = Members::parse(In.body);
      if (Given.flag("progress"))
        answerInLines(Answer, userOf(In), std::move(Given), Out);
      else
        Out.set_content(toJsonText(call(Answer, userOf(In), Given)), "application/json");
    });
  }

  /// The lines before the answer also keep a proxy from taking a long script for a dead server.
  void answerInLines(Answerer Answer, std::string User, Members In, Response &Out) {
    Out.set_header("X-Accel-Buffering", "no");
    Out.set_chunked_content_provider("application/x-ndjson", [this, Answer, User = std::move(User),
                                                              In = std::move(In)](
                                                                 size_t, httplib::DataSink &Sink) {
      auto SendLine = [&](const json::Value &Line) {
        std::string Text = toJsonText(Line) + "\n";
        Sink.write(Text.data(), Text.size());
      };
      if (auto Refused = attempt([&] { SendLine(call(Answer, User, In, SendLine)); }))
        SendLine(json::Object{{"failure", jsonText(Refused->Reason)}, {"status", Refused->Status}});
      Sink.done();
      return true;
    });
  }

  void download(const Request &Address, Response &Out) {
    respond(Out, [&] {
      json::Object Query;
      for (const auto &[Name, Value] : Address.params)
        Query[jsonText(Name)] = jsonText(Value);
      const Members In(std::move(Query));
      const SharedResult Result =
          Tabs.use(In.text("session"), userOf(Address), In.textOr("visit", ""))
              ->result(In.number("result"));
      const ExportOptions Options{
          .Format = In.choice<ExportFormat>("format", ExportFormatNames),
          .Range = {.Rows = {In.numberOr("fromRow", 0), In.numberOr("toRow", SIZE_MAX)},
                    .Columns = {In.numberOr("fromColumn", 0), In.numberOr("toColumn", SIZE_MAX)}},
          .HasHeader = In.numberOr("header", 1) != 0};
      Out.set_header("Content-Disposition",
                     fmt::format(R"(attachment; filename="result.{}")", In.text("format")));
      Client.allowSilence(Server.Limits.Idle); // A browser may first ask where to save it.
      // A failure leaves out the last chunk, so the browser does not take the file for whole.
      Out.set_chunked_content_provider(
          mediaTypeOf(Options.Format).str(), [Result, Options](size_t, httplib::DataSink &Sink) {
            auto Send = [&](StringRef Piece) { return Sink.write(Piece.data(), Piece.size()); };
            bool IsWhole = false;
            attempt([&] { IsWhole = exportRows(Result.get(), Options, Send); });
            if (IsWhole)
              Sink.done();
            return IsWhole;
          });
    });
  }

  Service &Server;
  TabSessions &Tabs;
  ArrayRef<std::string> HostNames;
  const std::string Nonce = llvm::toHex(randomBytes(16));
};

} // namespace

Listener::Protocol pageProtocol(Service &Server, std::vector<std::string> HostNames) {
  return [&Server, Tabs = std::make_shared<TabSessions>(Server), Names = std::move(HostNames)](
             Connection &Client) { PageExchange(Server, *Tabs, Names, Client).serveOne(); };
}

} // namespace hivec::workbench
