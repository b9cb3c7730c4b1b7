#include "Project/Testing/TestRunner.h"

#include "Basic/Limits.h"
#include "IO/LocalFileSystem.h"
#include "Project/Project.h"
#include "Project/Testing/JUnit.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Threading.h>
#include <llvm/Support/thread.h>

namespace hivec {

bool runTests(const SessionOptions &Options, const TestSuite &Suite) {
  std::vector<std::string> Roots =
      Suite.Paths.empty() ? std::vector<std::string>{"."} : Suite.Paths;
  std::vector<std::string> Tests = findFiles(Roots, {".test.yaml", ".test.yml"});
  if (Tests.empty())
    fail(ErrorMsg::FILE_ERROR, "no *.test.yaml files under '{}'", Roots[0]);

  std::vector<std::vector<TestResult>> ByFile(Tests.size());
  std::atomic<size_t> Next = 0;
  std::vector<llvm::thread> Workers;
  for (size_t I =
           std::min<size_t>(Tests.size(), llvm::hardware_concurrency().compute_thread_count());
       I; --I)
    Workers.emplace_back(std::optional(ThreadStackSize), [&] {
      for (size_t Index = 0; (Index = Next++) < Tests.size();)
        ByFile[Index] = runTestFile(Tests[Index], Options, Suite);
    });
  for (llvm::thread &Worker : Workers)
    Worker.join();

  std::vector<TestResult> Results;
  for (const std::vector<TestResult> &OfFile : ByFile)
    llvm::append_range(Results, OfFile);
  size_t Failures = 0;
  for (const TestResult &Result : Results) {
    Failures += Result.failed();
    StringRef Verdict = Result.failed() ? "FAIL" : Result.Updated ? "UPDATED" : "PASS";
    llvm::outs() << Verdict << ' ' << Result.Name << '\n';
    for (StringRef Line : llvm::split(Result.Problem, '\n'))
      if (!Line.empty())
        llvm::outs() << "  " << Line << '\n';
  }
  llvm::outs() << Results.size() - Failures << " passed, " << Failures << " failed\n";
  if (!Suite.JUnitPath.empty())
    localDisk().writeFile(Suite.JUnitPath, formatJUnit(Results));
  return Failures == 0;
}

} // namespace hivec
