#include "IO/FileError.h"

#include <system_error>

namespace hivec {

void failOn(StringRef Action, StringRef Path, int Code) {
  std::string Message =
      fmt::format("cannot {} '{}': {}", Action, Path, std::generic_category().message(Code));
  if (Code == ENOSPC || Code == EDQUOT || Code == EFBIG)
    throw DiskFull(std::move(Message));
  throw Error(ErrorMsg::FILE_ERROR, {}, std::move(Message));
}

} // namespace hivec
