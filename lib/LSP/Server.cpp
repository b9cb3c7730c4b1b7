// The life of a connection, and the notifications that keep the documents' texts.
#include "LSP/Server.h"

#include "Basic/Version.h"
#include "IO/Path.h"
#include "LSP/Parameters.h"
#include "LSP/Requests.h"

namespace hivec::lsp {
namespace {

constexpr std::pair<StringRef, Encoding> Encodings[] = {
    {"utf-8", Encoding::Utf8}, {"utf-32", Encoding::Utf32}, {"utf-16", Encoding::Utf16}};

json::Object capabilities(StringRef EncodingName) {
  using llvm::lsp::TextDocumentSyncKind;
  return json::Object{
      {"positionEncoding", EncodingName},
      {"textDocumentSync", json::Object{{"openClose", true},
                                        {"change", int(TextDocumentSyncKind::Incremental)},
                                        {"save", true}}},
      {"completionProvider", json::Object{{"triggerCharacters", json::Array{".", "{", ":"}}}},
      {"signatureHelpProvider", json::Object{{"triggerCharacters", json::Array{"(", ","}}}},
      {"hoverProvider", true},
      {"definitionProvider", true},
      {"referencesProvider", true},
      {"documentHighlightProvider", true},
      {"documentSymbolProvider", true},
      {"workspaceSymbolProvider", true},
      {"renameProvider", json::Object{{"prepareProvider", true}}},
      {"codeActionProvider",
       json::Object{{"codeActionKinds", json::Array{"quickfix", "refactor.rewrite", "source"}}}},
      {"executeCommandProvider", json::Object{{"commands", json::Array{ExplainCommand}}}},
      {"workspace",
       json::Object{{"workspaceFolders",
                     json::Object{{"supported", true}, {"changeNotifications", true}}}}}};
}

class Server {
public:
  Server(int Input, raw_ostream &Output, ServerOptions Options)
      : Client(Input, Output,
               [this] { return Stage == Life::Serving ? Documents.work() : std::nullopt; }),
        Documents(Client, std::move(Options)) {
    Client.onRequest("initialize", std::bind_front(&Server::initialize, this));
    Client.onRequest("shutdown", [this](const json::Value &) {
      requireServing();
      Stage = Life::ShutDown;
      return nullptr;
    });
    onNotification("initialized", &Server::watchFiles);
    onNotification("textDocument/didOpen", &Server::open);
    onNotification("textDocument/didChange", &Server::change);
    onNotification("textDocument/didClose", &Server::close);
    onNotification("textDocument/didSave", &Server::save);
    onNotification("workspace/didChangeWatchedFiles", &Server::changeFiles);
    onNotification("workspace/didChangeWorkspaceFolders", &Server::changeFolders);
    onRequest("textDocument/completion", answerCompletion);
    onRequest("textDocument/signatureHelp", answerSignatureHelp);
    onRequest("textDocument/hover", answerHover);
    onRequest("textDocument/definition", answerDefinition);
    onRequest("textDocument/references", answerReferences);
    onRequest("textDocument/documentHighlight", answerHighlights);
    onRequest("textDocument/documentSymbol", answerDocumentSymbols);
    onRequest("workspace/symbol", answerWorkspaceSymbols);
    onRequest("textDocument/prepareRename", answerPrepareRename);
    onRequest("textDocument/rename", answerRename);
    onRequest("textDocument/codeAction", answerCodeActions);
    onRequest("workspace/executeCommand", answerCommand);
  }

  bool run() {
    Client.run();
    return Stage == Life::ShutDown;
  }

private:
  enum class Life : uint8_t { Starting, Serving, ShutDown };

  void requireServing() const {
    if (Stage == Life::Starting)
      throw Refusal(ErrorCode::ServerNotInitialized, "the first request must be initialize");
    if (Stage == Life::ShutDown)
      throw Refusal(ErrorCode::InvalidRequest, "the server has shut down");
  }

  void onRequest(llvm::StringLiteral Method, json::Value (*Answer)(Editor &, const json::Value &)) {
    Client.onRequest(Method, [this, Answer](const json::Value &Parameters) {
      requireServing();
      Documents.flushEdits();
      json::Value Result = Answer(Documents, Parameters);
      Documents.publish();
      return Result;
    });
  }

  void onNotification(llvm::StringLiteral Method, void (Server::*Hear)(const json::Value &)) {
    Client.onNotification(Method, [this, Hear](const json::Value &Parameters) {
      if (Stage == Life::Serving)
        (this->*Hear)(Parameters);
    });
  }

  json::Value initialize(const json::Value &Parameters) {
    if (Stage != Life::Starting)
      throw Refusal(ErrorCode::InvalidRequest, "the server is initialized already");
    auto Offers = [&](StringRef Path, StringRef Wanted) {
      return llvm::is_contained(listField(Parameters, Path), json::Value(Wanted));
    };
    auto [EncodingName, Units] = *llvm::find_if(Encodings, [&](const auto &Each) {
      return Each.second == Encoding::Utf16 ||
             Offers("capabilities.general.positionEncodings", Each.first);
    });
    Documents.Abilities = {
        .Units = Units,
        .ReadsMarkdown = Offers("capabilities.textDocument.hover.contentFormat", "markdown"),
        .NestsSymbols =
            isTrue(Parameters,
                   "capabilities.textDocument.documentSymbol.hierarchicalDocumentSymbolSupport"),
        .WatchesFiles =
            isTrue(Parameters, "capabilities.workspace.didChangeWatchedFiles.dynamicRegistration"),
        .ShowsPlans = isTrue(Parameters, "initializationOptions.showsPlans")};
    ArrayRef<json::Value> Folders = listField(Parameters, "workspaceFolders");
    for (const json::Value &Folder : Folders)
      addFolder(Folder, "uri");
    if (Folders.empty() && findField(Parameters, "rootUri"))
      addFolder(Parameters, "rootUri");
    else if (Folders.empty() && findField(Parameters, "rootPath"))
      Documents.addFolder(path::absolute(field<std::string>(Parameters, "rootPath")));
    Stage = Life::Serving;
    return json::Object{
        {"capabilities", capabilities(EncodingName)},
        {"serverInfo",
         json::Object{{"name", "hivec"}, {"version", versionText().split(' ').second.trim()}}}};
  }

  void addFolder(const json::Value &Holder, StringRef Field) {
    if (std::string Path = pathOfUri(field<std::string>(Holder, Field)); Path.starts_with("/"))
      Documents.addFolder(Path);
  }

  void watchFiles(const json::Value &) {
    if (!Documents.Abilities.WatchesFiles)
      return;
    json::Object Watchers{{"watchers", json::Array{json::Object{{"globPattern", "**/*"}}}}};
    json::Object Registration{{"id", "files"},
                              {"method", "workspace/didChangeWatchedFiles"},
                              {"registerOptions", std::move(Watchers)}};
    Client.ask("client/registerCapability",
               json::Object{{"registrations", json::Array{std::move(Registration)}}});
  }

  static std::string pathIn(const json::Value &Parameters) {
    return pathOfUri(field<std::string>(Parameters, "textDocument.uri"));
  }

  void open(const json::Value &Parameters) {
    auto Item = [&](StringRef Key) {
      return field<std::string>(Parameters, "textDocument." + Key.str());
    };
    const std::string Path = pathIn(Parameters);
    const bool IsScript = assist::hasScriptExtension(Path) ||
                          llvm::is_contained({"hive", "hiveql", "hql", "sql"}, Item("languageId"));
    Documents.open(Path, {.Uri = Item("uri"),
                          .Text = Item("text"),
                          .Version = field<int64_t>(Parameters, "textDocument.version"),
                          .IsScript = IsScript});
    Documents.flushEdits();
  }

  void change(const json::Value &Parameters) {
    Document &Open = Documents.change(pathIn(Parameters));
    std::string Text = Open.Text;
    for (const json::Value &Change : listField(Parameters, "contentChanges")) {
      size_t Begin = 0, End = Text.size();
      if (findField(Change, "range")) {
        LineTable Lines(Text, Documents.Abilities.Units);
        Begin = Lines.offsetOf(field<Position>(Change, "range.start"));
        End = std::max<size_t>(Begin, Lines.offsetOf(field<Position>(Change, "range.end")));
      }
      Text.replace(Begin, End - Begin, field<std::string>(Change, "text"));
    }
    Open.Text = std::move(Text);
    if (findField(Parameters, "textDocument.version"))
      Open.Version = field<int64_t>(Parameters, "textDocument.version");
    if (!Documents.isBehind())
      Documents.flushEdits();
  }

  void close(const json::Value &Parameters) { Documents.close(pathIn(Parameters)); }
  /// A client that watches no files tells of nothing else, and the home may lie outside its
  /// folders.
  void save(const json::Value &) { Documents.invalidate(); }

  void changeFiles(const json::Value &Parameters) {
    // Git and running jobs write much that no check reads.
    auto Matters = [](const json::Value &Change) {
      std::string Path = pathOfUri(field<std::string>(Change, "uri"));
      return llvm::none_of(std::initializer_list<StringRef>{"/.git/", "/__pycache__/",
                                                            "/node_modules/", "/metastore/.run/",
                                                            "/.hivec/warehouse/"},
                           [&](StringRef Folder) { return StringRef(Path).contains(Folder); });
    };
    if (llvm::any_of(listField(Parameters, "changes"), Matters))
      Documents.invalidate();
  }

  void changeFolders(const json::Value &Parameters) {
    for (const json::Value &Folder : listField(Parameters, "event.added"))
      addFolder(Folder, "uri");
    for (const json::Value &Folder : listField(Parameters, "event.removed"))
      Documents.removeFolder(pathOfUri(field<std::string>(Folder, "uri")));
    Documents.flushEdits();
  }

  Life Stage = Life::Starting;
  Connection Client;
  Editor Documents;
};

} // namespace

bool serve(int Input, raw_ostream &Output, ServerOptions Options) {
  return Server(Input, Output, std::move(Options)).run();
}

} // namespace hivec::lsp
