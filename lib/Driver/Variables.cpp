#include "Driver/Variables.h"

#include "Storage/FileSystem.h"

#include <llvm/Support/Process.h>

#include <pwd.h>
#include <unistd.h>

namespace hivec {

static const std::string &processUser() {
  static const std::string Name = [] {
    const passwd *User = getpwuid(geteuid());
    return User ? std::string(User->pw_name) : std::to_string(geteuid());
  }();
  return Name;
}

std::optional<std::string> Variables::systemProperty(StringRef Name) const {
  if (auto It = System.find(Name); It != System.end())
    return It->second;
  if (!SeesProcess)
    return std::nullopt;
  if (Name == "user.name")
    return processUser();
  if (Name == "user.dir")
    return fs::absolute(".");
  if (Name == "user.home")
    return llvm::sys::Process::GetEnv("HOME");
  if (Name == "java.io.tmpdir")
    return llvm::sys::Process::GetEnv("TMPDIR").value_or("/tmp");
  return std::nullopt;
}

std::optional<std::string> Variables::lookUp(StringRef Name, const Settings &Conf) const {
  if (Name.consume_front("system:"))
    return systemProperty(Name);
  if (Name.consume_front("env:"))
    return SeesProcess ? llvm::sys::Process::GetEnv(Name) : std::nullopt;
  if (!Name.consume_front("hiveconf:")) {
    bool OnlyHivevar = Name.consume_front("hivevar:");
    if (auto It = Hivevars.find(Name); It != Hivevars.end())
      return It->second;
    if (OnlyHivevar)
      return std::nullopt;
  }
  std::optional<StringRef> Value = Conf.find(Name);
  return Value ? std::optional(Value->str()) : std::nullopt;
}

} // namespace hivec
