#include "Project/Testing/TestFile.h"

#include "Basic/Stopwatch.h"
#include "Project/Testing/TestCase.h"
#include "Project/Testing/Update/Expectations.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/GlobPattern.h>

#include <chrono>

namespace hivec {

std::string TestResult::fullName() const {
  return (Name.empty() ? Path : Path + "#" + Name) +
         (Version.empty() ? "" : fmt::format(" (Hive {})", Version));
}

bool TestResult::isNamed(StringRef Pattern) const {
  std::optional<llvm::GlobPattern> Glob =
      llvm::expectedToOptional(llvm::GlobPattern::create(Pattern));
  StringRef OfDocument = StringRef(Name).drop_back(OwnName.size()).rtrim('/');
  return llvm::any_of(ArrayRef<StringRef>({Name, OwnName, OfDocument}), [&](StringRef Each) {
    return !Each.empty() && (Each == Pattern || (Glob && Glob->match(Each)));
  });
}

namespace {

/// Runs Action, and makes its failure the test's.
void catchProblem(TestResult &Result, function_ref<void()> Action) {
  try {
    Action();
  } catch (const Error &Failure) {
    Result.Problem += Failure.Message + "\n";
    for (const std::string &Note : Failure.Notes)
      Result.Problem += fmt::format("note: {}\n", Note);
  } catch (const std::exception &Failure) {
    Result.Problem += fmt::format("{}\n", Failure.what());
  }
}

class TestFile {
public:
  TestFile(const ChosenFile &Chosen, ArrayRef<TestContext> Contexts)
      : Chosen(Chosen), Contexts(Contexts), Suite(Contexts[0].Suite), File(Chosen.Path),
        Layout(File), Update(File, Layout, Contexts[0].Files) {
    for (auto [Index, Document] : llvm::enumerate(File.documents()))
      readDocument(Document, File.documents().size() == 1 ? 0 : Index + 1);
  }

  std::vector<TestResult> run() {
    for (Test &Each : Tests)
      if (Each.Spec && isChosen(Each.Result))
        runTest(Each);
    checkInheritedInputs();

    TestResult Saving;
    catchProblem(Saving, [&] { Update.save(); });
    std::vector<TestResult> Results;
    for (Test &Each : Tests) {
      if (Each.Result.Updated)
        Each.Result.Problem += Saving.Problem;
      if (Each.HidesNames || isChosen(Each.Result))
        Results.push_back(Each.Result);
      llvm::append_range(Results, Each.UnderOthers);
    }
    for (const std::string &Name : Chosen.Names)
      if (llvm::none_of(Tests, [&](const Test &Each) { return Each.Result.isNamed(Name); })) {
        auto Names = llvm::map_range(Tests, [](const Test &Each) { return Each.Result.Name; });
        Results.push_back(
            {File.path(), Name, Name,
             fmt::format("no test has this name; there are: {}\n", llvm::join(Names, ", "))});
      }
    return Results;
  }

private:
  struct Test {
    TestResult Result; ///< Under its first version.
    std::vector<TestResult> UnderOthers;
    std::optional<TestSpec> Spec;
    bool HidesNames = false; ///< It is a document whose cases could not be read.
    std::optional<std::vector<UnusedInput>> Unused; ///< Once it has run to its end.
  };

  void readDocument(const YAML::Node &Document, size_t Number) {
    std::string Numbered = Number ? std::to_string(Number) : "";
    TestResult Unreadable{File.path(), Numbered, Numbered};
    catchProblem(Unreadable, [&] {
      for (const TestPlace &Place : findTests(File, Document, Number)) {
        Test &New = Tests.emplace_back(TestResult{File.path(), Place.Name, Place.OwnName});
        catchProblem(New.Result, [&] { Update.noteUses(New.Spec.emplace(File, Layout, Place)); });
      }
    });
    if (Unreadable.failed())
      Tests.emplace_back(Unreadable).HidesNames = true;
  }

  bool isChosen(const TestResult &Result) const {
    auto IsIt = [&](StringRef Pattern) { return Result.isNamed(Pattern); };
    return (Chosen.IsWhole || llvm::any_of(Chosen.Names, IsIt)) &&
           (Suite.Cases.empty() || llvm::any_of(Suite.Cases, IsIt));
  }

  void runUnder(const Dialect &Version, Test &Each, TestResult &Result, Produce *Produced) {
    const TestContext &Context = Contexts[&Version - Dialect::all().data()];
    Result.Seconds = secondsOf([&] {
      catchProblem(Result, [&] {
        if (auto Unused = runTestCase(File, *Each.Spec, Context, Update, Result, Produced))
          Each.Unused.emplace(std::move(*Unused));
      });
    });
  }

  void runTest(Test &Each) {
    ArrayRef<const Dialect *> Versions =
        Each.Spec->Versions.empty() ? Suite.Versions : Each.Spec->Versions;
    const TestResult Blank = Each.Result;
    if (Versions.size() > 1 || Suite.Versions.size() > 1)
      Each.Result.Version = Versions[0]->version();
    if (Suite.Update)
      Versions = Versions.take_front();
    Produce First;
    runUnder(*Versions[0], Each, Each.Result, Versions.size() > 1 ? &First : nullptr);
    for (const Dialect *Version : Versions.drop_front()) {
      TestResult &Result = Each.UnderOthers.emplace_back(Blank);
      Result.Version = Version->version();
      Produce Other;
      runUnder(*Version, Each, Result, &Other);
      auto Describe = [&] {
        return describeDifferences(File, First, Each.Result.Version, Other, Result.Version);
      };
      if (Describe().empty())
        continue;
      TestResult Repeated = Blank;
      Produce Again;
      runUnder(*Versions[0], Each, Repeated, &Again);
      ignoreUnsteadyColumns(File, First, Again);
      std::string Lines = Describe();
      Result.Differs = !Lines.empty();
      (Contexts[0].Options.WarningsAsErrors ? Result.Problem : Result.Remarks) += Lines;
    }
  }

  /// An input of the file need not serve each case, but must serve one.
  void checkInheritedInputs() {
    for (Test &Each : Tests)
      for (const UnusedInput &Input : Each.Unused.value_or(std::vector<UnusedInput>()))
        if (llvm::none_of(Tests, [&](const Test &Other) { return mayUse(Other, Input.At); }))
          Each.Result.Problem += Input.Problem;
  }

  static bool mayUse(const Test &Case, const YAML::Node &Input) {
    auto IsIt = [&](const auto &Each) { return Each.At.is(Input); };
    return Case.Spec && llvm::any_of(Case.Spec->Inputs, IsIt) &&
           (!Case.Unused || llvm::none_of(*Case.Unused, IsIt));
  }

  const ChosenFile &Chosen;
  ArrayRef<TestContext> Contexts;
  const TestSuite &Suite;
  YamlFile File;
  YamlLayout Layout;
  ExpectationUpdate Update;
  std::list<Test> Tests;
};

} // namespace

std::vector<TestResult> runTestFile(const ChosenFile &Chosen, ArrayRef<TestContext> Contexts) {
  TestResult Unreadable{Chosen.Path};
  std::vector<TestResult> Results;
  catchProblem(Unreadable, [&] { Results = TestFile(Chosen, Contexts).run(); });
  return Unreadable.failed() ? std::vector{Unreadable} : Results;
}

} // namespace hivec
