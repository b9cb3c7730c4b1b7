#include "Warehouse/Commit/Commit.h"

#include "Basic/Error.h"
#include "IO/FileError.h"
#include "IO/LocalFileSystem.h"
#include "IO/Path.h"
#include "Metastore/Yaml/CatalogFormat.h"
#include "Metastore/Yaml/IdSequences.h"
#include "Metastore/Yaml/YamlCatalog.h"
#include "Warehouse/Commit/Journal.h"
#include "Warehouse/Commit/Overlay.h"
#include "Warehouse/Home.h"
#include "Warehouse/Locks/Lease.h"
#include "Warehouse/MetastoreSession.h"
#include "Warehouse/Trash/Trash.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/ScopeExit.h>

#include <filesystem>
#include <set>

namespace hivec {
namespace {

using Node = Overlay::Node;

SmallVector<IdSequences::Sequence, 2> sequencesFor(const Document &Doc) {
  switch (Doc.Needs) {
  case Document::NewObject::None:
    break;
  case Document::NewObject::Database:
    return {IdSequences::Databases};
  case Document::NewObject::Table:
    return {IdSequences::Tables, IdSequences::StorageDescriptors};
  case Document::NewObject::Partition:
    return {IdSequences::Partitions, IdSequences::StorageDescriptors};
  }
  return {};
}

void countIds(const Node &N, IdSequences::Counts &Counts) {
  if (N.Content)
    for (IdSequences::Sequence Which : sequencesFor(*N.Content))
      ++Counts[Which];
  for (const auto &[Name, Child] : N.Children)
    countIds(*Child, Counts);
}

bool hasOnlyDirectories(const Node &N) {
  return llvm::is_contained({Node::Merged, Node::Fresh, Node::Deleted}, N.Kind) &&
         llvm::all_of(N.Children,
                      [](const auto &Child) { return hasOnlyDirectories(*Child.second); });
}

bool isEmptyDirectory(const std::string &Path) {
  std::error_code Ignored;
  return localDisk().isDirectory(Path) && std::filesystem::is_empty(Path, Ignored);
}

void collectDeleted(const Node &N, const std::string &Path, std::vector<std::string> &Paths) {
  if (N.Kind == Node::Deleted && N.Replaces)
    Paths.push_back(Path);
  else if (N.Kind == Node::Merged)
    for (const auto &[Name, Child] : N.Children)
      collectDeleted(*Child, path::join(Path, Name), Paths);
}

/// Turns an overlay into renames. prepare() does all that takes time or space, under temporary
/// names that no reader sees, and lists the renames: out, of what is replaced, deleted or moved;
/// and in, of what is new or moved. A new directory is built aside with all its new files, so that
/// it comes in by one rename, unless it is shared. apply() then makes the renames, through the
/// journal unless one rename does it all.
///
/// A rename cannot leave its file system. So a temporary name is in the nearest directory above its
/// path that the commit leaves in place, and what is to be kept goes out straight into a bin of the
/// trash on the same file system.
class Committer {
public:
  explicit Committer(const CommitRequest &Request)
      : Request(Request), TheHome(Request.Session.home()), Owner(Request.Owner) {}

  void prepare();
  void apply();

  /// What has yet to be synced.
  std::set<std::string> Unsynced;

private:
  struct Position {
    std::string Path;   ///< After the commit.
    std::string OnDisk; ///< What would be at Path if nothing replaced it; may be empty.
    /// The nearest directory above that the commit leaves in place. Temporary names go there.
    std::string Anchor;
    /// Its name in a new directory that is being built aside, if it is in one.
    std::string Draft;
  };

  void visit(const Node &N, Position At);
  void visitChildren(const Node &N, const Position &At);
  void displace(const Node &N, const Position &At);
  std::string draftOf(const Position &At, bool Matters);
  std::string textOf(const Document &Doc);
  void divertToTrash();
  void syncBeforeRenames();
  bool takesOneRename() const;
  void applyWithOneRename();
  /// With one step that matters, a loss of power can at worst leave or take an empty directory.
  bool needsOrder() const { return !TheHome.isThrowaway() && !IsOneRename && StepsThatMatter > 1; }

  const CommitRequest &Request;
  Home &TheHome;
  Lease &Owner;
  IdSequences::Ids Ids;
  std::map<std::string, std::string> Outs; ///< A temporary name for each path.
  RenamePlan Plan;
  /// How many of the steps do more than make or remove an empty directory.
  size_t StepsThatMatter = 0;
  bool IsOneRename = false;
  std::vector<std::string> NewFiles;
  std::vector<RenameStep> NewDirectories;
};

std::string Committer::textOf(const Document &Doc) {
  int64_t Taken[2] = {};
  for (auto [Index, Which] : llvm::enumerate(sequencesFor(Doc))) {
    Taken[Index] = Ids[Which].front();
    Ids[Which].pop_front();
  }
  return CatalogFormat::printIds(Taken[0], Taken[1]) + Doc.Text;
}

/// Where to build what will be at At.Path: inside the draft of a new directory above it, or else
/// under a temporary name of its own, which is then renamed in.
std::string Committer::draftOf(const Position &At, bool Matters) {
  if (!At.Draft.empty())
    return At.Draft;
  Plan.In.push_back({At.Path, Owner.temporaryIn(At.Anchor)});
  StepsThatMatter += Matters;
  return Plan.In.back().Temporary;
}

/// Plans to rename out whatever is on disk where N goes. Something that the transaction did not
/// know of is another process's: a deletion leaves it alone, and for anything else the commit
/// fails, unless it is an empty directory.
void Committer::displace(const Node &N, const Position &At) {
  if (At.OnDisk.empty() || !entryExists(At.OnDisk))
    return;
  if (N.Kind == Node::Merged)
    failOn("create the directory", At.Path, ENOTDIR);
  if (!N.Replaces && N.Kind == Node::Deleted)
    return;
  if (!N.Replaces && !isEmptyDirectory(At.OnDisk))
    failAsCreatedMeanwhile(At.Path);
  if (!Outs.contains(At.OnDisk)) {
    Outs[At.OnDisk] = Owner.temporaryIn(At.Anchor);
    StepsThatMatter += !isEmptyDirectory(At.OnDisk);
  }
}

/// Plans the renames for N and all below it. A directory that stays needs none. What moves goes out
/// from its source and in at its new path under one temporary name, and the changes inside it are
/// renamed in after it.
void Committer::visit(const Node &N, Position At) {
  if (N.Kind == Node::Merged && !At.OnDisk.empty() && localDisk().isDirectory(At.OnDisk)) {
    if (At.Anchor == path::parentOf(At.Path) && At.OnDisk == At.Path)
      At.Anchor = At.Path;
    visitChildren(N, At);
    return;
  }
  if (N.Kind == Node::Merged && N.IsShared && At.OnDisk == At.Path) {
    Plan.Shared.push_back(At.Path);
    visitChildren(N, At);
    return;
  }
  displace(N, At);
  At.OnDisk = N.Source;
  if (N.Kind == Node::Written) {
    NewFiles.push_back(draftOf(At, /*Matters=*/true));
    localDisk().writeFile(NewFiles.back(), textOf(*N.Content));
  } else if (N.Kind == Node::Staged && N.Children.empty()) {
    localDisk().rename(N.Source, draftOf(At, /*Matters=*/true));
  } else if (N.Kind == Node::Staged || N.Kind == Node::Moved) {
    std::string Temporary = Outs[N.Source] = Owner.temporaryIn(At.Anchor);
    Plan.In.push_back({At.Path, std::move(Temporary)});
    StepsThatMatter += 2;
    At.Draft.clear();
  } else if (N.Kind != Node::Deleted) {
    At.Draft = draftOf(At, !hasOnlyDirectories(N));
    localDisk().createDirectories(At.Draft);
    if (!N.Children.empty())
      NewDirectories.push_back({At.Path, At.Draft});
  }
  visitChildren(N, At);
}

void Committer::visitChildren(const Node &N, const Position &At) {
  for (const auto &[Name, Child] : N.Children) {
    auto Under = [&](StringRef Directory) {
      return Directory.empty() ? "" : fmt::format("{}/{}", Directory.rtrim('/'), Name);
    };
    visit(*Child, {Under(At.Path), Under(At.OnDisk), At.Anchor, Under(At.Draft)});
  }
}

/// Of what goes out and does not come back, sends what the user may want again to the trash in
/// place of its temporary name.
void Committer::divertToTrash() {
  const std::set<StringRef> Staging(Request.Staging.begin(), Request.Staging.end());
  std::set<StringRef> Returning;
  std::vector<std::string> Removed, Written;
  for (const RenameStep &Step : Plan.In) {
    Returning.insert(Step.Temporary);
    Written.push_back(Step.Path);
  }
  for (const auto &[Path, Temporary] : Outs)
    if (!Returning.contains(Temporary) && !Staging.contains(Path) && Request.GoesToTrash(Path))
      Removed.push_back(Path);
  Request.Deposit.prepare(Removed, Written);
  for (const TrashEntry::Item &Item : Request.Deposit.entry().Items)
    Outs[Item.Path] = Item.Kept;
}

/// Makes durable what must be so before any rename is: the contents of new files, and when the
/// order of the renames matters also the new directories and the trash's records. The rest joins
/// Unsynced.
void Committer::syncBeforeRenames() {
  // An earlier commit must not be lost while this one, which takes its files away, survives.
  if (needsOrder() || llvm::any_of(Plan.Out, [&](const RenameStep &Step) {
        return !path::isWithin(Step.Path, TheHome.metastoreDirectory());
      }))
    Request.Session.settle();

  std::vector<std::string> Now = TheHome.isThrowaway() ? std::vector<std::string>() : NewFiles;
  ArrayRef<std::string> InTrash = Request.Deposit.newPaths();
  if (StepsThatMatter > 1 || TheHome.isThrowaway())
    llvm::append_range(Now, InTrash);
  else
    Unsynced.insert(InTrash.begin(), InTrash.end());
  // What earlier commits of a batch left unsynced may now move with its directory.
  for (const TrashEntry::Item &Item : Request.Deposit.entry().Items)
    if (!needsOrder() && path::isWithin(Item.Path, TheHome.metastoreDirectory()))
      localDisk().walk(Item.Path, [&](StringRef Entry, LocalFileSystem::EntryKind Kind) {
        if (Kind == LocalFileSystem::EntryKind::Directory)
          Unsynced.insert(Item.Kept + Entry.drop_front(Item.Path.size()).str());
        return true;
      });
  for (const RenameStep &Directory : NewDirectories)
    if (needsOrder())
      Now.push_back(Directory.Temporary);
    else
      Unsynced.insert(Directory.Path);
  syncAll(Now);
}

void Committer::prepare() {
  const Node &Root = Request.Changes.root();
  IdSequences::Counts Counts{};
  countIds(Root, Counts);
  if (Counts != IdSequences::Counts{})
    Unsynced.insert(TheHome.metastoreDirectory());
  Ids = TheHome.sequences().take(Counts);
  visitChildren(Root, {"/", "/", "/"});

  // A staging directory must not travel with a directory that moves.
  for (const std::string &Directory : Request.Staging)
    for (StringRef Above = path::parentOf(Directory); !Above.empty(); Above = path::parentOf(Above))
      if (auto Found = Outs.find(Above.str()); Found != Outs.end() && !Outs.contains(Directory))
        Outs[Directory] = Owner.temporaryIn(path::parentOf(Found->second));

  for (const std::string &Path : Request.Deciding)
    Plan.LastDecides |= !std::ranges::stable_partition(Plan.In, [&](const RenameStep &Step) {
                           return Step.Path != Path;
                         }).empty();
  divertToTrash();
  // Backwards, a path comes before the directories that hold it.
  for (const auto &[Path, Temporary] : llvm::reverse(Outs))
    Plan.Out.push_back({Path, Temporary});
  IsOneRename = takesOneRename();
  syncBeforeRenames();
}

/// One rename is atomic, and needs no journal. That serves when one thing only goes, when one thing
/// only comes, or when a file replaces a file that the trash need not keep.
bool Committer::takesOneRename() const {
  if (!Plan.Shared.empty() || Plan.In.size() > 1 || Plan.Out.size() > 1)
    return false;
  if (Plan.In.empty())
    return true;
  const RenameStep &Step = Plan.In[0];
  return Request.Deposit.entry().Items.empty() &&
         (Plan.Out.empty() ||
          (Plan.Out[0].Path == Step.Path && entryExists(Step.Temporary) &&
           !localDisk().isDirectory(Step.Path) && !localDisk().isDirectory(Step.Temporary)));
}

void Committer::applyWithOneRename() {
  if (Plan.In.empty() && !Plan.Out.empty())
    localDisk().rename(Plan.Out[0].Path, Plan.Out[0].Temporary);
  else if (!Plan.Out.empty())
    localDisk().rename(Plan.In[0].Temporary, Plan.In[0].Path);
  else if (!Plan.In.empty())
    Plan.In[0].renameIn();
}

void Committer::apply() {
  if (IsOneRename)
    applyWithOneRename();
  if (!needsOrder())
    for (const RenameStep &Step : llvm::concat<RenameStep>(Plan.Out, Plan.In))
      Unsynced.insert(path::parentOf(Step.Path).str());
  if (IsOneRename)
    return;
  if (!needsOrder()) {
    llvm::for_each(Request.Deposit.entry().Folders, [&](auto &Path) { Unsynced.insert(Path); });
    for (const std::string &Directory : Plan.Shared)
      Unsynced.insert(path::parentOf(Directory).str());
  }
  for (RenameStep &Step : Plan.In)
    if (!path::isWithin(Step.Path, TheHome.directory()))
      Step.noteContents();
  Journal Log(TheHome);
  try {
    Log.apply(Plan, needsOrder());
  } catch (const Error &) {
    if (Log.isOpen())
      Owner.abandonTemporaries();
    throw;
  }
  if (Plan.LastDecides && Log.isOpen()) {
    Unsynced.insert(path::parentOf(Plan.In.back().Path).str());
    return Owner.abandonTemporaries();
  }
  try {
    if (needsOrder())
      return localDisk().sync(TheHome.runDirectory());
  } catch (const Error &) {
    // The commit stands. The journal could come back with a loss of power, and need the old files.
    Owner.abandonTemporaries();
  }
  Unsynced.insert(TheHome.runDirectory());
}

} // namespace

std::vector<std::string> commitOverlay(const CommitRequest &Request) {
  llvm::scope_exit Withdraw([&] { Request.Deposit.withdraw(); });
  Committer Work(Request);
  Work.prepare();
  Work.apply();
  Withdraw.release();
  return {Work.Unsynced.begin(), Work.Unsynced.end()};
}

std::vector<std::string> deleteInPlace(const Overlay &Changes, StringRef MetastoreDirectory) {
  std::vector<std::string> Paths, Parents;
  collectDeleted(Changes.root(), "/", Paths);
  std::ranges::stable_partition(
      Paths, [&](StringRef Path) { return path::isWithin(Path, MetastoreDirectory); });
  for (const std::string &Path : Paths) {
    if (path::isWithin(Path, MetastoreDirectory))
      localDisk().remove(path::join(Path, TableFile));
    localDisk().remove(Path);
    Parents.push_back(path::parentOf(Path).str());
  }
  return Parents;
}

} // namespace hivec
