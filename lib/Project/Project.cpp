#include "Project/Project.h"

#include "Basic/Encoding.h"
#include "Basic/Quoting.h"
#include "IO/Path.h"
#include "Project/FunctionBindings.h"
#include "Project/SiteFile.h"
#include "Project/Trust.h"
#include "Sema/Elsewhere.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FileSystem.h>

namespace hivec {

std::string findProjectFile(StringRef Start) {
  std::string Absolute = path::absolute(Start);
  for (StringRef Directory = Absolute;; Directory = path::parentOf(Directory)) {
    std::string Path = path::join(Directory, ProjectFileName);
    if (llvm::sys::fs::is_regular_file(Path)) {
      // Diagnostics read better with a short path.
      StringRef Short = Path;
      return Short.consume_front(path::absolute(".") + "/") ? Short.str() : Path;
    }
    if (Directory.size() <= 1)
      return "";
  }
}

namespace {

/// Reads the parts of hivec.yaml that say where each value is written.
class JobRuleReader {
public:
  explicit JobRuleReader(const YamlFile &File)
      : File(File), Text(std::make_shared<SourceFile>(File.path(), File.text())) {}

  std::vector<JobValue> values(const YAML::Node &Map) const {
    std::vector<JobValue> Values;
    for (const auto &[Name, Value] : File.entries(Map))
      Values.push_back({Name, File.scalar(Value), placeOf(Value)});
    return Values;
  }

  std::vector<JobRule> rules(const YAML::Node &Map) const {
    std::vector<JobRule> Rules;
    for (const auto &[Glob, Node] : File.entries(Map)) {
      if (!Node.IsSequence()) {
        File.checkKeys(Node, {"database", "variables", "settings"});
        Rules.push_back(rule(Glob, Node));
        continue;
      }
      for (const YAML::Node &Item : Node) {
        File.checkKeys(Item, {"name", "database", "variables", "settings"});
        Rules.emplace_back(rule(Glob, Item)).Name = File.scalar(Item["name"]);
      }
    }
    return Rules;
  }

private:
  JobRule rule(const std::string &Glob, const YAML::Node &Node) const {
    JobRule Rule{.Glob = Glob,
                 .At = placeOf(Node),
                 .Variables = values(Node["variables"]),
                 .Settings = values(Node["settings"])};
    if (std::string Database = File.scalar(Node["database"]); !Database.empty())
      Rule.Database = {"database", Database, placeOf(Node["database"])};
    return Rule;
  }

  SourcePlace placeOf(const YAML::Node &Node) const {
    size_t Skipped = byteOrderMarkLength(Text->text());
    auto Begin = uint32_t(std::min(std::max(Node.Mark().pos, 0) + Skipped, Text->text().size()));
    return {Text, {Begin, Begin}};
  }

  const YamlFile &File;
  Script Text;
};

} // namespace

static void addNames(const YamlFile &File, const YAML::Node &List, NameSet &Names,
                     bool NeedDatabase) {
  for (const std::string &Name : File.scalars(List)) {
    if (NeedDatabase && !StringRef(Name).contains('.'))
      File.reject(List,
                  fmt::format("'{0}' has no database; write default.{0}, or *.{0} for any", Name));
    try {
      Names.add(Name);
    } catch (const Error &Failure) {
      File.reject(List, Failure.Message);
    }
  }
}

static void readElsewhere(const YamlFile &File, const YAML::Node &Node, SessionOptions &Options,
                          Project &Result) {
  if (Node && !Node.IsNull() && !Node.IsMap())
    File.reject(Node, "'elsewhere' holds lists under 'databases', 'tables' and 'functions'");
  if (File.entries(Node).empty())
    return;
  File.checkKeys(Node, {"databases", "tables", "functions"});
  auto Elsewhere = std::make_shared<DefinedElsewhere>();
  addNames(File, Node["tables"], Elsewhere->Tables, /*NeedDatabase=*/true);
  addNames(File, Node["functions"], Elsewhere->Functions, /*NeedDatabase=*/false);
  Options.Elsewhere = std::move(Elsewhere);
  Result.Databases = File.scalars(Node["databases"]);
  for (const std::string &Name : Result.Databases)
    if (!isPlainName(Name))
      File.reject(Node["databases"], fmt::format("'{}' cannot be the name of a database", Name));
  for (const std::string &Name : File.scalars(Node["tables"]))
    Result.Databases.push_back(StringRef(Name).split('.').first.str());
}

static const Dialect &readVersion(const YamlFile &File, const YAML::Node &Node) {
  std::string Version = File.scalar(Node);
  try {
    return Dialect::named(Version);
  } catch (const Error &Failure) {
    File.reject(Node, Failure.Message);
  }
}

/// A URL as it is, and a path from the file's folder.
static std::string placeNamedIn(const YamlFile &File, const std::string &Text) {
  return Location::parse(Text).Scheme.empty() ? File.resolve(Text) : Text;
}

static Project readProject(const YamlFile &File, SessionOptions &Options, SettingSources &Given) {
  const YAML::Node &Root = File.root();
  File.checkKeys(Root, {"hive", "variables", "settings", "mounts", "functions", "jars", "schema",
                        "hive-site", "init", "elsewhere", "exclude", "jobs", "catalog", "remote"});
  for (const std::string &Site : File.scalars(Root["hive-site"]))
    readHiveSite(File.resolve(Site), Given);
  for (const auto &[Name, Value] : File.entries(Root["variables"]))
    Options.Vars.Hivevars[Name] = File.scalar(Value);
  for (const auto &[Name, Value] : File.entries(Root["settings"]))
    Given.add(Name, File.scalar(Value));
  if (Root["hive"])
    Given.add(setting::HivecHiveVersion.name(), readVersion(File, Root["hive"]).version());
  for (const auto &[Prefix, Directory] : File.entries(Root["mounts"]))
    Options.Places.add(Prefix, placeNamedIn(File, File.scalar(Directory)));
  Options.Providers.insert(Options.Providers.begin(),
                           provideBindings(readBindings(File, Root["functions"])));
  for (const std::string &Jar : File.scalars(Root["jars"]))
    Options.Jars.Listed.push_back(placeNamedIn(File, Jar));

  Project Result;
  if (path::baseName(File.path()) == ProjectFileName)
    Result.Root = path::absolute(File.resolve("."));
  readElsewhere(File, Root["elsewhere"], Options, Result);
  if (std::string Catalog = File.scalar(Root["catalog"]); !Catalog.empty())
    Result.Remote.Catalog = Catalog.starts_with("jdbc:") ? Catalog : placeNamedIn(File, Catalog);
  for (const std::string &Prefix : File.scalars(Root["remote"]))
    Result.Remote.Read.push_back(
        Location::parse(Prefix).Scheme.empty() ? path::absolute(File.resolve(Prefix)) : Prefix);
  Result.Excluded = File.scalars(Root["exclude"]);
  JobRuleReader Reader(File);
  Result.Rules = Reader.rules(Root["jobs"]);
  Result.Variables = Reader.values(Root["variables"]);
  for (JobValue &Each : Result.Variables)
    Each.IsForAllJobs = true;
  for (const std::string &Schema : File.scalars(Root["schema"]))
    Result.SchemaPaths.push_back(File.resolve(Schema));
  for (const std::string &Init : File.scalars(Root["init"]))
    Result.InitPaths.push_back(File.resolve(Init));
  return Result;
}

Project readProjectFile(StringRef Path, SessionOptions &Options, SettingSources &Given) {
  return readProject(YamlFile(Path), Options, Given);
}

Project readFoundProjectFile(StringRef Path, ProjectUse Use, SessionOptions &Options,
                             SettingSources &Given) {
  std::string Owner = foreignOwner(Path);
  YamlFile File(Path);
  if (!Owner.empty())
    checkHarmless(File, Use, Owner);
  return readProject(File, Options, Given);
}

std::vector<const Dialect *> dialectsNamed(ArrayRef<std::string> Names) {
  std::vector<const Dialect *> Versions;
  for (StringRef List : Names)
    for (StringRef Name : llvm::split(List, ','))
      if (const Dialect *Version = &Dialect::named(Name); !llvm::is_contained(Versions, Version))
        Versions.push_back(Version);
  return Versions;
}

} // namespace hivec
