#include "Jvm/Launch.h"

#include "Basic/Error.h"
#include "Jvm/BridgeBuild.h"

#include <llvm/ADT/ScopeExit.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/raw_ostream.h>

#include <atomic>
#include <clocale>
#include <cstdarg>
#include <cstdlib>
#include <dlfcn.h>

namespace hivec::jvm {
namespace {

struct Ending {
  Launched Jvm;
  jni::Method Exit;
  BridgeClasses Classes;
  std::atomic<bool> IsHivecs = false;
};

/// It is never destroyed, since it is needed while the process exits.
Ending &ending() {
  static auto *TheEnding = new Ending();
  return *TheEnding;
}

/// The JVM calls this in place of exit(). After a class's System.exit(0), a job must not seem done.
[[noreturn]] void onJavaExit(int32_t Status) {
  if (ending().Classes.IsTemporary)
    std::ignore = llvm::sys::fs::remove_directories(ending().Classes.Directory);
  if (ending().IsHivecs)
    std::_Exit(Status);
  fmt::print(stderr,
             "hivec: error: Java ended the process with status {}, as System.exit does; the "
             "statement changed nothing [Error {}]\n",
             Status, int(ErrorMsg::FUNCTION_FAILED));
  std::_Exit(1);
}

/// Runs Java's shutdown hooks, and ends the process before the JVM's static objects are destroyed
/// under its threads.
void exitThroughJava(int Status, void *) {
  std::fflush(nullptr);
  ending().IsHivecs = true;
  jni::Value Argument{.Integer = Status};
  if (jni::Environment *Own = ending().Jvm.Vm->attachAsDaemon())
    Own->callStatic(ending().Jvm.Bridge, ending().Exit, &Argument);
  onJavaExit(Status);
}

/// What the JVM prints must not get among the results. It prints to its own log files this way too.
int32_t printToErrors(FILE *Stream, const char *Format, va_list Args) {
  return std::vfprintf(Stream == stdout ? stderr : Stream, Format, Args);
}

std::vector<std::string> optionsFor(const Installation &Java, StringRef BridgeDirectory) {
  std::vector<std::string> Options = {
      fmt::format("-Djava.class.path={}:{}", BridgeDirectory, llvm::join(Java.HiveClassPath, ":")),
      "-Xrs", // Ctrl-C and the other signals stay hivec's.
      "-XX:-UsePerfData",
      // Rows' objects die young, and a nursery that grows to gigabytes costs more in fresh pages
      // than it saves. Without the second, threads contend for the collector's marks.
      "-XX:MaxNewSize=160m", "-XX:+UseCondCardMark",
      // So that a row's way from the request through the class to the reply is compiled as one.
      "-XX:MaxInlineLevel=20", "-XX:InlineSmallCode=5000", "-XX:-OmitStackTraceInFastThrow",
      "-XX:+DisplayVMOutputToStderr", "-Dfile.encoding=UTF-8",
      "-Dsun.zip.disableMemoryMapping=true", // A JAR may be built again while it is open.
      "-Djava.awt.headless=true",
      "-Dorg.apache.commons.logging.Log=org.apache.commons.logging.impl.NoOpLog"};
  // Hive, and classes written for Java 8, reach into these.
  for (StringRef Package : {"java.io", "java.lang", "java.lang.reflect", "java.net", "java.nio",
                            "java.text", "java.util", "java.util.concurrent",
                            "java.util.concurrent.atomic", "java.util.regex", "sun.nio.ch"})
    if (Java.hasModules())
      Options.push_back(fmt::format("--add-opens=java.base/{}=ALL-UNNAMED", Package));
  return Options;
}

} // namespace

Launched launch(const Installation &Java) {
  static bool HasTried = false;
  if (HasTried)
    fail(ErrorMsg::JAVA_UNAVAILABLE, "the JVM did not start, and a process can try only once");
  void *Library = dlopen(Java.Library.c_str(), RTLD_NOW | RTLD_GLOBAL);
  auto Create =
      reinterpret_cast<jni::Create>(Library ? dlsym(Library, "JNI_CreateJavaVM") : nullptr);
  if (!Create)
    fail(ErrorMsg::JAVA_UNAVAILABLE, "cannot load the JVM: {}", dlerror());
  ending().Classes = buildBridge(Java);

  std::vector<std::string> Texts = optionsFor(Java, ending().Classes.Directory);
  std::vector<jni::Option> Options = {{"exit", reinterpret_cast<void *>(onJavaExit)},
                                      {"vfprintf", reinterpret_cast<void *>(printToErrors)}};
  for (const std::string &Text : Texts)
    Options.push_back({Text.c_str()});
  jni::StartArguments Arguments{jni::Version8, int32_t(Options.size()), Options.data(), true};
  Launched &Jvm = ending().Jvm;
  jni::Environment *Own = nullptr;
  HasTried = true;
  // The JVM sets the locale of the whole process, and takes the encoding of paths from this
  // thread's.
  static const locale_t Utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
  llvm::scope_exit RestoreLocales(
      [OfProcess = std::string(std::setlocale(LC_ALL, nullptr)), OfThread = uselocale(Utf8)] {
        std::setlocale(LC_ALL, OfProcess.c_str());
        uselocale(OfThread);
      });
  if (int32_t Status = Create(&Jvm.Vm, &Own, &Arguments))
    fail(ErrorMsg::JAVA_UNAVAILABLE, "the JVM of '{}' did not start, with status {}", Java.JavaHome,
         Status);
  llvm::scope_exit Detach([&] { Jvm.Vm->detach(); });

  jni::Object Bridge = Own->findClass("hivec/bridge/Bridge");
  if (!Bridge) {
    Own->printException();
    fail(ErrorMsg::JAVA_UNAVAILABLE, "cannot load the classes in '{}': remove that folder",
         ending().Classes.Directory);
  }
  Jvm.Bridge = Own->newGlobal(Bridge);
  Jvm.Call = Own->findStatic(Bridge, "call", "(Ljava/nio/ByteBuffer;)Ljava/nio/ByteBuffer;");
  Jvm.CurrentThread = Own->findStatic(Bridge, "currentThread", "()Ljava/lang/Thread;");
  Jvm.Interrupt =
      Own->findStatic(Bridge, "interrupt", "(Ljava/lang/Thread;I)Ljava/lang/Throwable;");
  ending().Exit = Own->findStatic(Bridge, "exit", "(I)Ljava/lang/Object;");
  on_exit(exitThroughJava, nullptr);
  return Jvm;
}

} // namespace hivec::jvm
