#include "Project/Testing/TestSpec.h"

#include "Basic/Settings.h"
#include "IO/LocalFileSystem.h"
#include "Project/FindFiles.h"
#include "Project/Project.h"

#include <llvm/ADT/StringExtras.h>

namespace hivec {

static void checkTestKeys(const YamlFile &File, const YAML::Node &Map, bool MayHaveCases) {
  std::vector<std::string> Keys = {
      "name",     "description", "job", "scripts", "sql",    "schema", "database", "variables",
      "settings", "functions",   "now", "files",   "inputs", "expect", "error",    "hive"};
  llvm::append_range(Keys, CompareOptions::keys());
  if (MayHaveCases)
    Keys.emplace_back("cases");
  File.checkKeys(Map, Keys);
  if (Map["job"] && Map["scripts"])
    File.reject(Map["job"], "give 'job' or 'scripts', not both");
}

std::vector<TestPlace> findTests(const YamlFile &File, const YAML::Node &Document, size_t Number) {
  checkTestKeys(File, Document, /*MayHaveCases=*/true);
  std::string Name = File.scalar(Document["name"]);
  if (Name.empty() && Number)
    Name = std::to_string(Number);
  const YAML::Node Cases = Document["cases"];
  if (!Cases)
    return {{Document, {}, Name, Name}};
  if (Cases.size() == 0)
    File.reject(Cases, "'cases' is a list of tests, each with a 'name'");

  std::vector<TestPlace> Tests;
  auto Add = [&](const YAML::Node &Case, const std::string &Own) {
    if (!Case.IsMap())
      File.reject(Case, "a case is a mapping, with the keys of a test");
    if (llvm::any_of(Tests, [&](const TestPlace &Other) { return Other.OwnName == Own; }))
      File.reject(Case, fmt::format("two cases are named '{}'", Own));
    Tests.push_back({Document, Case, Name.empty() ? Own : Name + "/" + Own, Own});
  };
  if (Cases.IsMap()) {
    for (const auto &[Own, Case] : File.entries(Cases)) {
      Add(Case, Own);
      if (Case["name"])
        File.reject(Case["name"], fmt::format("this case is already named '{}'", Own));
    }
    return Tests;
  }
  for (const YAML::Node &Case : Cases) {
    std::string Own = Case.IsMap() ? File.scalar(Case["name"]) : "";
    Add(Case, Own.empty() ? std::to_string(Tests.size() + 1) : Own);
  }
  return Tests;
}

namespace {

class SpecReader {
public:
  SpecReader(const YamlFile &File, const YamlLayout &Layout, const TestPlace &Place)
      : File(File), Layout(Layout), Document(Place.Document),
        Own(Place.Case.IsMap() ? Place.Case : Place.Document) {
    Levels.push_back(Document);
    if (!Own.is(Document)) {
      checkTestKeys(File, Own, /*MayHaveCases=*/false);
      Levels.push_back(Own);
    }
  }

  void read(TestSpec &Test) const {
    Test.JobName = valueOf(inherited("job", "scripts"));
    const YAML::Node Versions = inherited("hive");
    try {
      Test.Versions = dialectsNamed(File.scalars(Versions));
    } catch (const Error &Failure) {
      File.reject(Versions, Failure.Message);
    }
    Test.Database = valueOf(inherited("database"));
    readScriptList(inherited("scripts", "job"), Test.Scripts);
    readSql(inherited("sql"), Test.Scripts);
    readScriptList(inherited("schema"), Test.Schema);
    if (Test.Scripts.empty() && !Test.JobName)
      File.reject(Own, "a test needs 'scripts', 'sql' or 'job'");

    CompareOptions Options;
    for (const YAML::Node &Level : Levels) {
      Options.read(File, Level, /*IsOfTable=*/false);
      readMappings(Level, Test);
    }
    if (const YAML::Node Now = inherited("now"); Now && !Now.IsNull())
      Test.Settings.emplace_back(setting::HivecCurrentTimestamp.name(), File.scalar(Now));
    Test.WantedError = File.scalar(inherited("error", "expect"));
    for (const YAML::Node &Level : Levels)
      if (Level.is(Own) || File.scalar(Own["error"]).empty())
        for (const auto &[Name, Node] : File.entries(Level["expect"]))
          add(Test.Expectations, readExpectation(File, Name, Node, Options), Level, Test);
    if (Test.Expectations.empty() && Test.WantedError.empty())
      File.reject(Own, "a test needs 'expect' or 'error'");
  }

private:
  /// The case's value, or else the file's, unless the case has the key that takes its place.
  YAML::Node inherited(const char *Key, const char *Rival = nullptr) const {
    return Own[Key] || (Rival && Own[Rival]) ? Own[Key] : Document[Key];
  }

  std::optional<JobValue> valueOf(const YAML::Node &Node) const {
    std::string Value = File.scalar(Node);
    if (Value.empty())
      return std::nullopt;
    return JobValue{"", Value, Layout.textOf(Node).place()};
  }

  /// Of these, a case's entries join those of the file.
  void readMappings(const YAML::Node &Level, TestSpec &Test) const {
    for (const auto &[Name, Value] : File.entries(Level["variables"]))
      Test.Variables[Name] = File.scalar(Value);
    for (const auto &[Name, Value] : File.entries(Level["settings"]))
      Test.Settings.emplace_back(Name, File.scalar(Value));
    llvm::append_range(Test.Functions, readBindings(File, Level["functions"]));
    for (const auto &[Location, Value] : File.entries(Level["files"]))
      Test.Files[Location] = readFileContent(File, Value);
    for (const auto &[Name, Node] : File.entries(Level["inputs"]))
      add(Test.Inputs, readInput(File, Name, Node), Level, Test);
  }

  template <typename T>
  void add(std::list<T> &Tables, T New, const YAML::Node &Level, const TestSpec &Test) const {
    auto Qualified = [&](StringRef Name) {
      return Name.contains('.') || Name == "result" || Test.JobName
                 ? Name.lower()
                 : StringRef(Test.Database ? Test.Database->Value : "default").lower() + "." +
                       Name.lower();
    };
    New.IsInherited = !Level.is(Own);
    Tables.remove_if([&](const T &Old) {
      return Old.IsInherited && !New.IsInherited && Qualified(Old.Name) == Qualified(New.Name);
    });
    Tables.push_back(std::move(New));
  }

  void readSql(const YAML::Node &Node, std::vector<Script> &Scripts) const {
    if (!Node || Node.IsNull())
      return;
    if (Node.IsSequence()) {
      for (const auto &Item : Node)
        readSql(Item, Scripts);
    } else if (Node.IsMap()) {
      File.reject(Node, "expected SQL; if it holds ': ', write it in a block after '|'");
    } else if (!StringRef(File.scalar(Node)).trim().empty()) {
      Scripts.push_back(Layout.textOf(Node).script(File.path()));
    }
  }

  bool isSql(StringRef Text) const {
    std::string First = Text.take_until(llvm::isSpace).lower();
    return Text.contains('\n') ||
           (First.size() < Text.size() && !localDisk().exists(File.resolve(Text)) &&
            llvm::is_contained<StringRef>({"add", "alter", "create", "drop", "from", "insert",
                                           "load", "select", "set", "use", "with"},
                                          First));
  }

  void readScriptList(const YAML::Node &Node, std::vector<Script> &Scripts) const {
    if (!Node || Node.IsNull())
      return;
    if (Node.IsSequence()) {
      for (const auto &Item : Node)
        readScriptList(Item, Scripts);
    } else if (Node.IsMap()) {
      File.checkKeys(Node, {"sql"});
      readSql(Node["sql"], Scripts);
    } else if (std::string Text = File.scalar(Node); isSql(Text)) {
      readSql(Node, Scripts);
    } else {
      llvm::append_range(Scripts, readScripts(File.resolve(Text)));
    }
  }

  const YamlFile &File;
  const YamlLayout &Layout;
  const YAML::Node Document, Own;
  std::vector<YAML::Node> Levels; ///< The document, and the case if there is one.
};

} // namespace

TestSpec::TestSpec(const YamlFile &File, const YamlLayout &Layout, const TestPlace &Place) {
  SpecReader(File, Layout, Place).read(*this);
}

} // namespace hivec
