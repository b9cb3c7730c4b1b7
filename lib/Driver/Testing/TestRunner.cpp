#include "Driver/Testing/TestRunner.h"

#include "Basic/Json.h"
#include "Basic/Limits.h"
#include "Driver/Project/Project.h"
#include "Driver/Testing/TestCase.h"
#include "Storage/FileSystem.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Threading.h>
#include <llvm/Support/thread.h>

#include <pugixml.hpp>

#include <sstream>

namespace hivec {

static void writeJUnit(StringRef Path, ArrayRef<std::string> Tests, ArrayRef<TestResult> Results,
                       size_t Failures) {
  // XML 1.0 cannot hold control characters, even escaped.
  auto Text = [](StringRef Raw) {
    std::string Clean = jsonText(Raw);
    std::ranges::replace_if(
        Clean, [](char C) { return uint8_t(C) < ' ' && !llvm::isSpace(C); }, '?');
    return Clean;
  };
  pugi::xml_document Document;
  pugi::xml_node Suite = Document.append_child("testsuite");
  Suite.append_attribute("name") = "hivec";
  Suite.append_attribute("tests") = Tests.size();
  Suite.append_attribute("failures") = Failures;
  for (auto [Test, Result] : llvm::zip(Tests, Results)) {
    pugi::xml_node Case = Suite.append_child("testcase");
    Case.append_attribute("classname") = "hivec";
    Case.append_attribute("name") = Text(Test).c_str();
    Case.append_attribute("time") = fmt::format("{:.3f}", Result.Seconds).c_str();
    if (Result.Problem.empty())
      continue;
    pugi::xml_node Failure = Case.append_child("failure");
    Failure.append_attribute("message") = Text(StringRef(Result.Problem).split('\n').first).c_str();
    Failure.text() = Text(Result.Problem).c_str();
  }
  std::ostringstream Xml;
  Document.save(Xml, "  ");
  fs::writeFile(Path, Xml.str());
}

bool runTests(const SessionOptions &Options, const TestSuite &Suite) {
  std::vector<std::string> Roots =
      Suite.Paths.empty() ? std::vector<std::string>{"."} : Suite.Paths;
  std::vector<std::string> Tests = findFiles(Roots, {".test.yaml", ".test.yml"});
  if (Tests.empty())
    fail(ErrorMsg::FILE_ERROR, "no *.test.yaml files under '{}'", Roots[0]);

  std::vector<TestResult> Results(Tests.size());
  std::atomic<size_t> Next = 0;
  std::vector<llvm::thread> Workers;
  for (size_t I =
           std::min<size_t>(Tests.size(), llvm::hardware_concurrency().compute_thread_count());
       I; --I)
    Workers.emplace_back(std::optional(ThreadStackSize), [&] {
      for (size_t Index = 0; (Index = Next++) < Tests.size();)
        Results[Index] = runTestCase(Tests[Index], Options, Suite);
    });
  for (llvm::thread &Worker : Workers)
    Worker.join();

  size_t Failures = 0;
  for (auto [Test, Result] : llvm::zip(Tests, Results)) {
    bool Failed = !Result.Problem.empty();
    Failures += Failed;
    llvm::outs() << (Failed ? "FAIL " : Result.Updated ? "UPDATED " : "PASS ") << Test << '\n';
    for (StringRef Line : llvm::split(Result.Problem, '\n'))
      if (!Line.empty())
        llvm::outs() << "  " << Line << '\n';
  }
  llvm::outs() << Tests.size() - Failures << " passed, " << Failures << " failed\n";
  if (!Suite.JUnitPath.empty())
    writeJUnit(Suite.JUnitPath, Tests, Results, Failures);
  return Failures == 0;
}

} // namespace hivec
