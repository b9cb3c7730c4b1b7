// The verbs that change files go through one transaction, so a command changes all of its files or
// none, and what it removes goes to the trash.
#include "Driver/Dfs.h"

#include "IO/FileError.h"
#include "IO/LocalFileSystem.h"
#include "IO/Path.h"
#include "Warehouse/DataFiles.h"
#include "Warehouse/Disposal.h"
#include "Warehouse/FileChanges.h"
#include "Warehouse/MetastoreSession.h"
#include "Warehouse/Places.h"
#include "Warehouse/Remote/RemoteChanges.h"
#include "Warehouse/Remote/RemotePlaces.h"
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

/// Whether an operand is a location, to which mounts apply, or a path of this machine.
enum class Side : uint8_t { Cluster, Local };

bool isOnDisk(const FileRef &File) { return File.System == &localDisk(); }

/// Visits File and, for a directory, all under it. A link is not entered.
void walkTree(const FileStatus &File, function_ref<void(const FileStatus &)> Visit) {
  Visit(File);
  if (File.IsDirectory && !(isOnDisk(File) && llvm::sys::fs::is_symlink_file(File.Path)))
    for (const FileStatus &Child : File.System->list(File.Path))
      walkTree(Child, Visit);
}

/// A line of -ls. Only a disk has modes and owners; elsewhere all is open to all.
std::string describeEntry(const FileStatus &File) {
  StringRef User = "-", Group = "-";
  std::string Mode = File.IsDirectory ? "rwxrwxrwx" : "rw-rw-rw-";
  if (isOnDisk(File)) {
    struct stat Info{};
    if (::stat(File.Path.c_str(), &Info))
      failOn("examine", File.Path, errno);
    Mode = "rwxrwxrwx";
    for (auto [Index, Letter] : llvm::enumerate(Mode))
      if (!(Info.st_mode & S_IRUSR >> Index))
        Letter = '-';
    if (const passwd *Owner = getpwuid(Info.st_uid))
      User = Owner->pw_name;
    if (const group *Owners = getgrgid(Info.st_gid))
      Group = Owners->gr_name;
  }
  std::time_t Seconds = File.ModifiedNanos / 1'000'000'000;
  std::tm Time{};
  localtime_r(&Seconds, &Time);
  return fmt::format("{}{}   {} {} {} {:10} {:%Y-%m-%d %H:%M} {}\n", File.IsDirectory ? 'd' : '-',
                     Mode, File.IsDirectory ? '-' : '1', User, Group, File.Size, Time, File.Path);
}

struct TreeSize {
  uint64_t Directories = 0, Files = 0, Bytes = 0;
};

TreeSize measureTree(const FileStatus &Root) {
  TreeSize Total;
  walkTree(Root, [&](const FileStatus &File) {
    ++(File.IsDirectory ? Total.Directories : Total.Files);
    Total.Bytes += File.IsDirectory ? 0 : File.Size;
  });
  return Total;
}

class FileShell {
public:
  explicit FileShell(MetastoreSession &Session) : Places(Session.mounts()), Txn(Session) {}

  std::string run(ArrayRef<std::string> Words);

private:
  struct Verb {
    StringRef Name;
    void (FileShell::*Run)();
    size_t FewestPaths = 1;
    StringRef Flags;        ///< The letters that it takes.
    StringRef ImpliedFlags; ///< The letters that its name stands for.
    bool Removes = false;   ///< Then it takes -skipTrash, and with -f a missing file is no error.
  };

  void readFlags();
  /// -r and -R are one.
  bool has(char Flag) const { return StringRef(Flags).contains_insensitive(Flag); }

  template <typename... Ts>
  [[noreturn]] void refuse(fmt::format_string<Ts...> Format, Ts &&...Args) const {
    fail(ErrorMsg::COMMAND_FAILED, "dfs -{}: {}", Chosen->Name,
         fmt::format(Format, std::forward<Ts>(Args)...));
  }

  FileRef locate(StringRef Text, Mounts::Access Mode, Side Where = Side::Cluster) const {
    return Where == Side::Local ? localDisk().at(Places.resolveLocal(Text, Mode))
                                : Places.locate(Text, Mode);
  }

  std::vector<FileStatus> matches(ArrayRef<std::string> Patterns,
                                  Side Where = Side::Cluster) const {
    std::vector<FileStatus> All;
    for (const std::string &Pattern : Patterns) {
      auto [System, Path] = locate(Pattern, Mounts::Read, Where);
      std::vector<FileStatus> Found = System->glob(Path);
      if (Found.empty() && !(Chosen->Removes && has('f')))
        refuse("'{}' does not exist", Pattern);
      llvm::append_range(All, Found);
    }
    return All;
  }

  void list() {
    auto Print = [&](const FileStatus &Entry) { Out += describeEntry(Entry); };
    for (const FileStatus &File : matches(Paths)) {
      if (!File.IsDirectory || has('d')) {
        Print(File);
        continue;
      }
      std::vector<FileStatus> Children = File.System->list(File.Path);
      if (!has('r') && !Children.empty())
        Out += fmt::format("Found {} items\n", Children.size());
      for (const FileStatus &Child : Children)
        has('r') ? walkTree(Child, Print) : Print(Child);
    }
  }

  void cat() {
    for (const FileStatus &File : matches(Paths))
      Out += File.System->readFile(File.Path);
  }

  void count() {
    for (const FileStatus &File : matches(Paths)) {
      TreeSize Total = measureTree(File);
      Out += fmt::format("{:12} {:12} {:18} {}\n", Total.Directories, Total.Files, Total.Bytes,
                         File.Path);
    }
  }

  void diskUsage() {
    for (const FileStatus &File : matches(Paths))
      for (const FileStatus &Entry :
           File.IsDirectory && !has('s') ? File.System->list(File.Path) : std::vector{File})
        Out += fmt::format("{}  {}\n", measureTree(Entry).Bytes, Entry.Path);
  }

  void test() {
    for (const FileStatus &File : matches(Paths))
      if ((has('d') && !File.IsDirectory) || (has('f') && File.IsDirectory) ||
          (has('z') && File.Size) || (has('s') && !File.Size))
        fail(ErrorMsg::COMMAND_FAILED, "dfs -test -{} is false for '{}'", Flags, File.Path);
  }

  void makeDirectory() {
    for (const std::string &Text : Paths) {
      auto [System, Path] = locate(Text, Mounts::Write);
      if (!has('p') && System->exists(Path))
        refuse("'{}' exists", Text);
      Txn.changes().makeDirectory(Path);
    }
  }

  void touch() {
    for (const std::string &Text : Paths) {
      FileRef Target = locate(Text, Mounts::Write);
      if (auto File = Target.System->status(Target.Path); File && (File->IsDirectory || File->Size))
        refuse("'{}' is not an empty file", Text);
      Txn.changes().placeFile(Target.Path,
                              [&](StringRef Draft) { localDisk().writeFile(Draft, ""); });
    }
  }

  void remove() {
    for (const FileStatus &File : matches(Paths)) {
      if (File.IsDirectory && !has('r'))
        refuse("'{}' is a directory; add -r", File.Path);
      Txn.changes().remove(File.Path);
    }
  }

  void removeEmptyDirectory() {
    for (const FileStatus &File : matches(Paths)) {
      if (!File.IsDirectory || !Txn.files().list(File.Path).empty())
        refuse("'{}' is not an empty directory", File.Path);
      Txn.changes().remove(File.Path);
    }
  }

  void copy() { transfer(Transfer::Copy, Side::Cluster, Side::Cluster); }
  void copyFromLocal() { transfer(Transfer::Copy, Side::Local, Side::Cluster); }
  void copyToLocal() { transfer(Transfer::Copy, Side::Cluster, Side::Local); }
  void move() { transfer(Transfer::Move, Side::Cluster, Side::Cluster); }
  void moveFromLocal() { transfer(Transfer::Move, Side::Local, Side::Cluster); }

  void transfer(Transfer How, Side FromSide, Side ToSide) {
    FileRef Target = locate(Paths.back(), Mounts::Write, ToSide);
    std::vector<FileStatus> Sources = matches(Paths.drop_back(), FromSide);
    bool IsDirectory = Target.System->isDirectory(Target.Path);
    if (Sources.size() > 1 && !IsDirectory)
      refuse("'{}' is not a directory", Paths.back());
    for (const FileStatus &Source : Sources) {
      FileRef To = IsDirectory ? Target.child(path::baseName(Source.Path)) : Target;
      if (path::isWithin(identityOf(To.Path), identityOf(Source.Path)))
        refuse("'{}' would go into itself", Source.Path);
      if (Txn.files().exists(To.Path) && (!has('f') || To.System->isDirectory(To.Path)))
        refuse("'{}' exists", To.Path);
      if (How == Transfer::Move)
        Txn.changes().move(Source.Path, To.Path);
      else
        Txn.changes().placeFile(To.Path, [&](StringRef Draft) {
          isOnDisk(Source) ? localDisk().copy(Source, Draft)
                           : Txn.remote().session().download(Source, Draft);
        });
    }
  }

  void merge() {
    std::vector<FileStatus> Files;
    for (const FileStatus &Source : matches(Paths.drop_back()))
      llvm::append_range(Files, Source.System->listDataFiles(Source.Path));
    FileRef Target = locate(Paths.back(), Mounts::Write, Side::Local);
    if (llvm::any_of(Files, [&](const FileStatus &File) {
          return identityOf(File.Path) == identityOf(Target.Path);
        }))
      refuse("'{}' is one of the inputs", Paths.back());
    if (localDisk().isDirectory(Target.Path))
      refuse("'{}' is a directory", Paths.back());
    auto WriteTo = [&](StringRef Path) {
      std::unique_ptr<OutputFile> Merged = localDisk().create(Path);
      for (const FileStatus &File : Files)
        Merged->write(File.System->readFile(File.Path));
      Merged->close();
    };
    // A pipe or a device, such as /dev/stdout, is written to and not replaced.
    if (std::error_code Missing; std::filesystem::is_other(Target.Path, Missing))
      return WriteTo(Target.Path);
    Txn.changes().placeFile(Target.Path, WriteTo);
  }

  void changeMode() {
    unsigned Mode = 0;
    if (StringRef(Paths[0]).getAsInteger(8, Mode))
      notImplemented("dfs -chmod with a mode that is not octal");
    auto Change = [&](const FileStatus &File) {
      if (!isOnDisk(File)) {
        // A shadow has no modes, and nor has S3.
        if (Txn.remote().isWritten(File.Path) && !Location::parse(File.Path).isS3())
          notImplemented("dfs -chmod under --remote-write");
        return;
      }
      Places.checkWritable(File.Path);
      if (::chmod(File.Path.c_str(), Mode))
        failOn("change the mode of", File.Path, errno);
    };
    for (const FileStatus &File : matches(Paths.drop_front()))
      has('r') ? walkTree(File, Change) : Change(File);
  }

  const Mounts &Places;
  Transaction Txn;
  const Verb *Chosen = nullptr;
  std::string Flags, Out;
  ArrayRef<std::string> Paths;
};

/// Takes them from the front of Paths.
void FileShell::readFlags() {
  Flags = Chosen->ImpliedFlags;
  while (!Paths.empty() && Paths.front().starts_with('-')) {
    StringRef Word = Paths.consume_front();
    if (Word == "-skipTrash" && Chosen->Removes)
      Txn.disposal().skipTrash();
    else if (Word.find_first_not_of(Chosen->Flags, 1) == StringRef::npos)
      Flags += Word.drop_front();
    else
      notImplemented(fmt::format("dfs -{} {}", Chosen->Name, Word));
  }
}

std::string FileShell::run(ArrayRef<std::string> Words) {
  static constexpr Verb Verbs[] = {
      {"cat", &FileShell::cat},
      {"chmod", &FileShell::changeMode, 2, "R"},
      {"copyFromLocal", &FileShell::copyFromLocal, 2, "f"},
      {"copyToLocal", &FileShell::copyToLocal, 2, "f"},
      {"count", &FileShell::count},
      {"cp", &FileShell::copy, 2, "f"},
      {"du", &FileShell::diskUsage, 1, "s"},
      {.Name = "dus", .Run = &FileShell::diskUsage, .ImpliedFlags = "s"},
      {"get", &FileShell::copyToLocal, 2, "f"},
      {"getmerge", &FileShell::merge, 2},
      {"ls", &FileShell::list, 1, "dR"},
      {.Name = "lsr", .Run = &FileShell::list, .ImpliedFlags = "R"},
      {"mkdir", &FileShell::makeDirectory, 1, "p"},
      {"moveFromLocal", &FileShell::moveFromLocal, 2},
      {"mv", &FileShell::move, 2},
      {"put", &FileShell::copyFromLocal, 2, "f"},
      {.Name = "rm", .Run = &FileShell::remove, .Flags = "frR", .Removes = true},
      {.Name = "rmdir", .Run = &FileShell::removeEmptyDirectory, .Removes = true},
      {.Name = "rmr",
       .Run = &FileShell::remove,
       .Flags = "f",
       .ImpliedFlags = "r",
       .Removes = true},
      {"test", &FileShell::test, 1, "defsz"},
      {"touchz", &FileShell::touch},
  };
  StringRef Name = Words.empty() ? StringRef() : StringRef(Words.front());
  if (!Name.consume_front("-"))
    fail(ErrorMsg::COMMAND_FAILED, "dfs needs a command, such as -ls");
  Chosen = llvm::find_if(Verbs, [&](const Verb &Each) { return Each.Name == Name; });
  if (Chosen == std::end(Verbs))
    notImplemented("dfs " + Words.front());

  Paths = Words.drop_front();
  readFlags();
  if (Paths.size() < Chosen->FewestPaths)
    fail(ErrorMsg::COMMAND_FAILED, "dfs -{} needs at least {} argument(s)", Name,
         Chosen->FewestPaths);
  Txn.refresh();
  (this->*Chosen->Run)();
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
