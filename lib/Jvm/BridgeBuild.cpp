#include "Jvm/BridgeBuild.h"

#include "IO/Local/SystemCalls.h"
#include "IO/LocalFileSystem.h"
#include "IO/Path.h"
#include "IO/Process/Process.h"
#include "Jvm/ClassIndex.h"

#include <llvm/ADT/ScopeExit.h>
#include <llvm/ADT/SmallString.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/xxhash.h>

namespace hivec::jvm {

static constexpr std::pair<StringRef, StringRef> BridgeSources[] = {
#include "BridgeSources.inc"
};

static void compileBridge(const Installation &Java, StringRef Directory) {
  // This finds the compiler in Java 8's tools.jar, and as a module of a later one.
  std::vector<std::string> Words = {path::join(Java.JavaHome, "bin/java"),
                                    "-XX:TieredStopAtLevel=1",
                                    "-cp",
                                    path::join(Java.JavaHome, "lib/tools.jar"),
                                    "com.sun.tools.javac.Main",
                                    "-proc:none",
                                    "-implicit:none",
                                    "-nowarn",
                                    "-d",
                                    Directory.str(),
                                    "-cp",
                                    llvm::join(Java.HiveClassPath, ":")};
  for (auto [Name, Text] : BridgeSources)
    localDisk().writeFile(Words.emplace_back(path::join(Directory, Name)), Text);
  std::string LogPath = path::join(Directory, "log");
  local::Descriptor NoInput("open", "/dev/null", O_RDONLY),
      Log("create", LogPath, O_WRONLY | O_CREAT);
  Process Compiler({std::move(Words), {"LC_ALL=C.UTF-8"}},
                   {NoInput.number(), Log.number(), Log.number()}, ErrorMsg::JAVA_UNAVAILABLE);
  if (Compiler.wait().Status == 0)
    return;
  constexpr size_t LogHead = 1000;
  std::string Printed = localDisk().readFile(LogPath);
  if (StringRef(Printed).contains("com.sun.tools.javac.Main"))
    fail(ErrorMsg::JAVA_UNAVAILABLE,
         "the Java in '{}' has no compiler: install a JDK, 8 to 21, and set JAVA_HOME to it",
         Java.JavaHome);
  throw Error(ErrorMsg::JAVA_UNAVAILABLE, {},
              fmt::format("the Java in '{}' cannot compile against Hive's classes", Java.JavaHome))
      .note("it says: " + StringRef(Printed).take_front(LogHead).trim().str());
}

/// Empty when this user has none that can be written.
static std::string bridgeCache() try {
  llvm::SmallString<128> Cache;
  if (!llvm::sys::path::cache_directory(Cache))
    return "";
  std::string Directory = path::join(Cache, "hivec/bridge");
  localDisk().createDirectories(Directory);
  return access(Directory.c_str(), W_OK) == 0 ? Directory : "";
} catch (const Error &) {
  return "";
}

BridgeClasses buildBridge(const Installation &Java) {
  std::string Inputs = stampOf(Java.Library);
  for (const std::string &Entry : Java.HiveClassPath)
    Inputs += localDisk().isDirectory(Entry) ? Entry : stampOf(Entry);
  for (auto [Name, Text] : BridgeSources)
    Inputs += Text;
  std::string Cache = bridgeCache();
  std::string Kept = path::join(Cache, fmt::format("{:016x}", llvm::xxh3_64bits(Inputs)));
  if (!Cache.empty() && localDisk().exists(Kept))
    return {Kept};

  constexpr StringRef Prefix = "hivec-bridge-";
  std::string Draft = Cache.empty() ? localDisk().createScratchDirectory(Prefix)
                                    : localDisk().createUniqueDirectory(Cache, Prefix);
  llvm::scope_exit Remove([&] { std::ignore = llvm::sys::fs::remove_directories(Draft); });
  compileBridge(Java, Draft);
  if (Cache.empty()) {
    Remove.release();
    return {Draft, /*IsTemporary=*/true};
  }
  for (const FileStatus &File : localDisk().listDataFiles(Draft, /*Recursive=*/true))
    localDisk().sync(File.Path);
  // This fails when another process was sooner, with the same result.
  std::ignore = llvm::sys::fs::rename(Draft, Kept);
  return {Kept};
}

} // namespace hivec::jvm
