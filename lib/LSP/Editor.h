// What the server knows of its client: what it can do, its open documents, and the repositories
// that those belong to.
#pragma once

#include "LSP/Connection.h"
#include "LSP/Positions.h"
#include "LSP/Server.h"

namespace hivec::lsp {

struct ClientAbilities {
  Encoding Units = Encoding::Utf16;
  bool ReadsMarkdown = false, NestsSymbols = false, WatchesFiles = false;
  bool ShowsPlans = false; ///< It shows the result of the command hivec.explain.
};

struct Document {
  std::string Uri, Text;
  int64_t Version = 0;
  bool IsScript = false;
  std::string Root;       ///< Of its repository.
  bool IsPending = false; ///< That has yet to see Text.
};

/// A cursor in a document, with the repository that it is in.
struct Target {
  assist::Workspace &Files;
  assist::Cursor At;
};

class Editor {
public:
  Editor(Connection &Client, ServerOptions Options) : Client(Client), Options(std::move(Options)) {}

  Connection &Client;
  ClientAbilities Abilities;

  void addFolder(const std::string &Path);
  void removeFolder(const std::string &Path);

  void open(const std::string &Path, Document Opened);
  /// Refuses one that is not open. The caller changes its text.
  Document &change(const std::string &Path);
  void close(const std::string &Path);
  /// Anything may have changed on disk.
  void invalidate();

  /// Gives the repositories the documents' texts, and publishes what is found at once.
  void flushEdits();
  /// Whether the last edits took so long that those which wait should be taken together.
  bool isBehind() const;
  /// For Connection::IdleHandler.
  std::optional<std::chrono::milliseconds> work();
  void publish();

  /// The document and the position at those paths of Parameters. Nothing for a file that no
  /// repository has.
  std::optional<Target> target(const json::Value &Parameters, StringRef PositionField = "position");
  /// Those that could be read.
  std::vector<assist::Workspace *> workspaces();
  bool owns(const assist::Workspace &Files, const std::string &Path);

  const Document *findDocument(const std::string &Path) const;
  std::string uriOf(const std::string &Path) const;
  LineTable linesOf(const assist::Workspace &Files, const Script &File) const;

private:
  using Clock = std::chrono::steady_clock;

  struct Published {
    json::Array Diagnostics;
    std::string Uri, Root;
  };

  std::string rootOf(const std::string &Path);
  assist::Workspace &workspaceAt(const std::string &Root);
  /// Shows what is wrong with the configuration.
  void settle(assist::Workspace &Files);
  /// After hivec.yaml files or folders came or went.
  void reassignDocuments();
  void publishFile(assist::Workspace &Files, const std::string &Name, bool EvenIfSame);
  void send(const std::string &Path, json::Array Diagnostics, bool EvenIfSame);

  ServerOptions Options;
  std::vector<std::string> Folders;
  std::map<std::string, Document> Documents;             ///< By path.
  std::map<std::string, assist::Workspace> Workspaces;   ///< By root.
  std::map<std::string, std::string> ProjectOfDirectory; ///< Empty where there is none.
  std::map<std::string, Published> Shown;                ///< By path.
  std::set<std::string> Messages; ///< What was shown of the findings that have no place.
  Clock::time_point LastChange;
  Clock::duration LastFlush{};
};

} // namespace hivec::lsp
