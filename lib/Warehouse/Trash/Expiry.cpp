#include "Warehouse/Trash/Expiry.h"

#include "Basic/Environment.h"
#include "Basic/Error.h"
#include "Basic/Settings.h"
#include "IO/LocalFileSystem.h"
#include "Warehouse/Trash/Folders.h"

#include <llvm/ADT/STLExtras.h>

#include <filesystem>
#include <map>
#include <mutex>

namespace hivec::trash {

using namespace std::chrono_literals;
using Clock = std::chrono::system_clock;

static constexpr auto Grace = 1h;

Bounds::Bounds() {
  if (std::string Text = environmentValue("HIVEC_TRASH_DAYS"); !Text.empty()) {
    uint16_t Days = 0;
    if (StringRef(Text).getAsInteger(10, Days))
      fail(ErrorMsg::INVALID_SETTING, "HIVEC_TRASH_DAYS is '{}', not a number of days", Text);
    Age = std::chrono::days(Days);
  }
  if (std::string Text = environmentValue("HIVEC_TRASH_SIZE"); !Text.empty()) {
    if (parseSize(Text).value_or(-1) < 0)
      fail(ErrorMsg::INVALID_SETTING, "HIVEC_TRASH_SIZE is '{}', not a size such as 500MB", Text);
    Bytes = *parseSize(Text);
  }
}

static bool isNearlyFull(StringRef Bin) {
  std::error_code Unknown;
  std::filesystem::space_info Disk = std::filesystem::space(Bin.str(), Unknown);
  return Disk.available < Disk.capacity / 20;
}

size_t expire(StringRef Bin, const Bounds &Limits) {
  uint64_t Total = 0;
  size_t Evicted = 0;
  std::vector<Folder> Folders = foldersIn(Bin);
  for (const Folder &Part : llvm::reverse(Folders)) {
    auto Age = Clock::now() - Part.Time;
    if (&Part == &Folders.back() || (Age <= Limits.Age && (Total + Part.Bytes <= Limits.Bytes ||
                                                           (Age < Grace && !isNearlyFull(Bin))))) {
      Total += Part.Bytes;
      continue;
    }
    try {
      // An empty one that is new belongs to a commit under way.
      if (TrashEntry Held; readFolder(Part, Held) && (!Held.Items.empty() || Age > Grace)) {
        localDisk().remove(Part.Path);
        Evicted += Age <= Limits.Age && !Held.Items.empty();
      }
    } catch (const Error &) {
      continue; // It may be another user's.
    }
  }
  return Evicted;
}

bool isDue(const std::string &Bin, uint64_t Added, const Bounds &Limits) {
  struct Progress {
    Clock::time_point LastLook;
    uint64_t Bytes = 0;
  };
  static std::mutex Mutex;
  static std::map<std::string, Progress> Bins;
  std::lock_guard Lock(Mutex);
  Progress &Since = Bins[Bin];
  Since.Bytes += Added;
  if (Since.Bytes < Limits.Bytes / 100 && Clock::now() - Since.LastLook < 1h)
    return false;
  Since = {Clock::now()};
  return true;
}

} // namespace hivec::trash
