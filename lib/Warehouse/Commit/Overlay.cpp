#include "Warehouse/Commit/Overlay.h"

#include "IO/LocalFileSystem.h"
#include "IO/Mounts.h"
#include "IO/Path.h"
#include "Warehouse/Commit/RenameStep.h"
#include "Warehouse/Locks/Lease.h"

#include <llvm/ADT/STLExtras.h>

namespace hivec {

static SmallVector<StringRef, 16> components(StringRef Path) {
  SmallVector<StringRef, 16> Parts;
  Path.split(Parts, '/', -1, /*KeepEmpty=*/false);
  return Parts;
}

static bool isOnDisk(const Overlay::Node *Change) {
  return !Change || Change->Kind == Overlay::Node::Moved || Change->Kind == Overlay::Node::Staged;
}

Overlay::Place Overlay::find(StringRef Path) const {
  const Node *Change = Root.get();
  std::string OnDisk;
  bool Hidden = false;
  for (StringRef Name : components(Path)) {
    if (Change) {
      auto Child = Change->Children.find(Name);
      Change = Child == Change->Children.end() ? nullptr : Child->second.get();
    }
    if (Change && Change->Kind != Node::Merged) {
      OnDisk = Change->Source;
      Hidden = OnDisk.empty();
    } else if (!Hidden) {
      (OnDisk += '/') += Name;
    }
  }
  return {Change, OnDisk.empty() && !Hidden ? "/" : OnDisk};
}

bool Overlay::exists(StringRef Path) const {
  Place Found = find(Path);
  if (Found.Change)
    return Found.Change->Kind != Node::Deleted;
  return !Found.OnDisk.empty() && entryExists(Found.OnDisk);
}

bool Overlay::isDirectory(StringRef Path) const {
  Place Found = find(Path);
  if (isOnDisk(Found.Change))
    return !Found.OnDisk.empty() && localDisk().isDirectory(Found.OnDisk);
  return Found.Change->Kind == Node::Merged || Found.Change->Kind == Node::Fresh;
}

std::vector<std::string> Overlay::listNames(StringRef Directory) const {
  Place Found = find(Directory);
  std::vector<std::string> Names;
  if (!Found.OnDisk.empty())
    Names = localDisk().listNames(Found.OnDisk);
  std::erase_if(Names, [&](StringRef Name) {
    return Name.starts_with(Lease::TemporaryPrefix) ||
           (Found.Change && Found.Change->Children.contains(Name));
  });
  if (Found.Change) {
    auto FromDisk = std::ssize(Names);
    for (const auto &[Name, Child] : Found.Change->Children)
      if (Child->Kind != Node::Deleted)
        Names.push_back(Name);
    std::inplace_merge(Names.begin(), Names.begin() + FromDisk, Names.end());
  }
  return Names;
}

void Overlay::link(const NodePtr &Parent, StringRef Name, NodePtr Child) {
  NodePtr &Slot = Parent->Children[Name.str()];
  if (UndoLog)
    UndoLog->push_back({Parent, Name.str(), Slot});
  Slot = std::move(Child);
}

Overlay::NodePtr Overlay::directoryNode(StringRef Path) {
  NodePtr Directory = Root;
  for (StringRef Name : components(Path)) {
    auto Found = Directory->Children.find(Name);
    NodePtr Child = Found == Directory->Children.end() ? nullptr : Found->second;
    if (!Child || Child->Kind == Node::Deleted) {
      Child = std::make_shared<Node>(Child ? Node{.Kind = Node::Fresh, .Replaces = Child->Replaces}
                                           : Node{});
      link(Directory, Name, Child);
    }
    Directory = std::move(Child);
  }
  return Directory;
}

void Overlay::put(StringRef Path, Node Change) {
  Place Old = find(Path);
  if (Old.Change && Old.Change->Kind != Node::Merged)
    Change.Replaces = Old.Change->Replaces;
  else
    Change.Replaces = !Old.OnDisk.empty() && entryExists(Old.OnDisk);
  link(directoryNode(path::parentOf(Path)), path::baseName(Path),
       std::make_shared<Node>(std::move(Change)));
}

void Overlay::write(StringRef Path, DocumentPtr Content) {
  put(Path, {.Kind = Node::Written, .Content = std::move(Content)});
}

void Overlay::makeDirectory(StringRef Path) {
  if (!isDirectory(Path))
    directoryNode(Path);
}

void Overlay::remove(StringRef Path) {
  if (exists(Path))
    put(Path, {Node::Deleted});
}

void Overlay::move(StringRef From, StringRef To) {
  Place Found = find(From);
  Node Moving = Found.Change ? *Found.Change : Node{};
  if (Moving.Kind == Node::Merged) {
    bool IsReal = !Found.OnDisk.empty() && entryExists(Found.OnDisk);
    Moving.Kind = IsReal ? Node::Moved : Node::Fresh;
    Moving.Source = IsReal ? Found.OnDisk : "";
  }
  put(From, {Node::Deleted});
  put(To, std::move(Moving));
}

void Overlay::adopt(StringRef Path, std::string StagedPath) {
  put(Path, {Node::Staged, std::move(StagedPath)});
}

void Overlay::shareParentsOf(StringRef Path) {
  Node *Directory = Root.get();
  for (StringRef Name : components(path::parentOf(Path))) {
    Directory = Directory->Children.find(Name)->second.get();
    Directory->IsShared = true;
  }
}

void Overlay::rollbackToSavepoint() {
  if (!UndoLog) {
    Root->Children.clear();
    return;
  }
  for (Undo &Step : llvm::reverse(*UndoLog)) {
    if (Step.Previous)
      Step.Parent->Children[Step.Name] = std::move(Step.Previous);
    else
      Step.Parent->Children.erase(Step.Name);
  }
  UndoLog->clear();
}

std::string realTarget(StringRef Path) {
  return isRemote(Path) ? Path.str() : localDisk().realPath(Path);
}

std::string realEntry(StringRef Path) {
  if (isRemote(Path))
    return Path.str();
  std::string Full = path::absolute(Path);
  return Full == "/" ? Full
                     : path::join(localDisk().realPath(path::parentOf(Full)), path::baseName(Full));
}

} // namespace hivec
