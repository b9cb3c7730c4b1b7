// Keeps the bins within their bounds of age and size.
#pragma once

#include "Basic/LLVM.h"

#include <chrono>
#include <string>

namespace hivec::trash {

/// These come from the environment, so that no script or client can empty the user's trash.
struct Bounds {
  /// Fails for a variable that is not valid.
  Bounds();

  std::chrono::days Age{30};
  uint64_t Bytes = uint64_t(10) << 30;
};

/// Goes through Bin from its newest folder to its oldest, and deletes each that is too old, or that
/// does not fit in the size beside those kept so far. The newest always stays, since a notice has
/// just promised it. One that is less than an hour old may exceed the size unless the disk is
/// nearly full, so that the user has time to notice a mistake. A folder whose commit may yet be
/// undone stays too.
///
/// Gives the number of entries that went for lack of room.
size_t expire(StringRef Bin, const Bounds &Limits);

/// Whether this process has added enough to Bin, or waited long enough, to look at all of it again.
bool isDue(const std::string &Bin, uint64_t Added, const Bounds &Limits);

} // namespace hivec::trash
