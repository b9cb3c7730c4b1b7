#include "Project/Project.h"

#include "IO/LocalFileSystem.h"
#include "IO/Path.h"
#include "Project/FunctionBindings.h"
#include "Project/Trust.h"

#include <llvm/Support/FileSystem.h>

#include <pugixml.hpp>

namespace hivec {

std::string findProjectFile(StringRef Start) {
  std::string Absolute = path::absolute(Start);
  for (StringRef Directory = Absolute;; Directory = path::parentOf(Directory)) {
    std::string Path = path::join(Directory, "hivec.yaml");
    if (llvm::sys::fs::is_regular_file(Path)) {
      // Diagnostics read better with a short path.
      StringRef Short = Path;
      return Short.consume_front(path::absolute(".") + "/") ? Short.str() : Path;
    }
    if (Directory.size() <= 1)
      return "";
  }
}

static FunctionBinding readBinding(const YamlFile &File, std::string Name, const YAML::Node &Node) {
  File.checkKeys(Node, {"parameters", "sql", "program", "returns"});
  FunctionBinding Binding{std::move(Name), File.scalars(Node["parameters"]),
                          File.scalar(Node["sql"]), File.scalar(Node["program"]),
                          path::absolute(File.resolve("."))};
  if (Binding.Expression.empty() == Binding.Program.empty())
    File.reject(Node, "a function needs either 'sql' or 'program'");
  if (Binding.Program.empty() && Node["returns"])
    File.reject(Node["returns"], "'returns' is for a program; use CAST in 'sql'");
  std::string Returns = Node["returns"] ? File.scalar(Node["returns"]) : "string";
  Binding.Result = Type::parse(Returns);
  if (!Binding.Result || !Binding.Result->isPrimitive())
    File.reject(Node["returns"], fmt::format("'{}' is not a primitive type", Returns));
  return Binding;
}

static Project readProject(const YamlFile &File, SessionOptions &Options, SettingSources &Given) {
  const YAML::Node &Root = File.root();
  File.checkKeys(Root,
                 {"variables", "settings", "mounts", "functions", "schema", "hive-site", "init"});
  for (const std::string &Site : File.scalars(Root["hive-site"]))
    readHiveSite(File.resolve(Site), Given);
  for (const auto &[Name, Value] : File.entries(Root["variables"]))
    Options.Vars.Hivevars[Name] = File.scalar(Value);
  for (const auto &[Name, Value] : File.entries(Root["settings"]))
    Given.add(Name, File.scalar(Value));
  for (const auto &[Prefix, Directory] : File.entries(Root["mounts"]))
    Options.Places.add(Prefix, path::absolute(File.resolve(File.scalar(Directory))));
  std::vector<FunctionBinding> Bindings;
  for (const auto &[Name, Node] : File.entries(Root["functions"]))
    Bindings.push_back(readBinding(File, Name, Node));
  // First, so that a binding wins over the class itself.
  Options.Providers.insert(Options.Providers.begin(), provideBindings(Bindings));

  Project Result;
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

void readHiveSite(StringRef Path, SettingSources &Given) {
  SourceFile File(Path.str(), localDisk().readFile(Path));
  pugi::xml_document Document;
  pugi::xml_parse_result Parsed = Document.load_buffer(File.text().data(), File.text().size());
  if (!Parsed)
    fail(ErrorMsg::INVALID_SETTING, "{}:{}: {}", Path, File.position(Parsed.offset).Line,
         Parsed.description());
  if (!Document.child("configuration"))
    fail(ErrorMsg::INVALID_SETTING, "{}: expected a <configuration> element", Path);
  for (pugi::xml_node Property : Document.child("configuration").children("property")) {
    // As in Hadoop, an empty value sets nothing. Hive's template of this file has many.
    StringRef Value = StringRef(Property.child_value("value")).trim();
    if (!Value.empty())
      Given.addFromSiteFile(
          StringRef(Property.child_value("name")).trim(), Value,
          fmt::format("{}:{}", Path, File.position(Property.offset_debug()).Line));
  }
}

static void findUnder(const std::string &Directory, ArrayRef<StringRef> Extensions,
                      std::vector<std::string> &Found) {
  for (const FileStatus &Entry : localDisk().list(Directory)) {
    StringRef Name = path::baseName(Entry.Path);
    if (Name.starts_with("."))
      continue;
    if (!Entry.IsDirectory) {
      if (llvm::any_of(Extensions,
                       [&](StringRef Each) { return Name.ends_with_insensitive(Each); }))
        Found.push_back(Entry.Path);
    } else if (!llvm::sys::fs::is_symlink_file(Entry.Path)) {
      findUnder(Entry.Path, Extensions, Found);
    }
  }
}

std::vector<std::string> findFiles(ArrayRef<std::string> Paths, ArrayRef<StringRef> Extensions) {
  std::vector<std::string> Found;
  for (const std::string &Path : Paths)
    if (localDisk().isDirectory(Path))
      findUnder(Path, Extensions, Found);
    else
      Found.push_back(Path);
  for (std::string &Path : Found)
    if (Path.starts_with("./"))
      Path.erase(0, 2);
  return Found;
}

std::vector<Script> readScripts(ArrayRef<std::string> Paths) {
  std::vector<Script> Scripts;
  for (const std::string &Path :
       findFiles(Paths, {".hql", ".sql", ".q", ".hive", ".ddl", ".hql.j2", ".sql.j2"}))
    Scripts.push_back(readScript(Path));
  return Scripts;
}

} // namespace hivec
