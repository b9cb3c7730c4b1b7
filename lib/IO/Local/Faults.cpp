#include "IO/Local/Faults.h"

#include "IO/FileError.h"

#include <atomic>
#include <csignal>

namespace hivec::local {
namespace {

struct Fault {
  uint64_t Step = 0; ///< 0: no fault.
  int Code = 0;      ///< 0: kill the process.
  bool Lasting = false;
};

Fault readFault() {
  const char *Text = std::getenv("HIVEC_FAULT");
  if (!Text || !*Text)
    return {};
  auto [Kind, Step] = StringRef(Text).split(':');
  Fault Result;
  Result.Lasting = Step.consume_back("+");
  Result.Code = Kind == "enospc" ? ENOSPC : Kind == "eio" ? EIO : 0;
  if (Step.getAsInteger(10, Result.Step) || (!Result.Code && Kind != "kill"))
    fail(ErrorMsg::INVALID_SETTING, "HIVEC_FAULT is '{}', not kill:N, enospc:N or eio:N", Text);
  return Result;
}

} // namespace

void mutatingStep(StringRef Action, StringRef Path, Space Room) {
  static const Fault Planned = readFault();
  static std::atomic<uint64_t> Steps;
  if (!Planned.Step)
    return;
  uint64_t Step = ++Steps;
  if (Step != Planned.Step && !(Planned.Lasting && Step > Planned.Step))
    return;
  if (!Planned.Code)
    std::raise(SIGKILL);
  if (Planned.Code != ENOSPC || Room == Space::Needed)
    failOn(Action, Path, Planned.Code);
}

} // namespace hivec::local
