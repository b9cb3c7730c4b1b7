#include "Driver/Dfs.h"

#include "Basic/Error.h"
#include "IO/FileError.h"
#include "IO/LocalFileSystem.h"
#include "IO/Path.h"
#include "Warehouse/DataFiles.h"
#include "Warehouse/Disposal.h"
#include "Warehouse/FileChanges.h"
#include "Warehouse/MetastoreSession.h"
#include "Warehouse/Transaction.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FileSystem.h>

#include <fmt/chrono.h>

#include <filesystem>
#include <grp.h>
#include <pwd.h>
#include <sys/stat.h>

namespace hivec {
namespace {

class FileShell {
public:
  explicit FileShell(MetastoreSession &Session) : Places(Session.mounts()), Txn(Session) {}

  std::string run(ArrayRef<std::string> Words);

private:
  struct Verb {
    StringRef Name;
    void (FileShell::*Run)();
    size_t FewestPaths;
    StringRef Flags;   ///< The letters that it takes.
    StringRef Implied; ///< The letters that its name stands for.
  };

  bool has(char Flag) const { return StringRef(Flags).contains_insensitive(Flag); }

  std::string place(StringRef Text, Mounts::Access Mode, bool Local = false) const {
    return Local ? Places.resolveLocal(Text, Mode) : Places.resolve(Text, Mode);
  }

  std::vector<FileStatus> matches(ArrayRef<std::string> Patterns, bool Local = false) const {
    std::vector<FileStatus> All;
    for (const std::string &Pattern : Patterns) {
      std::vector<FileStatus> Found = localDisk().glob(place(Pattern, Mounts::Read, Local));
      if (Found.empty() && !(has('f') && Name.starts_with("rm")))
        fail(ErrorMsg::COMMAND_FAILED, "dfs -{}: '{}' does not exist", Name, Pattern);
      llvm::append_range(All, Found);
    }
    return All;
  }

  /// Visits File and, for a directory, all under it.
  static void walk(const FileStatus &File, function_ref<void(const FileStatus &)> Visit) {
    Visit(File);
    if (File.IsDirectory && !llvm::sys::fs::is_symlink_file(File.Path))
      for (const FileStatus &Child : localDisk().list(File.Path))
        walk(Child, Visit);
  }

  void printEntry(const FileStatus &File) {
    struct stat Info{};
    if (::stat(File.Path.c_str(), &Info))
      failOn("examine", File.Path, errno);
    std::string Mode = File.IsDirectory ? "d" : "-";
    for (int Bit = 8; Bit >= 0; --Bit)
      Mode += Info.st_mode >> Bit & 1 ? "xwr"[Bit % 3] : '-';
    std::tm Time{};
    localtime_r(&Info.st_mtime, &Time);
    const passwd *User = getpwuid(Info.st_uid);
    const group *Group = getgrgid(Info.st_gid);
    Out += fmt::format("{}   {} {} {} {:10} {:%Y-%m-%d %H:%M} {}\n", Mode,
                       File.IsDirectory ? '-' : '1', User ? User->pw_name : "-",
                       Group ? Group->gr_name : "-", File.Size, Time, File.Path);
  }

  void list() {
    for (const FileStatus &File : matches(Paths)) {
      if (!File.IsDirectory || has('d')) {
        printEntry(File);
        continue;
      }
      std::vector<FileStatus> Children = localDisk().list(File.Path);
      if (!has('r') && !Children.empty())
        Out += fmt::format("Found {} items\n", Children.size());
      for (const FileStatus &Child : Children)
        has('r') ? walk(Child, [&](auto &Entry) { printEntry(Entry); }) : printEntry(Child);
    }
  }

  void cat() {
    for (const FileStatus &File : matches(Paths))
      Out += localDisk().readFile(File.Path);
  }

  void makeDirectory() {
    for (const std::string &Text : Paths) {
      std::string Path = place(Text, Mounts::Write);
      if (!has('p') && localDisk().exists(Path))
        fail(ErrorMsg::COMMAND_FAILED, "dfs -mkdir: '{}' exists", Text);
      Txn.changes().makeDirectory(Path);
    }
  }

  void touch() {
    for (const std::string &Text : Paths) {
      std::string Path = place(Text, Mounts::Write);
      if (auto File = localDisk().status(Path); File && (File->IsDirectory || File->Size))
        fail(ErrorMsg::COMMAND_FAILED, "dfs -touchz: '{}' is not an empty file", Text);
      Txn.changes().placeFile(Path, [](StringRef Draft) { localDisk().writeFile(Draft, ""); });
    }
  }

  void remove() {
    for (const FileStatus &File : matches(Paths)) {
      if (Name == "rmdir" && (!File.IsDirectory || !Txn.files().list(File.Path).empty()))
        fail(ErrorMsg::COMMAND_FAILED, "dfs -rmdir: '{}' is not an empty directory", File.Path);
      if (Name == "rm" && File.IsDirectory && !has('r'))
        fail(ErrorMsg::COMMAND_FAILED, "dfs -rm: '{}' is a directory; add -r", File.Path);
      Txn.changes().remove(File.Path);
    }
  }

  void transfer() {
    bool FromLocal = Name == "put" || Name.ends_with("FromLocal");
    bool ToLocal = Name == "get" || Name.ends_with("ToLocal");
    bool Moves = Name == "mv" || Name.starts_with("move");
    std::string Target = place(Paths.back(), Mounts::Write, ToLocal);
    std::vector<FileStatus> Sources = matches(Paths.drop_back(), FromLocal);
    bool Into = localDisk().isDirectory(Target);
    if (Sources.size() > 1 && !Into)
      fail(ErrorMsg::COMMAND_FAILED, "dfs -{}: '{}' is not a directory", Name, Paths.back());
    for (const FileStatus &Source : Sources) {
      std::string To = Into ? path::join(Target, path::baseName(Source.Path)) : Target;
      if (path::isWithin(localDisk().realPath(To), localDisk().realPath(Source.Path)))
        fail(ErrorMsg::COMMAND_FAILED, "dfs -{}: '{}' would go into itself", Name, Source.Path);
      if (Txn.files().exists(To) && (!has('f') || localDisk().isDirectory(To)))
        fail(ErrorMsg::COMMAND_FAILED, "dfs -{}: '{}' exists", Name, To);
      if (!Moves) {
        Txn.changes().placeFile(To, [&](StringRef Draft) { localDisk().copy(Source, Draft); });
        continue;
      }
      Txn.changes().move(Source.Path, To);
    }
  }

  void merge() {
    std::vector<FileStatus> Files;
    for (const FileStatus &Source : matches(Paths.drop_back()))
      llvm::append_range(Files, localDisk().listDataFiles(Source.Path));
    std::string Target = place(Paths.back(), Mounts::Write, true);
    if (llvm::any_of(Files, [&](auto &F) {
          return localDisk().realPath(F.Path) == localDisk().realPath(Target);
        }))
      fail(ErrorMsg::COMMAND_FAILED, "dfs -getmerge: '{}' is one of the inputs", Paths.back());
    if (localDisk().isDirectory(Target))
      fail(ErrorMsg::COMMAND_FAILED, "dfs -getmerge: '{}' is a directory", Paths.back());
    auto WriteTo = [&](StringRef Path) {
      std::unique_ptr<OutputFile> Merged = localDisk().create(Path);
      for (const FileStatus &File : Files)
        Merged->write(localDisk().readFile(File.Path));
      Merged->close();
    };
    // A pipe or a device, such as /dev/stdout, is written to and not replaced.
    if (std::error_code Missing; std::filesystem::is_other(Target, Missing))
      return WriteTo(Target);
    Txn.changes().placeFile(Target, WriteTo);
  }

  struct Usage {
    uint64_t Directories = 0, Files = 0, Bytes = 0;
  };
  static Usage measure(const FileStatus &Root) {
    Usage Total;
    walk(Root, [&](const FileStatus &File) {
      ++(File.IsDirectory ? Total.Directories : Total.Files);
      Total.Bytes += File.IsDirectory ? 0 : File.Size;
    });
    return Total;
  }

  void count() {
    for (const FileStatus &File : matches(Paths)) {
      Usage Total = measure(File);
      Out += fmt::format("{:12} {:12} {:18} {}\n", Total.Directories, Total.Files, Total.Bytes,
                         File.Path);
    }
  }

  void diskUsage() {
    for (const FileStatus &File : matches(Paths))
      for (const auto &Entry :
           File.IsDirectory && !has('s') ? localDisk().list(File.Path) : std::vector{File})
        Out += fmt::format("{}  {}\n", measure(Entry).Bytes, Entry.Path);
  }

  void changeMode() {
    unsigned Mode = 0;
    if (StringRef(Paths[0]).getAsInteger(8, Mode))
      notImplemented("dfs -chmod with a mode that is not octal");
    auto Change = [&](const FileStatus &File) {
      Places.checkWritable(File.Path);
      if (::chmod(File.Path.c_str(), Mode))
        failOn("change the mode of", File.Path, errno);
    };
    for (const FileStatus &File : matches(Paths.drop_front()))
      has('r') ? walk(File, Change) : Change(File);
  }

  void test() {
    for (const FileStatus &File : matches(Paths))
      if ((has('d') && !File.IsDirectory) || (has('f') && File.IsDirectory) ||
          (has('z') && File.Size) || (has('s') && !File.Size))
        fail(ErrorMsg::COMMAND_FAILED, "dfs -test -{} is false for '{}'", Flags, File.Path);
  }

  const Mounts &Places;
  /// A command changes all of its files or none, and what it removes goes to the trash.
  Transaction Txn;
  StringRef Name;
  std::string Flags, Out;
  ArrayRef<std::string> Paths;
};

std::string FileShell::run(ArrayRef<std::string> Words) {
  static constexpr Verb Verbs[] = {
      {"cat", &FileShell::cat, 1},
      {"chmod", &FileShell::changeMode, 2, "R"},
      {"copyFromLocal", &FileShell::transfer, 2, "f"},
      {"copyToLocal", &FileShell::transfer, 2, "f"},
      {"count", &FileShell::count, 1},
      {"cp", &FileShell::transfer, 2, "f"},
      {"du", &FileShell::diskUsage, 1, "s"},
      {"dus", &FileShell::diskUsage, 1, "", "s"},
      {"get", &FileShell::transfer, 2, "f"},
      {"getmerge", &FileShell::merge, 2},
      {"ls", &FileShell::list, 1, "dR"},
      {"lsr", &FileShell::list, 1, "", "R"},
      {"mkdir", &FileShell::makeDirectory, 1, "p"},
      {"moveFromLocal", &FileShell::transfer, 2},
      {"mv", &FileShell::transfer, 2},
      {"put", &FileShell::transfer, 2, "f"},
      {"rm", &FileShell::remove, 1, "frR"},
      {"rmdir", &FileShell::remove, 1},
      {"rmr", &FileShell::remove, 1, "f"},
      {"test", &FileShell::test, 1, "defsz"},
      {"touchz", &FileShell::touch, 1},
  };
  if (Words.empty() || !StringRef(Words[0]).starts_with("-"))
    fail(ErrorMsg::COMMAND_FAILED, "dfs needs a command, such as -ls");
  Name = StringRef(Words[0]).drop_front();
  const Verb *Found = llvm::find_if(Verbs, [&](const Verb &V) { return V.Name == Name; });
  if (Found == std::end(Verbs))
    notImplemented("dfs " + Words[0]);

  Flags = Found->Implied;
  for (Paths = Words.drop_front(); !Paths.empty() && Paths[0].starts_with('-');
       Paths = Paths.drop_front()) {
    if (Paths[0] == "-skipTrash" && Name.starts_with("rm")) {
      Txn.disposal().skipTrash();
      continue;
    }
    if (Paths[0].find_first_not_of(Found->Flags.str(), 1) != std::string::npos)
      notImplemented(fmt::format("dfs -{} {}", Name, Paths[0]));
    Flags += Paths[0].substr(1);
  }
  if (Paths.size() < Found->FewestPaths)
    fail(ErrorMsg::COMMAND_FAILED, "dfs -{} needs at least {} argument(s)", Name,
         Found->FewestPaths);
  (this->*Found->Run)();
  Txn.commit();
  return std::move(Out);
}

} // namespace

std::vector<std::string> splitArguments(StringRef Text) {
  std::vector<std::string> Words;
  bool InWord = false;
  char Quote = 0;
  for (char C : Text) {
    if (!Quote && llvm::isSpace(C)) {
      InWord = false;
      continue;
    }
    if (!std::exchange(InWord, true))
      Words.emplace_back();
    if (Quote ? C == Quote : C == '\'' || C == '"')
      Quote = Quote ? 0 : C;
    else
      Words.back() += C;
  }
  return Words;
}

std::string runDfs(StringRef Arguments, MetastoreSession &Session) {
  return FileShell(Session).run(splitArguments(Arguments));
}

} // namespace hivec
