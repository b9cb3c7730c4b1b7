#include "Metastore/Commit.h"

#include "Basic/Error.h"
#include "Metastore/CatalogFormat.h"
#include "Metastore/Home.h"
#include "Metastore/IdSequences.h"
#include "Metastore/Journal.h"
#include "Metastore/Lease.h"
#include "Metastore/Overlay.h"
#include "Storage/FileSystem.h"

#include <llvm/ADT/STLExtras.h>

#include <filesystem>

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
  return N.Kind <= Node::Deleted && llvm::all_of(N.Children, [](const auto &Child) {
           return hasOnlyDirectories(*Child.second);
         });
}

bool isEmptyDirectory(const std::string &Path) {
  std::error_code Ignored;
  return fs::isDirectory(Path) && std::filesystem::is_empty(Path, Ignored);
}

class Committer {
public:
  Committer(Home &TheHome, Lease &Owner)
      : TheHome(TheHome), Owner(Owner), Durable(!TheHome.isThrowaway()) {}

  void prepare(const Node &Root, ArrayRef<std::string> Staging);
  void apply();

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
  bool applyWithOneRename();

  Home &TheHome;
  Lease &Owner;
  const bool Durable;
  IdSequences::Ids Ids;
  std::map<std::string, std::string> Outs; ///< A temporary name for each path.
  RenamePlan Plan;
  /// How many of the steps do more than make or remove an empty directory.
  size_t StepsThatMatter = 0;
  std::vector<std::string> NewFiles, NewDirectories;
};

std::string Committer::textOf(const Document &Doc) {
  int64_t Taken[2] = {};
  for (auto [Index, Which] : llvm::enumerate(sequencesFor(Doc))) {
    Taken[Index] = Ids[Which].front();
    Ids[Which].pop_front();
  }
  return CatalogFormat::printIds(Taken[0], Taken[1]) + Doc.Text;
}

std::string Committer::draftOf(const Position &At, bool Matters) {
  if (!At.Draft.empty())
    return At.Draft;
  Plan.In.push_back({At.Path, Owner.temporaryIn(At.Anchor)});
  StepsThatMatter += Matters;
  return Plan.In.back().Temporary;
}

void Committer::displace(const Node &N, const Position &At) {
  if (At.OnDisk.empty() || !entryExists(At.OnDisk))
    return;
  if (N.Kind == Node::Merged)
    fs::failOn("create the directory", At.Path, ENOTDIR);
  if (!N.Replaces && N.Kind == Node::Deleted)
    return;
  if (!N.Replaces && !isEmptyDirectory(At.OnDisk))
    fail(ErrorMsg::FILE_ERROR, "'{}' was created by another process meanwhile; nothing was changed",
         At.Path);
  if (!Outs.contains(At.OnDisk)) {
    Outs[At.OnDisk] = Owner.temporaryIn(At.Anchor);
    StepsThatMatter += !isEmptyDirectory(At.OnDisk);
  }
}

void Committer::visit(const Node &N, Position At) {
  if (N.Kind == Node::Merged && !At.OnDisk.empty() && fs::isDirectory(At.OnDisk)) {
    if (At.Anchor == fs::parentOf(At.Path) && At.OnDisk == At.Path)
      At.Anchor = At.Path;
    visitChildren(N, At);
    return;
  }
  displace(N, At);
  At.OnDisk = N.Source;
  if (N.Kind == Node::Written) {
    NewFiles.push_back(draftOf(At, true));
    fs::writeFile(NewFiles.back(), textOf(*N.Content));
  } else if (N.Kind == Node::Staged && N.Children.empty()) {
    fs::rename(N.Source, draftOf(At, true));
  } else if (N.Kind == Node::Staged || N.Kind == Node::Moved) {
    std::string Temporary = Outs[N.Source] = Owner.temporaryIn(At.Anchor);
    Plan.In.push_back({At.Path, std::move(Temporary)});
    StepsThatMatter += 2;
    At.Draft.clear();
  } else if (N.Kind != Node::Deleted) {
    At.Draft = draftOf(At, !hasOnlyDirectories(N));
    fs::createDirectories(At.Draft);
    if (!N.Children.empty())
      NewDirectories.push_back(At.Draft);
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

void Committer::prepare(const Node &Root, ArrayRef<std::string> Staging) {
  IdSequences::Counts Counts{};
  countIds(Root, Counts);
  Ids = TheHome.sequences().take(Counts);
  visitChildren(Root, {"/", "/", "/"});

  // A staging directory must not travel with a directory that moves.
  for (const std::string &Directory : Staging)
    for (StringRef Above = fs::parentOf(Directory); !Above.empty(); Above = fs::parentOf(Above))
      if (auto Found = Outs.find(Above.str()); Found != Outs.end() && !Outs.contains(Directory))
        Outs[Directory] = Owner.temporaryIn(fs::parentOf(Found->second));

  // Backwards, a path comes before the directories that hold it.
  for (const auto &[Path, Temporary] : llvm::reverse(Outs))
    Plan.Out.push_back({Path, Temporary});

  if (!Durable)
    return;
  if (StepsThatMatter > 1)
    llvm::append_range(NewFiles, NewDirectories);
  syncAll(NewFiles);
}

bool Committer::applyWithOneRename() {
  if (Plan.In.empty() && Plan.Out.size() == 1) {
    fs::rename(Plan.Out[0].Path, Plan.Out[0].Temporary);
    return true;
  }
  if (Plan.In.size() != 1 || Plan.Out.size() > 1)
    return Plan.In.empty() && Plan.Out.empty();
  const RenameStep &Step = Plan.In[0];
  if (!Plan.Out.empty() && (Plan.Out[0].Path != Step.Path || !entryExists(Step.Temporary) ||
                            fs::isDirectory(Step.Path) || fs::isDirectory(Step.Temporary)))
    return false;
  fs::rename(Step.Temporary, Step.Path);
  return true;
}

void Committer::apply() {
  if (applyWithOneRename())
    return;
  // With one step that matters, a loss of power can at worst leave or take an empty directory.
  bool MustSync = Durable && StepsThatMatter > 1;
  Journal Log(TheHome);
  try {
    Log.apply(Plan, MustSync);
  } catch (const Error &) {
    if (Log.isOpen())
      Owner.abandonTemporaries();
    throw;
  }
  try {
    if (MustSync)
      fs::sync(TheHome.runDirectory());
  } catch (const Error &) {
    // The commit stands. The journal could come back with a loss of power, and need the old files.
    Owner.abandonTemporaries();
  }
}

} // namespace

void commitOverlay(const Overlay &Changes, Home &TheHome, Lease &Owner,
                   ArrayRef<std::string> Staging) {
  Committer Work(TheHome, Owner);
  Work.prepare(Changes.root(), Staging);
  Work.apply();
}

} // namespace hivec
