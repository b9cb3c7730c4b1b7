// The FILE_ERROR of a disk or a quota that is full, which deleting files can cure.
#pragma once

#include "Basic/Error.h"

namespace hivec::fs {

class DiskFull : public Error {
public:
  explicit DiskFull(std::string Message) : Error(ErrorMsg::FILE_ERROR, {}, std::move(Message)) {}
};

} // namespace hivec::fs
