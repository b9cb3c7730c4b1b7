#include "Project/Testing/TestRunner.h"

#include "Basic/Limits.h"
#include "Driver/Trial.h"
#include "IO/LocalFileSystem.h"
#include "Project/FindFiles.h"
#include "Project/Testing/JUnit.h"
#include "Project/Testing/RepositorySchema.h"
#include "Project/Testing/Update/SharedFiles.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Threading.h>
#include <llvm/Support/raw_ostream.h>
#include <llvm/Support/thread.h>

#include <list>

namespace hivec {

static std::vector<ChosenFile> chooseTestFiles(const TestSuite &Suite) {
  std::vector<ChosenFile> Files;
  for (StringRef Path : Suite.Paths.empty() ? std::vector<std::string>{"."} : Suite.Paths) {
    size_t End = std::min(Path.find(".yaml#"), Path.find(".yml#"));
    End = localDisk().exists(Path) ? StringRef::npos : Path.find('#', End);
    for (std::string &Found : findFiles(Path.take_front(End).str(), TestFileEndings)) {
      // One thread has all the tests of a file, since --update rewrites it.
      auto Known = llvm::find_if(Files, [&](const ChosenFile &Each) { return Each.Path == Found; });
      ChosenFile &File = Known == Files.end() ? Files.emplace_back(std::move(Found)) : *Known;
      if (End == StringRef::npos)
        File.IsWhole = true;
      else
        File.Names.push_back(Path.drop_front(End + 1).str());
    }
  }
  if (Files.empty())
    fail(ErrorMsg::FILE_ERROR, "no *.test.yaml files under '{}'",
         Suite.Paths.empty() ? "." : Suite.Paths[0]);
  return Files;
}

bool runTests(const SessionOptions &Options, const TestSuite &Suite) {
  std::vector<ChosenFile> Tests = chooseTestFiles(Suite);
  auto Paths = llvm::map_range(Tests, [](const ChosenFile &Each) { return Each.Path; });
  SharedFiles Files(Suite.Repo, {Paths.begin(), Paths.end()});
  std::list<SessionOptions> OptionsByVersion;
  std::list<RepositoryCache> Caches;
  std::vector<TestContext> Contexts;
  for (const Dialect &Version : Dialect::all()) {
    SessionOptions &Own = OptionsByVersion.emplace_back(Options);
    Own.Conf = underVersion(Options.Conf, Version);
    Contexts.push_back({Own, Suite, Caches.emplace_back(Suite.Repo, Suite.Init, Own), Files});
  }
  std::vector<std::vector<TestResult>> ByFile(Tests.size());
  std::atomic<size_t> Next = 0;
  std::vector<llvm::thread> Workers;
  for (size_t I =
           std::min<size_t>(Tests.size(), llvm::hardware_concurrency().compute_thread_count());
       I; --I)
    Workers.emplace_back(std::optional(ThreadStackSize), [&] {
      for (size_t Index = 0; (Index = Next++) < Tests.size();)
        ByFile[Index] = runTestFile(Tests[Index], Contexts);
    });
  for (llvm::thread &Worker : Workers)
    Worker.join();

  std::vector<TestResult> Results;
  for (const std::vector<TestResult> &OfFile : ByFile)
    llvm::append_range(Results, OfFile);
  for (const std::string &Pattern : Suite.Cases)
    if (llvm::none_of(Results, [&](const TestResult &Each) { return Each.isNamed(Pattern); }))
      Results.push_back({.Path = "--case " + Pattern, .Problem = "no test has this name\n"});
  size_t Failures = 0, Differing = 0;
  for (const TestResult &Result : Results) {
    Failures += Result.failed();
    Differing += Result.Differs;
    StringRef Verdict = Result.failed()  ? "FAIL"
                        : Result.Updated ? "UPDATED"
                        : Result.Differs ? "DIFFERS"
                                         : "PASS";
    llvm::outs() << Verdict << ' ' << Result.fullName() << '\n';
    std::string Details = Result.Problem + Result.Remarks;
    for (StringRef Line : llvm::split(Details, '\n'))
      if (!Line.empty())
        llvm::outs() << "  " << Line << '\n';
  }
  llvm::outs() << Results.size() - Failures << " passed, " << Failures << " failed"
               << (Differing ? fmt::format(", {} with rows that differ", Differing) : "") << '\n';
  if (!Suite.JUnitPath.empty())
    localDisk().writeFile(Suite.JUnitPath, formatJUnit(Results));
  return Failures == 0;
}

} // namespace hivec
