#include "LSP/Editor.h"

#include "IO/LocalFileSystem.h"
#include "IO/Path.h"
#include "LSP/Conversions.h"
#include "LSP/Parameters.h"
#include "Project/Project.h"

namespace hivec::lsp {

using namespace std::chrono_literals;

/// How long the editor must be quiet before work is done that cannot be interrupted.
constexpr auto QuietTime = 250ms;
/// How long the jobs that an edit touches are checked before the next message is read.
constexpr auto TimeForEdit = 8ms;

std::string Editor::rootOf(const std::string &Path) {
  if (!Path.starts_with("/"))
    return Folders.empty() ? "" : rootOf(path::join(Folders.front(), "."));
  if (Options.FindsProjects) {
    auto [Known, IsNew] = ProjectOfDirectory.try_emplace(path::parentOf(Path).str());
    if (std::string File = IsNew ? findProjectFile(Known->first) : ""; !File.empty())
      Known->second = path::parentOf(path::absolute(File));
    if (!Known->second.empty())
      return Known->second;
  }
  std::string Nearest;
  for (const std::string &Folder : Folders)
    if (path::isWithin(Path, Folder) && Folder.size() > Nearest.size())
      Nearest = Folder;
  return Nearest.empty() ? Path : Nearest;
}

assist::Workspace &Editor::workspaceAt(const std::string &Root) {
  return Workspaces.try_emplace(Root, [this, Root] { return Options.Configure(Root); })
      .first->second;
}

void Editor::settle(assist::Workspace &Files) {
  try {
    Files.settle();
  } catch (const Error &Failure) {
    std::string Message = "hivec: " + Failure.Message;
    for (const std::string &Note : Failure.Notes)
      Message += "; " + Note;
    Client.show(llvm::lsp::MessageType::Error, Message);
  }
}

void Editor::reassignDocuments() {
  ProjectOfDirectory.clear();
  std::set<std::string> Needed;
  for (const std::string &Folder : Folders)
    Needed.insert(rootOf(path::join(Folder, ".")));
  for (auto &[Path, Each] : Documents) {
    if (std::string Root = rootOf(Path); Root != Each.Root) {
      workspaceAt(std::exchange(Each.Root, Root)).close(Path);
      Each.IsPending = true;
    }
    Needed.insert(Each.Root);
  }
  // A repository within a folder stays, so that the findings of its closed files do.
  std::erase_if(Workspaces, [&](const auto &Entry) {
    const std::string &Root = Entry.first;
    return !Needed.contains(Root) &&
           (rootOf(path::join(Root, ".")) != Root ||
            llvm::none_of(Folders, [&](StringRef Folder) { return path::isWithin(Root, Folder); }));
  });
  for (const std::string &Root : Needed)
    workspaceAt(Root);
  std::vector<std::string> Orphans;
  for (const auto &[Path, Each] : Shown)
    if (rootOf(Path) != Each.Root || !Workspaces.contains(Each.Root))
      Orphans.push_back(Path);
  for (const std::string &Path : Orphans)
    send(Path, {}, /*EvenIfSame=*/false);
}

void Editor::addFolder(const std::string &Path) {
  Folders.push_back(Path);
  reassignDocuments();
}

void Editor::removeFolder(const std::string &Path) {
  std::erase(Folders, Path);
  reassignDocuments();
}

void Editor::open(const std::string &Path, Document Opened) {
  Opened.Root = rootOf(Path);
  Opened.IsPending = true;
  Documents[Path] = std::move(Opened);
}

Document &Editor::change(const std::string &Path) {
  auto Found = Documents.find(Path);
  if (Found == Documents.end())
    throw Refusal(ErrorCode::InvalidParams, fmt::format("{} is not open", Path));
  Found->second.IsPending = true;
  return Found->second;
}

void Editor::close(const std::string &Path) {
  auto Found = Documents.find(Path);
  if (Found == Documents.end())
    return;
  std::string Root = Found->second.Root;
  Documents.erase(Found);
  workspaceAt(Root).close(Path);
  if (Root == Path || Root.empty())
    reassignDocuments();
  publish();
}

void Editor::invalidate() {
  reassignDocuments();
  for (assist::Workspace &Each : llvm::make_second_range(Workspaces))
    Each.invalidate();
  LastChange = Clock::now();
  flushEdits();
}

void Editor::flushEdits() {
  for (auto &[Path, Each] : Documents) {
    if (!std::exchange(Each.IsPending, false))
      continue;
    const Clock::time_point Began = Clock::now();
    assist::Workspace &Files = workspaceAt(Each.Root);
    Files.edit(Path, Each.Text, Each.IsScript);
    if (!Files.isLoaded())
      settle(Files);
    if (!Files.isLoaded())
      continue;
    for (auto End = Clock::now() + TimeForEdit; Files.jobs().checkUrgent() && Clock::now() < End;) {
    }
    if (Script File = Files.fileAt(Path))
      publishFile(Files, File->name().str(), /*EvenIfSame=*/true);
    publish();
    LastChange = Clock::now();
    LastFlush = LastChange - Began;
  }
}

bool Editor::isBehind() const { return LastFlush > 50ms && Client.hasInput(); }

std::optional<std::chrono::milliseconds> Editor::work() {
  flushEdits();
  std::optional<std::chrono::milliseconds> Pause;
  for (assist::Workspace &Files : llvm::make_second_range(Workspaces)) {
    auto Left = std::chrono::ceil<std::chrono::milliseconds>(LastChange + QuietTime - Clock::now());
    if (!Files.isSettled() && (Left <= 0ms || !Files.isLoaded()))
      settle(Files);
    else if (!Files.isSettled())
      Pause = Left;
    if (Files.isLoaded() && Files.jobs().work()) {
      publish();
      return 0ms;
    }
  }
  publish();
  return Pause;
}

bool Editor::owns(const assist::Workspace &Files, const std::string &Path) {
  auto Owner = Workspaces.find(rootOf(Path));
  return Owner != Workspaces.end() && &Owner->second == &Files;
}

void Editor::publish() {
  for (assist::Workspace &Files : llvm::make_second_range(Workspaces))
    if (Files.isLoaded())
      for (const std::string &Name : Files.jobs().takeTouchedFiles())
        publishFile(Files, Name, /*EvenIfSame=*/false);
}

void Editor::publishFile(assist::Workspace &Files, const std::string &Name, bool EvenIfSame) {
  const std::string Path = Files.pathOf(Name);
  std::vector<Finding> Findings = Files.findingsIn(Name);
  // These have no file to be shown in, as the USE of --database has none.
  if (Name.empty() || (!Findings.empty() && !Files.fileAt(Path) && !localDisk().exists(Path))) {
    for (const Finding &Each : Findings)
      if (Messages.insert(Each.Message).second)
        Client.show(Each.IsError ? llvm::lsp::MessageType::Error : llvm::lsp::MessageType::Warning,
                    "hivec: " + Each.Message);
    return;
  }
  if (!owns(Files, Path))
    return;
  Places Converter(*this, Files);
  json::Array Diagnostics;
  for (const Finding &Each : Findings)
    Diagnostics.push_back(Converter.diagnostic(Each));
  send(Path, std::move(Diagnostics), EvenIfSame);
}

void Editor::send(const std::string &Path, json::Array Diagnostics, bool EvenIfSame) {
  auto Notify = [&](const std::string &Uri, const json::Array &List) {
    json::Object Parameters{{"uri", Uri}, {"diagnostics", json::Array(List)}};
    if (const Document *Open = findDocument(Path))
      Parameters["version"] = Open->Version;
    Client.notify("textDocument/publishDiagnostics", std::move(Parameters));
  };
  const std::string Uri = uriOf(Path);
  Published &Old = Shown[Path];
  // A client may spell a path otherwise than we did, while the file was closed.
  if (!Old.Diagnostics.empty() && Old.Uri != Uri)
    Notify(Old.Uri, Old.Diagnostics = {});
  if (EvenIfSame || Diagnostics != Old.Diagnostics)
    Notify(Uri, Diagnostics);
  if (Diagnostics.empty())
    Shown.erase(Path);
  else
    Old = {std::move(Diagnostics), Uri, rootOf(Path)};
}

std::optional<Target> Editor::target(const json::Value &Parameters, StringRef PositionField) {
  const std::string Path = pathOfUri(field<std::string>(Parameters, "textDocument.uri"));
  const Position At =
      PositionField.empty() ? Position() : field<Position>(Parameters, PositionField);
  auto Owner = Workspaces.find(rootOf(Path));
  if (Owner == Workspaces.end())
    return std::nullopt;
  assist::Workspace &Files = Owner->second;
  if (!Files.isLoaded())
    settle(Files);
  Script File = Files.isLoaded() ? Files.fileAt(Path) : nullptr;
  if (!File)
    return std::nullopt;
  return Target{Files, {File, linesOf(Files, File).offsetOf(At)}};
}

std::vector<assist::Workspace *> Editor::workspaces() {
  std::vector<assist::Workspace *> Loaded;
  for (assist::Workspace &Files : llvm::make_second_range(Workspaces)) {
    settle(Files);
    if (Files.isLoaded())
      Loaded.push_back(&Files);
  }
  return Loaded;
}

const Document *Editor::findDocument(const std::string &Path) const {
  auto Found = Documents.find(Path);
  return Found == Documents.end() ? nullptr : &Found->second;
}

std::string Editor::uriOf(const std::string &Path) const {
  const Document *Open = findDocument(Path);
  return Open ? Open->Uri : uriOfPath(Path);
}

LineTable Editor::linesOf(const assist::Workspace &Files, const Script &File) const {
  const Document *Open = findDocument(Files.pathOf(File->name()));
  return {File->text(), Abilities.Units, /*SkipsMark=*/!Open || Open->Text != File->text()};
}

} // namespace hivec::lsp
