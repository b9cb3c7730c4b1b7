#include "Driver/Shell.h"

#include "Basic/Error.h"
#include "Driver/TemporaryDirectory.h"
#include "IO/LocalFileSystem.h"

#include <llvm/Support/Program.h>

namespace hivec {

std::string ShellResult::describeFailure() const {
  std::string Text =
      Status < 0 ? "was ended by a signal" : fmt::format("exited with status {}", Status);
  StringRef Said = StringRef(Errors).trim();
  return Said.empty() ? Text : fmt::format("{}: {}", Text, Said.drop_front(Said.rfind('\n') + 1));
}

ShellResult runShell(StringRef Command, StringRef Input, StringRef Directory) {
  TemporaryDirectory Scratch;
  std::string In = Scratch.file("in"), Out = Scratch.file("out"), Err = Scratch.file("err");
  localDisk().writeFile(In, Input);
  StringRef Args[] = {
      "sh",   "-c", R"(cd "$1" && exec sh -c "$2")", "sh", Directory.empty() ? "." : Directory,
      Command};
  std::optional<StringRef> Redirects[] = {In, Out, Err};
  std::string Problem;
  bool NeverRan = false;
  int Status = llvm::sys::ExecuteAndWait("/bin/sh", Args, std::nullopt, Redirects, 0, 0, &Problem,
                                         &NeverRan);
  // LLVM takes the shell's "not found" status for its own, and has no output to show then.
  std::string Errors = localDisk().readFileIfExists(Err).value_or("");
  if (Status == -1)
    fail(ErrorMsg::COMMAND_FAILED, "cannot run '{}': {}", Command,
         Errors.empty() ? StringRef(Problem) : StringRef(Errors).trim());
  return {Status, localDisk().readFile(Out), std::move(Errors)};
}

} // namespace hivec
