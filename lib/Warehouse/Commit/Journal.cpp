#include "Warehouse/Commit/Journal.h"

#include "Basic/Error.h"
#include "IO/FileError.h"
#include "IO/LocalFileSystem.h"
#include "IO/Path.h"
#include "Metastore/Yaml/Yaml.h"
#include "Warehouse/Home.h"

#include <llvm/ADT/STLExtras.h>

#include <cerrno>
#include <fcntl.h>
#include <set>
#include <unistd.h>

namespace hivec {

/// Beyond this many paths, one sync of their file system is faster than one for each.
static constexpr size_t MaxSingleSyncs = 64;

static void mapFields(yaml::Mapper &Fields, RenameStep::Entry &Entry) {
  Fields.required("path", Entry.Path);
  Fields.optional("modified", Entry.Modified);
}

static void mapFields(yaml::Mapper &Fields, RenameStep &Step) {
  Fields.required("path", Step.Path);
  Fields.required("temporary", Step.Temporary);
  Fields.optional("contents", Step.Contents);
}

static void mapFields(yaml::Mapper &Fields, RenamePlan &Plan) {
  Fields.optional("out", Plan.Out);
  Fields.optional("in", Plan.In);
  Fields.optional("shared", Plan.Shared);
  Fields.optional("last_decides", Plan.LastDecides);
}

/// Whether something is renamed out and then in. Its temporary name is missing both before and
/// after, so the journal must say which phase has begun.
static bool hasMoves(const RenamePlan &Plan) {
  std::set<StringRef> Names;
  for (const RenameStep &Step : Plan.Out)
    Names.insert(Step.Temporary);
  return llvm::any_of(Plan.In,
                      [&](const RenameStep &Current) { return Names.contains(Current.Temporary); });
}

/// A step's contents are noted only outside the home, where a path has one spelling.
static void respellPaths(RenamePlan &Plan, function_ref<std::string(StringRef)> Respell) {
  for (RenameStep &Step : llvm::concat<RenameStep>(Plan.Out, Plan.In)) {
    Step.Path = Respell(Step.Path);
    Step.Temporary = Respell(Step.Temporary);
  }
  for (std::string &Directory : Plan.Shared)
    Directory = Respell(Directory);
}

static void syncDirectories(const RenamePlan &Plan) {
  std::set<std::string> Directories;
  for (const RenameStep &Step : llvm::concat<const RenameStep>(Plan.Out, Plan.In))
    for (StringRef Path : {StringRef(Step.Path), StringRef(Step.Temporary)})
      Directories.insert(path::parentOf(Path).str());
  for (const std::string &Path : Plan.Shared)
    Directories.insert(path::parentOf(Path).str());
  std::vector<std::string> Present;
  llvm::copy_if(Directories, std::back_inserter(Present),
                [](StringRef Path) { return localDisk().isDirectory(Path); });
  syncAll(Present);
}

void syncAll(ArrayRef<std::string> Paths) {
  if (Paths.size() <= MaxSingleSyncs) {
    llvm::for_each(Paths, [](StringRef Path) { return localDisk().sync(Path); });
    return;
  }
  std::set<uint64_t> Devices;
  for (const std::string &Path : Paths) {
    std::optional<uint64_t> Device = localDisk().deviceOf(Path);
    if (!Device || !Devices.insert(*Device).second)
      continue;
    int Descriptor = ::open(Path.c_str(), O_RDONLY | O_CLOEXEC);
    int Code = Descriptor < 0 || ::syncfs(Descriptor) != 0 ? errno : 0;
    if (Descriptor >= 0)
      ::close(Descriptor);
    if (Code)
      failOn("sync the file system of", Path, Code);
  }
}

Journal::Journal(const Home &TheHome)
    : TheHome(TheHome), Path(path::join(TheHome.runDirectory(), "journal.yaml")) {}

bool Journal::isOpen() const { return localDisk().exists(Path); }

bool Journal::mentions(StringRef Name) const {
  return StringRef(localDisk().readFileIfExists(Path).value_or("")).contains(Name);
}

void Journal::write(RenamePlan Plan, bool Durable) {
  respellPaths(Plan, [&](StringRef Real) { return TheHome.toPortablePath(Real); });
  localDisk().writeFile(Path + ".new", yaml::print(yaml::encode(Plan)), Durable);
  localDisk().rename(Path + ".new", Path);
  if (Durable)
    localDisk().sync(TheHome.runDirectory());
}

/// The plan is on disk before the first rename, and is removed after the last. With moves, it is
/// written twice: first with only the renames out, and whole once those are made. Else a recovery
/// would take a move that had not begun for one that was complete, and rename away what is at its
/// target.
void Journal::apply(const RenamePlan &Plan, bool Durable) {
  const RenamePlan FirstPhase{Plan.Out};
  const bool TwoJournals = hasMoves(Plan);
  bool IsDecided = false;
  try {
    write(TwoJournals ? FirstPhase : Plan, Durable);
    for (const RenameStep &Step : Plan.Out)
      localDisk().rename(Step.Path, Step.Temporary);
    if (TwoJournals) {
      if (Durable)
        syncDirectories(FirstPhase);
      write(Plan, Durable);
    }
    for (const std::string &Directory : Plan.Shared)
      localDisk().createDirectories(Directory);
    for (const RenameStep &Step : Plan.In) {
      if (Durable && Plan.LastDecides && &Step == &Plan.In.back())
        syncDirectories(Plan);
      Step.renameIn();
    }
    IsDecided = Plan.LastDecides;
    if (Durable)
      syncDirectories(Plan);
    localDisk().remove(Path);
  } catch (Error &Cause) {
    if (IsDecided)
      return;
    try {
      recover();
    } catch (const Error &) {
      Cause.note("the next statement that can write to the home will undo this one");
    }
    throw;
  }
}

/// Undoing only ever goes backwards, so it needs nothing but the plan. A rename in was made if its
/// temporary name is gone, and a rename out if its temporary name is there; those are reversed,
/// last first. With moves, the journal is cut back to its first phase in between, so that a crash
/// during recovery can be recovered from too.
void Journal::undo(const RenamePlan &Plan, bool Durable) {
  for (const RenameStep &Step : llvm::reverse(Plan.In))
    Step.undoRenameIn();
  for (const std::string &Directory : llvm::reverse(Plan.Shared))
    localDisk().removeIfEmpty(Directory);
  if (hasMoves(Plan)) {
    if (Durable)
      syncDirectories(Plan);
    write({Plan.Out}, Durable);
  }
  for (const RenameStep &Step : llvm::reverse(Plan.Out))
    Step.undoRenameOut();
  if (Durable)
    syncDirectories(Plan);
  localDisk().remove(Path);
  if (Durable)
    localDisk().sync(TheHome.runDirectory());
}

void Journal::recover() {
  std::optional<std::string> Text = localDisk().readFileIfExists(Path);
  if (!Text)
    return;
  RenamePlan Plan;
  yaml::parse(*Text, Path, [&](const yaml::Node &Root) { yaml::decode(Root, Plan); });
  respellPaths(Plan, [&](StringRef Portable) { return TheHome.fromPortablePath(Portable); });
  if (!Plan.LastDecides || Plan.In.empty() || !Plan.In.back().cameIn())
    return undo(Plan, !TheHome.isThrowaway());
  syncDirectories(Plan);
  localDisk().remove(Path);
  localDisk().sync(TheHome.runDirectory());
}

} // namespace hivec
