#include "Jobs/SourceTree.h"

#include "Basic/Error.h"
#include "IO/LocalFileSystem.h"
#include "IO/Path.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>

#include <filesystem>

namespace hivec {

ArrayRef<StringRef> scriptExtensions() {
  static constexpr StringRef Extensions[] = {".hql",    ".sql", ".q",      ".hive",
                                             ".hiveql", ".ddl", ".hql.j2", ".sql.j2"};
  return Extensions;
}

/// Whether a tool filled the folder, with copies of the scripts or with other people's.
static bool isGeneratedFolder(StringRef Directory) {
  StringRef Name = path::baseName(Directory);
  auto HasBeside = [&](StringRef File) {
    return localDisk().exists(path::join(path::parentOf(Directory), File));
  };
  return llvm::is_contained<StringRef>({"node_modules", "site-packages", "__pycache__"}, Name) ||
         (Name == "target" &&
          (HasBeside("pom.xml") || HasBeside("build.sbt") || HasBeside("dbt_project.yml")));
}

SourceTree::SourceTree(StringRef Root, ArrayRef<std::string> Places)
    : Root(path::absolute(Root)), WorkingDirectory(path::absolute(".")) {
  for (const std::string &Place : Places)
    if (localDisk().isDirectory(Place))
      addUnder(path::absolute(Place));
    else
      Files.push_back(spell(Place));
  llvm::sort(Files);
  Files.erase(llvm::unique(Files), Files.end());
  for (StringRef File : Files)
    ByBaseName[path::baseName(File)].push_back(File);
}

void SourceTree::addUnder(const std::string &Directory) {
  using llvm::sys::fs::file_type;
  std::error_code Problem;
  for (llvm::sys::fs::directory_iterator Entry(Directory, Problem, /*follow_symlinks=*/false), End;
       Entry != End && !Problem; Entry.increment(Problem)) {
    const std::string &Path = Entry->path();
    file_type Kind = Entry->type() == file_type::type_unknown
                         ? llvm::sys::fs::get_file_type(Path, /*Follow=*/false)
                         : Entry->type();
    if (Kind == file_type::directory_file) {
      if (!path::baseName(Path).starts_with(".") && !isGeneratedFolder(Path))
        addUnder(Path);
    } else if (Kind == file_type::regular_file || llvm::sys::fs::is_regular_file(Path)) {
      Files.push_back(spell(Path));
    }
  }
}

std::string SourceTree::absolute(StringRef Path) const {
  llvm::SmallString<256> Absolute(Path);
  llvm::sys::path::make_absolute(WorkingDirectory, Absolute);
  llvm::sys::path::remove_dots(Absolute, /*remove_dot_dot=*/true);
  return Absolute.str().str();
}

std::string SourceTree::spell(StringRef Path) const {
  std::string Absolute = absolute(Path);
  StringRef Short = Absolute;
  return Short.consume_front(WorkingDirectory + "/") ? Short.str() : Absolute;
}

std::string SourceTree::nameOf(StringRef Path) const {
  std::string Absolute = absolute(Path);
  if (StringRef Short = Absolute; Short.consume_front(Root + "/"))
    return Short.str();
  return std::filesystem::path(Absolute).lexically_relative(Root);
}

std::vector<std::string> SourceTree::filesEndingIn(ArrayRef<StringRef> Extensions) const {
  std::vector<std::string> Found;
  llvm::copy_if(Files, std::back_inserter(Found), [&](StringRef File) {
    return llvm::any_of(Extensions, [&](StringRef End) { return File.ends_with_insensitive(End); });
  });
  return Found;
}

Script SourceTree::read(StringRef Path) const {
  std::string Name = spell(Path);
  if (!llvm::binary_search(Files, Name))
    return nullptr;
  std::lock_guard Lock(Mutex);
  auto [Entry, IsNew] = Read.try_emplace(Name);
  if (IsNew && localDisk().isReadable(Name))
    Entry->second = std::make_shared<SourceFile>(Name, localDisk().readFile(Name));
  return Entry->second;
}

void SourceTree::replace(Script File) {
  std::lock_guard Lock(Mutex);
  Script &Known = Read[File->name()];
  Known = std::move(File);
}

/// How many components the two ranges start with alike.
template <typename Iterator>
static size_t sharedComponents(Iterator First, Iterator FirstEnd, Iterator Other,
                               Iterator OtherEnd) {
  size_t Count = 0;
  for (; First != FirstEnd && Other != OtherEnd && *First == *Other; ++First, ++Other)
    ++Count;
  return Count;
}

Script SourceTree::find(StringRef Written, StringRef Directory) const {
  namespace paths = llvm::sys::path;
  if (Script Exact =
          read(Written.starts_with("/") || Directory.empty() ? Written.str()
                                                             : path::join(Directory, Written)))
    return Exact;
  auto Named = ByBaseName.find(path::baseName(Written));
  if (Named == ByBaseName.end())
    return nullptr;
  llvm::SmallString<256> Wanted(Written);
  paths::remove_dots(Wanted, /*remove_dot_dot=*/true);
  std::string Near = spell(Directory);
  std::pair<size_t, size_t> Best;
  StringRef Found;
  for (StringRef File : Named->second) {
    std::pair Score(sharedComponents(paths::rbegin(File), paths::rend(File), paths::rbegin(Wanted),
                                     paths::rend(Wanted)),
                    sharedComponents(paths::begin(File), paths::end(File), paths::begin(Near),
                                     paths::end(Near)));
    if (Score >= Best)
      Found = Score > Best ? File : "";
    Best = std::max(Best, Score);
  }
  return Found.empty() ? nullptr : read(Found);
}

} // namespace hivec
