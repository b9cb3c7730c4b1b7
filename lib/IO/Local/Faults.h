// Lets a test break the local disk at a chosen moment.
//
// HIVEC_FAULT=kill:N, enospc:N or eio:N makes the process's Nth mutating step (create, write, sync,
// mkdir, rename, link, remove) die by SIGKILL or fail. With a trailing '+', as in enospc:3+, every
// later step fails too. As on a real disk, removing and syncing a directory need no space.
#pragma once

#include "Basic/LLVM.h"

namespace hivec::local {

enum class Space : uint8_t { Needed, NotNeeded };

/// Comes before each change to the disk. Action and Path are as for failOn().
void mutatingStep(StringRef Action, StringRef Path, Space Room = Space::Needed);

} // namespace hivec::local
