#include "Spark/SparkProcess.h"

#include "Basic/Error.h"
#include "Basic/Json.h"
#include "Basic/Type.h"
#include "IO/LocalFileSystem.h"
#include "IO/Path.h"
#include "Java/DateTime.h"

#include <llvm/Support/Process.h>

#include <csignal>
#include <sys/wait.h>
#include <thread>
#include <unistd.h>

namespace hivec {

static constexpr StringRef DriverProgram =
#include "SparkDriver.inc"
    ;

static std::string findSparkSubmit() {
  if (std::optional<std::string> Home = llvm::sys::Process::GetEnv("SPARK_HOME")) {
    std::string Submit = path::join(*Home, "bin/spark-submit");
    if (!localDisk().exists(Submit))
      fail(ErrorMsg::ENGINE_FAILED, "SPARK_HOME holds no Spark: {} does not exist", Submit);
    return Submit;
  }
  llvm::ErrorOr<std::string> Found = llvm::sys::findProgramByName("spark-submit");
  if (!Found)
    fail(ErrorMsg::ENGINE_FAILED, "cannot find Spark: set SPARK_HOME, or put spark-submit on PATH");
  return *Found;
}

SparkProcess::SparkProcess(StringRef Master) {
  std::string Submit = findSparkSubmit(), Program = Mailbox.file("spark_driver.py"),
              Log = Mailbox.file("log");
  std::string Owner = std::to_string(getpid()), Problem;
  localDisk().writeFile(Program, DriverProgram);
  std::vector<StringRef> Args = {Submit};
  if (!Master.empty())
    llvm::append_values(Args, "--master", Master);
  llvm::append_values(Args, Program, Mailbox.path(), Owner, TimeZone::local().name());
  std::optional<StringRef> Redirects[] = {"", Log, Log};
  // Detached, so that Ctrl-C reaches hivec alone.
  Child =
      llvm::sys::ExecuteNoWait(Submit, Args, std::nullopt, Redirects, 0, &Problem, nullptr, nullptr,
                               /*DetachProcess=*/true);
  if (Child.Pid == llvm::sys::ProcessInfo::InvalidPid)
    fail(ErrorMsg::ENGINE_FAILED, "cannot start {}: {}", Submit, Problem);
}

SparkProcess::~SparkProcess() {
  if (!isAlive())
    return;
  kill(Child.Pid, SIGTERM);
  waitpid(Child.Pid, nullptr, 0);
}

bool SparkProcess::isAlive() {
  Exited = Exited || waitpid(Child.Pid, nullptr, WNOHANG) != 0;
  return !Exited;
}

void SparkProcess::run(ArrayRef<std::string> Statements, const std::atomic<bool> &Cancelled) {
  ask(llvm::json::Object{{"run", llvm::json::Array(llvm::map_range(Statements, jsonText))}},
      Cancelled);
}

std::vector<SparkProcess::FileFacts> SparkProcess::describe(StringRef Format,
                                                            ArrayRef<FileStatus> Files,
                                                            const std::atomic<bool> &Cancelled) {
  llvm::json::Array Paths;
  for (const FileStatus &File : Files)
    Paths.push_back(jsonText(File.Path));
  llvm::json::Object Reply =
      ask(llvm::json::Object{{"describe", std::move(Paths)}, {"format", Format}}, Cancelled);
  std::vector<FileFacts> Described;
  for (const llvm::json::Value &File : *Reply.getArray("files")) {
    const llvm::json::Object &Facts = *File.getAsObject();
    Described.push_back({Type::parse(Facts.getString("type").value_or("")),
                         Facts.getBoolean("bySpark").value_or(false)});
  }
  return Described;
}

llvm::json::Object SparkProcess::ask(llvm::json::Object Request,
                                     const std::atomic<bool> &Cancelled) {
  localDisk().writeFile(Mailbox.file("draft"), toJsonText(std::move(Request)));
  localDisk().rename(Mailbox.file("draft"), Mailbox.file("request"));
  std::optional<std::string> Text;
  while (!(Text = localDisk().readFileIfExists(Mailbox.file("reply")))) {
    if (!isAlive()) {
      constexpr size_t LogTail = 1500;
      std::string Log = localDisk().readFileIfExists(Mailbox.file("log")).value_or("");
      throw Error(ErrorMsg::ENGINE_FAILED, {}, "Spark ended unexpectedly")
          .note("its log ends: " + StringRef(Log).take_back(LogTail).trim().str());
    }
    if (Cancelled) {
      kill(Child.Pid, SIGTERM);
      Exited = waitpid(Child.Pid, nullptr, 0) != 0;
      fail(ErrorMsg::CANCELLED, "the statement was cancelled");
    }
    std::this_thread::sleep_for(std::chrono::milliseconds(5));
  }
  localDisk().remove(Mailbox.file("reply"));
  llvm::Expected<llvm::json::Value> Reply = llvm::json::parse(*Text);
  if (!Reply)
    fail(ErrorMsg::ENGINE_FAILED, "cannot read Spark's reply: {}", toString(Reply.takeError()));
  if (std::optional<StringRef> Cause = Reply->getAsObject()->getString("error"))
    fail(ErrorMsg::ENGINE_FAILED, "Spark failed: {}", *Cause);
  return std::move(*Reply->getAsObject());
}

} // namespace hivec
