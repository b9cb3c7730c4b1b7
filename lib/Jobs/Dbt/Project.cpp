// Reads the files of a dbt project: its settings, profile, macros, properties and models.
#include "Jobs/Dbt/Project.h"

#include "Basic/Lexical.h"
#include "IO/Path.h"
#include "Jobs/Dbt/DbtJobs.h"
#include "Jobs/Python/SqlText.h"
#include "Python/DataFiles.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Path.h>

namespace hivec {
namespace airflow {

using namespace python;

constexpr StringRef ProjectFile = "dbt_project.yml";

Value entryIn(Value Of, StringRef Key) {
  Value Found = as<Dict>(Of) ? cast<Dict>(Of)->find(Key) : nullptr;
  return as<None>(Found) ? nullptr : Found;
}

static ArrayRef<Value> listIn(Value Of, StringRef Key) {
  auto *Items = as<List>(entryIn(Of, Key));
  return Items ? ArrayRef(Items->Items) : ArrayRef<Value>();
}

static bool liesIn(StringRef File, StringRef Folder) {
  return Folder.empty() || (File.consume_front(Folder) && File.starts_with('/'));
}

static std::string within(StringRef Folder, StringRef Name) {
  return Folder.empty() ? Name.str() : path::join(Folder, Name);
}

DbtProject::DbtProject(Sources &Code, Variants &Found, const Script &File)
    : TreeHost(Code, Found.Chosen, llvm::sys::path::parent_path(File->name())), Found(Found),
      File(File), Templates(newRenderer()), Target(In.openDict("target")) {}

void DbtProject::guarded(const Script &About, function_ref<void()> Work) {
  constexpr size_t MaxStepsOfReading = 10'000'000;
  In.Start = {About, {0, 0}};
  if (In.spentInAll() < MaxStepsOfReading)
    In.renewBudget();
  try {
    Work();
  } catch (const jinja::TemplateError &Mistake) {
    Skipped.push_back(skipFor(Mistake));
  } catch (const Error &Failure) {
    Skipped.push_back({In.Start, Failure.Message});
  }
}

Value DbtProject::load(const Script &Yaml) {
  Value Parsed = Yaml ? parseData(In, textOf(Yaml)) : nullptr;
  if (Yaml && !Parsed)
    Skipped.push_back({{Yaml, {0, 0}}, "the file is not valid YAML"});
  return Parsed;
}

Value DbtProject::setting(Value Of, StringRef Key) {
  Value Found = entryIn(Of, Key);
  auto *Text = as<String>(Found);
  if (!Text || !Text->Text.text().contains('{'))
    return Found;
  return In.string(Templates.render(Text->Text));
}

std::vector<std::string> DbtProject::foldersOf(Value Project, StringRef Root, StringRef Key,
                                               StringRef Default) {
  std::vector<std::string> Folders;
  for (Value Each : listIn(Project, Key))
    Folders.push_back(Code.Search.Tree.spell(within(Root, spell(Each))));
  if (Folders.empty())
    Folders.push_back(within(Root, Default));
  return Folders;
}

std::vector<Script> DbtProject::filesIn(ArrayRef<std::string> Folders,
                                        ArrayRef<StringRef> Endings) const {
  std::vector<Script> Files;
  for (const std::string &Path : Code.Search.Tree.filesEndingIn(Endings))
    if (llvm::any_of(Folders, [&](StringRef Folder) { return liesIn(Path, Folder); }))
      if (Script Read = Code.Search.Tree.read(Path))
        Files.push_back(Read);
  return Files;
}

std::string DbtProject::readProfile() {
  StringRef Name = knownText(entryIn(Settings, "profile")).value_or("");
  Value Profile = entryIn(load(readFile("profiles.yml")), Name);
  Value Chosen = setting(Profile, "target"), Outputs = entryIn(Profile, "outputs");
  std::string TargetName = given("target.name").value_or(knownText(Chosen).value_or("").str());
  if (auto *All = as<Dict>(Outputs); All && !All->Entries.empty() && !All->find(TargetName))
    TargetName = keyOf(In, All->Entries[0].first);
  Value Output = entryIn(Outputs, TargetName);

  // Only these keys are read, so that no password can reach a script.
  Value Type = setting(Output, "type"), Written = setting(Output, "schema");
  Schema = given("target.schema").value_or(Written ? toText(In, Written).text().str() : "");
  if (Unknown *Missing = In.firstUnknown(In.string(Schema))) {
    SchemaGuess = variableFor(Missing->input());
    Schema.clear();
  }
  merge(In, *Target,
        In.dict({{"type", In.string("hive")},
                 {"schema", In.string(Schema.empty() ? "default" : Schema)}}));
  if (Output)
    setItem(In, Target, In.string("name"), In.string(TargetName));
  StringRef Said = knownText(Type).value_or(Name), Other = otherEngineIn(Said);
  return (namesHive(Said) ? "" : Other.empty() && knownText(Type) ? Said : Other).str();
}

void DbtProject::readMacros(Value Project, StringRef Root, bool IsOwn) {
  StringRef Name = knownText(entryIn(Project, "name")).value_or("");
  Dict *Package = In.openDict(Name);
  for (const Script &Each : filesIn(foldersOf(Project, Root, "macro-paths", "macros"), {".sql"}))
    guarded(Each, [&] {
      for (const auto &Macro : Templates.import(Each).Variables) {
        setItem(In, Package, In.string(Macro.first()), Macro.second);
        if (IsOwn || !Templates.Globals.find(Macro.first()))
          Templates.Globals.Variables[Macro.first()] = Macro.second;
      }
    });
  Templates.Globals.Variables.try_emplace(Name, Package);
}

void DbtProject::readProperties(const Script &Yaml) {
  Value All = load(Yaml);
  MayHaveMore |= !All;
  for (StringRef Section : {"models", "seeds", "sources", "snapshots"})
    for (Value Entry : listIn(All, Section))
      if (std::optional<StringRef> Name = knownText(entryIn(Entry, "name"))) {
        if (Section == "snapshots")
          Opaque.insert(*Name);
        else if (Section == "sources")
          DeclaredSources[spell(setting(Entry, "name"))].push_back(Entry);
        else
          Properties[*Name] = Entry;
      }
}

void DbtProject::configure(Dict &Config, Value More) {
  auto *Entries = as<Dict>(More);
  if (!Entries)
    return;
  for (auto [Key, Held] : std::vector(Entries->Entries)) {
    std::string Name = StringRef(keyOf(In, Key)).ltrim('+').str();
    std::ranges::replace(Name, '-', '_');
    // Hooks add up, where any other setting takes the place of an earlier one.
    if (Name.ends_with("_hook"))
      Held = apply(In, Operator::Add, itemOr(In, Config, In.string(Name), In.list({})),
                   isa<List>(Held) ? Held : In.list({Held}));
    setItem(In, &Config, In.string(Name), Held);
  }
}

void DbtProject::addModels(StringRef Section, ArrayRef<std::string> Folders, StringRef Ending) {
  for (const std::string &Folder : Folders)
    for (const Script &Each : filesIn(Folder, Ending))
      guarded(Each, [&] {
        StringRef Relative =
            Each->name().drop_front(Folder.size()).ltrim('/').drop_back(Ending.size());
        Model Made{Each, path::baseName(Relative).str(), In.dict(), Section == "seeds"};
        SmallVector<StringRef> Keys{knownText(entryIn(Settings, "name")).value_or("")};
        Relative.split(Keys, '/');
        Value Level = entryIn(Settings, Section);
        configure(*Made.Config, Level);
        for (StringRef Key : Keys)
          configure(*Made.Config, Level = entryIn(Level, Key));
        configure(*Made.Config, entryIn(Properties.lookup(Made.Name), "config"));
        Models.emplace(Made.Name, Made);
      });
}

void DbtProject::addQueries(StringRef Section, ArrayRef<std::string> Folders) {
  for (const Script &Each : filesIn(Folders, {".sql"}))
    guarded(Each, [&] {
      Model Query{Each, fmt::format("{}.{}", Section, llvm::sys::path::stem(Each->name())),
                  In.dict(), /*IsSeed=*/false};
      focusOn(Queries.emplace_back(std::move(Query)));
      Templates.render(Each);
    });
}

void DbtProject::locate(Model &M) {
  auto Named = [&](StringRef Key, StringRef Macro, const std::string &Otherwise) {
    Value Own = Templates.Globals.find(Macro), Custom = setting(M.Config, Key);
    if (!Own)
      return Otherwise;
    Dict *Node = In.openDict("node");
    merge(In, *Node,
          In.dict({{"name", In.string(M.Name)},
                   {"version", In.none()},
                   {"config", M.Config},
                   {"resource_type", In.string(M.IsSeed ? "seed" : "model")}}));
    return toText(In, In.call(Own, {{isa_and_nonnull<String>(Custom) ? Custom : In.none(), Node}}))
        .text()
        .trim()
        .str();
  };
  auto Text = [&](StringRef Key) {
    auto *Custom = as<String>(setting(M.Config, Key));
    return Custom ? Custom->Text.text().str() : "";
  };
  M.Table = Named("alias", "generate_alias_name", Text("alias").empty() ? M.Name : Text("alias"));
  M.Database =
      Named("schema", "generate_schema_name",
            Text("schema").empty() ? Schema
                                   : (Schema.empty() ? "default" : Schema) + "_" + Text("schema"));
}

void DbtProject::read() {
  std::string OtherEngine;
  guarded(File, [&] {
    Settings = load(File);
    defineContext();
    OtherEngine = readProfile();
  });
  std::vector<std::string> ModelFolders, SeedFolders, SnapshotFolders, TestFolders, AnalysisFolders;
  guarded(File, [&] {
    auto Either = [&](StringRef Key, StringRef Older) {
      return entryIn(Settings, Older) ? Older : Key;
    };
    ModelFolders = foldersOf(Settings, Directory, Either("model-paths", "source-paths"), "models");
    SeedFolders = foldersOf(Settings, Directory, Either("seed-paths", "data-paths"), "seeds");
    SnapshotFolders = foldersOf(Settings, Directory, "snapshot-paths", "snapshots");
    TestFolders = foldersOf(Settings, Directory, "test-paths", "tests");
    AnalysisFolders = foldersOf(Settings, Directory, "analysis-paths", "analyses");
    for (const std::vector<std::string> &Folders :
         {ModelFolders, SnapshotFolders, foldersOf(Settings, Directory, "macro-paths", "macros"),
          TestFolders, AnalysisFolders,
          std::vector{within(Directory, "dbt_packages"), within(Directory, "dbt_modules")}})
      llvm::append_range(Owned, filesIn(Folders, {".sql"}));
  });
  if (!OtherEngine.empty())
    Skipped.push_back({{File, {0, 0}}, fmt::format("the dbt project is for {}", OtherEngine)});
  if (!OtherEngine.empty() || !as<Dict>(Settings))
    return;

  guarded(File, [&] {
    for (const Script &Package : filesIn(within(Directory, "dbt_packages"), ProjectFile))
      readMacros(load(Package), path::parentOf(Package->name()), /*IsOwn=*/false);
    readMacros(Settings, Directory, /*IsOwn=*/true);
  });
  for (StringRef Name : {"packages.yml", "dependencies.yml"})
    MayHaveMore |= Code.Search.Tree.read(within(Directory, Name)) != nullptr;
  for (StringRef Name : {"dbt_packages", "dbt_modules"})
    MayHaveMore |= !filesIn(within(Directory, Name), ProjectFile).empty();
  for (const auto *Folders : {&ModelFolders, &SeedFolders, &SnapshotFolders, &AnalysisFolders})
    for (const Script &Yaml : filesIn(*Folders, {".yml", ".yaml"}))
      guarded(Yaml, [&] { readProperties(Yaml); });
  for (const Script &Each : filesIn(ModelFolders, {".py"}))
    Opaque.insert(llvm::sys::path::stem(Each->name()));
  for (const Script &Each : filesIn(SnapshotFolders, {".sql"})) {
    Skipped.push_back({{Each, {0, 0}}, "dbt's snapshots are not read"});
    for (StringRef After : llvm::drop_begin(llvm::split(Each->text(), "snapshot ")))
      Opaque.insert(After.ltrim().take_while(isWordCharacter));
  }
  addModels("models", ModelFolders, ".sql");
  addModels("seeds", SeedFolders, ".csv");

  for (auto &[Name, M] : Models)
    guarded(M.File, [&] {
      M.Table = Name;
      M.Database = Schema;
      focusOn(M);
      if (!M.IsSeed)
        Templates.render(M.File);
      locate(M);
    });
  addQueries("tests", TestFolders);
  addQueries("analyses", AnalysisFolders);
  IsCompiling = true;
  for (Model &M : llvm::make_second_range(Models))
    if (In.Chosen.startPart(M.File->name()))
      guarded(M.File, [&] { compile(M); });
  for (Model &Query : Queries)
    if (In.Chosen.startPart(Query.File->name()))
      guarded(Query.File, [&] { compileQuery(Query); });
}

} // namespace airflow

void findDbtJobs(const JobSearch &Search, FoundJobs &Found) {
  airflow::Sources Code(Search);
  for (const std::string &Path : Search.Tree.filesEndingIn({airflow::ProjectFile})) {
    Script File = Search.Tree.read(Path);
    if (!File || airflow::mentionsAny(Path, {"dbt_packages/", "dbt_modules/"}))
      continue;
    airflow::Variants Readings;
    std::set<std::pair<std::string, std::string>> Listed;
    do {
      airflow::DbtProject Reading(Code, Readings, File);
      Reading.read();
      for (SkippedJob &Each : Reading.Skipped)
        if (Listed.emplace(Each.At.describe(), Each.Reason).second)
          Found.Skipped.push_back(std::move(Each));
      llvm::append_range(Found.NotScripts, Reading.Owned);
    } while (Readings.advance());
    llvm::append_range(Found.Jobs, Readings.finish());
  }
}

} // namespace hivec
