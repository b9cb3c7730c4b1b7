#include "IO/Process/Shell.h"

#include "IO/FileError.h"
#include "IO/Process/Process.h"

#include <llvm/ADT/SmallString.h>
#include <llvm/Support/Errno.h>
#include <llvm/Support/FileSystem.h>

#include <unistd.h>

namespace hivec {
namespace {

/// A temporary file without a name. A pipe would not do: one that a command hands on to a
/// background job stays open after the command has ended.
class StreamFile {
public:
  explicit StreamFile(StringRef Content = {}) {
    llvm::SmallString<128> Path;
    if (std::error_code Problem = llvm::sys::fs::createTemporaryFile("hivec", "", Number, Path))
      failOn("create", Path, Problem.value());
    ::unlink(Path.c_str());
    for (size_t Done = 0; Done < Content.size();) {
      ssize_t Count = llvm::sys::RetryAfterSignal(-1, ::pwrite, Number, Content.data() + Done,
                                                  Content.size() - Done, off_t(Done));
      if (int Code = errno; Count < 0) {
        ::close(Number);
        failOn("write", Path, Code);
      }
      Done += Count;
    }
  }
  StreamFile(const StreamFile &) = delete;
  ~StreamFile() { ::close(Number); }

  int number() const { return Number; }
  std::string content() const {
    llvm::SmallString<0> Content;
    ::lseek(Number, 0, SEEK_SET);
    if (llvm::Error Problem = llvm::sys::fs::readNativeFileToEOF(Number, Content))
      failOn("read", "a command's output", llvm::errorToErrorCode(std::move(Problem)).value());
    return Content.str().str();
  }

private:
  int Number = -1;
};

Process::Ending runToEnd(StringRef Command, Process::Streams Standard, StringRef Directory = {}) {
  return Process({.Words = {"/bin/sh", "-c", Command.str(), "sh"},
                  .Directory = Directory.str(),
                  .HasOwnGroup = false},
                 Standard, ErrorMsg::COMMAND_FAILED)
      .wait();
}

} // namespace

std::string ShellResult::describeFailure() const {
  std::string Text =
      BySignal ? "was ended by a signal" : fmt::format("exited with status {}", Status);
  StringRef Said = StringRef(Errors).trim();
  return Said.empty() ? Text : fmt::format("{}: {}", Text, Said.drop_front(Said.rfind('\n') + 1));
}

ShellResult runShell(StringRef Command, StringRef Input, StringRef Directory) {
  constexpr int NotExecutable = 126, NotFound = 127;
  StreamFile In(Input), Out, Errors;
  Process::Ending End = runToEnd(Command, {In.number(), Out.number(), Errors.number()}, Directory);
  ShellResult Result{End.Status, End.BySignal, Out.content(), Errors.content()};
  if (StringRef Said = StringRef(Result.Errors).trim();
      !Said.empty() && (End.Status == NotExecutable || End.Status == NotFound))
    fail(ErrorMsg::COMMAND_FAILED, "cannot run '{}': {}", Command, Said);
  return Result;
}

std::string outputOfShell(StringRef Command) {
  StreamFile Out;
  runToEnd(Command, {.Output = Out.number()});
  return Out.content();
}

} // namespace hivec
