#include "Project/Testing/Update/SharedFiles.h"

#include "IO/LocalFileSystem.h"
#include "IO/Path.h"
#include "Project/Repository.h"

#include <llvm/ADT/STLExtras.h>

namespace hivec {

static void addRealPath(std::vector<std::string> &Paths, StringRef Path) {
  if (!Path.empty())
    Paths.push_back(localDisk().realPath(Path));
}

std::vector<std::string> rawPathsOf(const TestSpec &Test) {
  std::vector<std::string> Paths;
  for (const FileContent &Each : llvm::make_second_range(Test.Files))
    addRealPath(Paths, Each.Path);
  for (const TestInput &Input : Test.Inputs)
    for (const RawFiles &Each : Input.Raw)
      addRealPath(Paths, Each.Content.Path);
  return Paths;
}

void SharedFiles::addReader(const std::string &TestPath) {
  auto [Entry, IsNew] = Readers.try_emplace(localDisk().realPath(TestPath), Reader{TestPath});
  if (!IsNew || !localDisk().isReadable(TestPath))
    return;
  std::vector<std::string> &Paths = Entry->second.Paths;
  try {
    YamlFile File(TestPath);
    YamlLayout Layout(File);
    for (const YAML::Node &Document : File.documents())
      for (const TestPlace &Place : findTests(File, Document, 0)) {
        TestSpec Test(File, Layout, Place);
        llvm::append_range(Paths, rawPathsOf(Test));
        for (const TestInput &Input : Test.Inputs)
          for (const RowSource &Each : Input.Rows)
            addRealPath(Paths, Each.Path);
        for (const Expectation &Each : Test.Expectations)
          addRealPath(Paths, Each.Source.Path);
      }
  } catch (const std::exception &) { // It is broken, which running it reports, or has just gone.
    Entry->second.UnreadableText = localDisk().readFileIfExists(TestPath).value_or("");
  }
}

void SharedFiles::addReadersUnder(const std::string &Folder) {
  if (Searched.insert(Folder).second)
    for (const std::string &Each : SourceTree(Folder, Folder).filesEndingIn(TestFileEndings))
      addReader(Each);
}

/// The Git work tree that holds Folder, or else Folder.
static std::string workTreeOf(StringRef Folder) {
  for (StringRef Above = Folder; Above.size() > 1; Above = path::parentOf(Above))
    if (localDisk().exists(path::join(Above, ".git")))
      return Above.str();
  return Folder.str();
}

std::optional<std::string> SharedFiles::findOtherReader(StringRef Path, StringRef TestPath) {
  std::scoped_lock Lock(Mutex);
  std::string Wanted = localDisk().realPath(Path), Own = localDisk().realPath(TestPath);
  for (const std::string &Each : std::exchange(OfRun, {}))
    addReader(Each);
  addReadersUnder(path::parentOf(Own).str());
  addReadersUnder(path::parentOf(Wanted).str());
  addReadersUnder(Repo.config().Root.value_or(workTreeOf(path::parentOf(Own))));
  for (const auto &[RealPath, Each] : Readers)
    if (RealPath != Own &&
        (StringRef(Each.UnreadableText).contains(path::baseName(Path)) ||
         llvm::any_of(Each.Paths, [&](StringRef Read) { return path::isWithin(Wanted, Read); })))
      return Each.Name;
  return std::nullopt;
}

} // namespace hivec
