#include "Spark/SparkProcess.h"

#include "Basic/Error.h"
#include "Basic/Json.h"
#include "Basic/Type.h"
#include "Emit/Spark/SparkQuery.h"
#include "IO/Local/SystemCalls.h"
#include "IO/LocalFileSystem.h"
#include "IO/Path.h"
#include "Java/DateTime.h"

#include <llvm/Support/Process.h>
#include <llvm/Support/Program.h>
#include <llvm/Support/xxhash.h>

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

SparkProcess::SparkProcess(StringRef Master, const TimeZone &Zone) {
  std::string Program = Mailbox.file("spark_driver.py"), LogPath = Mailbox.file("log");
  std::vector<std::string> Words = {findSparkSubmit()};
  if (!Master.empty())
    llvm::append_values(Words, "--master", Master.str());
  llvm::append_values(Words, Program, Mailbox.path(), std::to_string(getpid()),
                      std::string(Zone.name()));
  localDisk().writeFile(Program, DriverProgram);
  local::Descriptor NoInput("open", "/dev/null", O_RDONLY);
  local::Descriptor Log("create", LogPath, O_WRONLY | O_CREAT);
  Child.emplace(Process::Launch{.Words = std::move(Words)},
                Process::Streams{NoInput.number(), Log.number(), Log.number()},
                ErrorMsg::ENGINE_FAILED);
}

SparkProcess::~SparkProcess() { Child->terminate(); }

bool SparkProcess::isAlive() { return !Child->poll(); }

void SparkProcess::run(ArrayRef<std::string> Statements, const std::atomic<bool> &Cancelled) {
  ask(llvm::json::Object{{"run", llvm::json::Array(llvm::map_range(Statements, jsonText))}},
      Cancelled);
}

/// Spark misreads a path with a space, and refuses two JARs of one name, so each gets a plain one.
void SparkProcess::addJar(StringRef Path, const std::atomic<bool> &Cancelled) {
  std::string Link = Mailbox.file(fmt::format("{:016x}.jar", llvm::xxh3_64bits(Path)));
  if (localDisk().exists(Link))
    return;
  localDisk().linkOrCopy(localDisk().realPath(Path), Link);
  run(spark::addJarStatement(Link), Cancelled);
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
      Child->terminate();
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
