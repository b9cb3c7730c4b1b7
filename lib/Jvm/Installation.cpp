#include "Jvm/Installation.h"

#include "Basic/Environment.h"
#include "Basic/Error.h"
#include "IO/LocalFileSystem.h"
#include "IO/Path.h"
#include "IO/Process/Shell.h"
#include "Jvm/ClassIndex.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Program.h>

namespace hivec::jvm {

/// Runs the command in HIVEC_JAVA_INSTALLER, by which ./dev installs on demand, and gives the value
/// of the line NAME=value that it prints. Empty when there is none.
static std::string askInstaller(StringRef Name) {
  static const std::string Command = environmentValue("HIVEC_JAVA_INSTALLER");
  static const std::string Printed = Command.empty() ? "" : outputOfShell(Command);
  for (StringRef Line : llvm::split(Printed, '\n'))
    if (Line.consume_front(Name) && Line.consume_front("="))
      return Line.str();
  return "";
}

static std::string findJavaProgram() {
  std::string Home = environmentValue("JAVA_HOME");
  if (Home.empty()) {
    if (llvm::ErrorOr<std::string> OnPath = llvm::sys::findProgramByName("java"))
      return *OnPath;
    Home = askInstaller("JAVA_HOME");
  }
  if (Home.empty())
    fail(ErrorMsg::JAVA_UNAVAILABLE,
         "this needs Java: install a JDK, 8 to 21, and set JAVA_HOME or put java on PATH");
  std::string Program = path::join(Home, "bin/java");
  if (!localDisk().exists(Program))
    fail(ErrorMsg::JAVA_UNAVAILABLE,
         "JAVA_HOME is '{}', which has no bin/java: set it to a JDK, 8 to 21", Home);
  return Program;
}

static void findJava(Installation &Found) {
  std::string Program = localDisk().realPath(findJavaProgram());
  StringRef Home = path::parentOf(path::parentOf(Program));
  Home.consume_back("/jre");
  Found.JavaHome = Home;
  for (StringRef Holder : {"lib", "jre/lib/amd64", "jre/lib/aarch64", "lib/amd64", "lib/aarch64"})
    if (Found.Library = fmt::format("{}/{}/server/libjvm.so", Home, Holder);
        localDisk().exists(Found.Library))
      return;
  fail(ErrorMsg::JAVA_UNAVAILABLE,
       "'{}' has no libjvm.so beside it: set JAVA_HOME to a JDK, 8 to 21", Program);
}

/// The JVM opens JARs one by one until it finds a class, so those that all functions need come
/// first.
static size_t startupRank(StringRef Jar) {
  static constexpr StringRef First[] = {"hive-exec",    "hive-serde",    "hive-common",
                                        "hive-storage", "hadoop-common", "hadoop-client-api",
                                        "slf4j-api"};
  return llvm::find_if(First,
                       [&](StringRef Name) { return path::baseName(Jar).starts_with(Name); }) -
         std::begin(First);
}

/// Leaves out what connects SLF4J to a logger: Hive's log is no part of its output, and starting
/// one takes longer than all the rest.
static std::vector<std::string> jarsOfDistribution(ArrayRef<std::string> Directories) {
  std::vector<std::string> Jars;
  for (const std::string &Directory : Directories)
    llvm::append_range(Jars, jarsIn(Directory));
  std::erase_if(Jars, [](StringRef Jar) {
    StringRef Name = path::baseName(Jar);
    return Name.starts_with("log4j-slf4j") || Name.starts_with("slf4j-log4j") ||
           Name.starts_with("slf4j-reload4j");
  });
  std::ranges::stable_sort(Jars, {}, startupRank);
  return Jars;
}

static std::vector<std::string> jarsOfSpark(StringRef Home) {
  return Home.empty() ? std::vector<std::string>() : jarsOfDistribution(path::join(Home, "jars"));
}

static std::vector<std::string> entriesOfClassPath(StringRef ClassPath) {
  std::vector<std::string> Entries;
  for (StringRef Entry : llvm::split(ClassPath, ':'))
    if (Entry = Entry.trim(); Entry.consume_back("*"))
      llvm::append_range(Entries, jarsIn(path::absolute(Entry)));
    else if (!Entry.empty() && localDisk().exists(Entry))
      Entries.push_back(path::absolute(Entry));
  return Entries;
}

std::string hadoopConfigurationDirectory() {
  std::string Named = environmentValue("HADOOP_CONF_DIR"), Home = environmentValue("HADOOP_HOME");
  return Named.empty() && !Home.empty() ? path::join(Home, "etc/hadoop") : Named;
}

std::vector<std::string> findHadoopClassPath() {
  std::string ClassPath =
      hadoopConfigurationDirectory() + ":" + environmentValue("HADOOP_CLASSPATH");
  if (std::string Home = environmentValue("HADOOP_HOME"); !Home.empty())
    for (StringRef Part : {"hdfs", "hdfs/lib", "tools/lib"})
      ClassPath += fmt::format(":{}/share/hadoop/{}/*", Home, Part);
  return entriesOfClassPath(ClassPath);
}

std::vector<std::string> findHiveClassPath(StringRef ClassPath) {
  if (!ClassPath.empty())
    return entriesOfClassPath(ClassPath);
  std::string Hive = environmentValue("HIVE_HOME"), Hadoop = environmentValue("HADOOP_HOME");
  if (Hive.empty())
    return jarsOfSpark(environmentValue("SPARK_HOME"));
  std::vector<std::string> Entries = {path::join(Hive, "lib"), path::join(Hive, "auxlib")};
  // Apache's layout, and then that of the vendors.
  for (StringRef Part : {"share/hadoop/common", "share/hadoop/common/lib", "share/hadoop/mapreduce",
                         "share/hadoop/hdfs", "client"})
    if (!Hadoop.empty())
      Entries.push_back(path::join(Hadoop, Part));
  return jarsOfDistribution(Entries);
}

bool isOnClassPath(ArrayRef<std::string> ClassPath, StringRef Class) {
  return llvm::any_of(ClassPath, [&](StringRef Entry) {
    try {
      return holdsClass(Entry, Class);
    } catch (const Error &) { // The JVM passes over what is no JAR, too.
      return false;
    }
  });
}

Installation findInstallation(StringRef ClassPath) {
  Installation Found;
  findJava(Found);
  Found.HiveClassPath = findHiveClassPath(ClassPath);
  StringRef Source = !ClassPath.empty()                        ? "hivec.java.classpath"
                     : !environmentValue("HIVE_HOME").empty()  ? "HIVE_HOME"
                     : !environmentValue("SPARK_HOME").empty() ? "SPARK_HOME"
                                                               : "";
  if (Source.empty())
    Found.HiveClassPath = jarsOfSpark(askInstaller("SPARK_HOME"));
  if (!isOnClassPath(Found.HiveClassPath, "org.apache.hadoop.hive.ql.udf.generic.GenericUDF"))
    fail(ErrorMsg::JAVA_UNAVAILABLE,
         "this needs Hive's classes{}: install pyspark and set SPARK_HOME to its folder, or set "
         "HIVE_HOME or hivec.java.classpath",
         Source.empty() ? "" : fmt::format(", which {} does not have", Source));
  if (!isOnClassPath(Found.HiveClassPath, "org.apache.hadoop.io.Text"))
    fail(ErrorMsg::JAVA_UNAVAILABLE,
         "this needs Hadoop's classes, which {} does not have: install Hadoop and {}", Source,
         Source == "HIVE_HOME" ? "set HADOOP_HOME" : "add what `hadoop classpath` prints");
  return Found;
}

bool Installation::hasModules() const {
  return localDisk().exists(path::join(JavaHome, "lib/modules"));
}

} // namespace hivec::jvm
