#include "IO/WatchedDirectories.h"
#include "IO/LocalFileSystem.h"
#include "IO/Path.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/FileSystem.h>

#include <sys/inotify.h>
#include <sys/stat.h>
#include <unistd.h>

namespace hivec {

static std::pair<uint64_t, uint64_t> identityOf(StringRef Directory) {
  struct stat Status{};
  if (::stat(Directory.str().c_str(), &Status) != 0)
    return {};
  return {Status.st_dev, Status.st_ino};
}

WatchedDirectories::~WatchedDirectories() { stop(); }

void WatchedDirectories::stop() {
  Watches.clear();
  if (Descriptor >= 0)
    ::close(std::exchange(Descriptor, -1));
}

void WatchedDirectories::Watch::examine(StringRef Directory, StringRef Name) {
  if (path::isHidden(Name))
    return;
  if (auto Known = Sizes.find(Name); Known != Sizes.end()) {
    Known->second ? Bytes -= *Known->second : --Others;
    Sizes.erase(Known);
  }
  struct stat Status{};
  if (::lstat(path::join(Directory, Name).c_str(), &Status) != 0 && errno == ENOENT)
    return;
  std::optional<uint64_t> &Size = Sizes[Name];
  S_ISREG(Status.st_mode) ? Bytes += Size.emplace(Status.st_size) : ++Others;
}

void WatchedDirectories::noteListing(StringRef Directory, size_t Entries) {
  constexpr size_t EntriesWorthWatch = 2000, MostOfOneListing = 500, MostWatches = 256;
  size_t &Cost = Listed[Directory];
  Cost += std::min(Entries, MostOfOneListing);
  // The kernel does not hear of what other machines do.
  if (Cost >= EntriesWorthWatch && Watches.size() < MostWatches && !Watches.contains(Directory) &&
      llvm::sys::fs::is_local(Directory)) {
    Cost = 0;
    start(Directory);
  }
}

void WatchedDirectories::start(StringRef Directory) {
  if (Descriptor < 0)
    Descriptor = ::inotify_init1(IN_NONBLOCK | IN_CLOEXEC);
  Watch New{.Identity = identityOf(Directory)};
  New.Number = ::inotify_add_watch(Descriptor, Directory.str().c_str(),
                                   IN_CREATE | IN_DELETE | IN_MOVE | IN_MODIFY | IN_ONLYDIR);
  if (New.Number < 0)
    return;
  for (const std::string &Name : localDisk().listNames(Directory))
    New.examine(Directory, Name);
  Watches[Directory] = std::move(New);
}

void WatchedDirectories::readChanges() {
  alignas(inotify_event) char Events[16 << 10];
  for (ssize_t Length = 0; (Length = ::read(Descriptor, Events, sizeof Events)) > 0;)
    for (const char *Next = Events; Next < Events + Length;) {
      const auto &Event = *reinterpret_cast<const inotify_event *>(Next);
      Next += sizeof Event + Event.len;
      // Events were lost, or a directory has gone.
      if (Event.len == 0)
        return stop();
      for (auto &[Directory, Each] : Watches)
        if (Each.Number == Event.wd)
          Each.examine(Directory, Event.name);
    }
}

std::optional<FileTotals> WatchedDirectories::totals(StringRef Directory) {
  if (Watches.contains(Directory))
    readChanges();
  auto Found = Watches.find(Directory);
  if (Found == Watches.end())
    return std::nullopt;
  const Watch &Known = Found->second;
  if (Known.Identity != identityOf(Directory))
    stop();
  else if (Known.Others == 0)
    return FileTotals{Known.Sizes.size(), Known.Bytes};
  return std::nullopt;
}

} // namespace hivec
