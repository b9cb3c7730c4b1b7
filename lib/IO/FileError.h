// The errors of files, in the same words for every file system.
#pragma once

#include "Basic/Error.h"

namespace hivec {

/// The FILE_ERROR of a disk or a quota that is full, which deleting files can cure.
class DiskFull : public Error {
public:
  explicit DiskFull(std::string Message) : Error(ErrorMsg::FILE_ERROR, {}, std::move(Message)) {}
};

/// Fails with FILE_ERROR: "cannot <Action> '<Path>': <cause of errno Code>". When space ran out,
/// the error is a DiskFull.
[[noreturn]] void failOn(StringRef Action, StringRef Path, int Code);

} // namespace hivec
