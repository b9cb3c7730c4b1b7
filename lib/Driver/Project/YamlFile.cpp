#include "Driver/Project/YamlFile.h"

#include "Basic/Error.h"
#include "Storage/FileSystem.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

#include <filesystem>
#include <set>

namespace hivec {

static bool isAbsent(const YAML::Node &Node) { return !Node.IsDefined() || Node.IsNull(); }

YamlFile::YamlFile(StringRef Path) : Path(Path), Text(fs::readFile(Path)) {
  try {
    Root = YAML::Load(Text);
  } catch (const YAML::Exception &E) {
    fail(ErrorMsg::INVALID_SETTING, "{}:{}: {}", Path, E.mark.line + 1, E.msg);
  }
  if (Root.IsNull())
    Root = YAML::Node(YAML::NodeType::Map);
  entries(Root);
}

void YamlFile::reject(const YAML::Node &At, StringRef Problem) const {
  int Line = At.IsDefined() ? At.Mark().line : 0;
  fail(ErrorMsg::INVALID_SETTING, "{}:{}: {}", Path, std::max(Line, 0) + 1, Problem);
}

void YamlFile::checkKeys(const YAML::Node &Map, ArrayRef<std::string> Known) const {
  entries(Map);
  for (const auto &Entry : Map) {
    std::string Key = scalar(Entry.first);
    if (llvm::is_contained(Known, Key))
      continue;
    StringRef Near = closestName(Key, Known);
    reject(Entry.first,
           Near.empty() ? fmt::format("unknown key '{}'; expected {}", Key, llvm::join(Known, ", "))
                        : fmt::format("unknown key '{}'; did you mean '{}'?", Key, Near));
  }
}

std::string YamlFile::scalar(const YAML::Node &Node) const {
  if (isAbsent(Node))
    return "";
  if (!Node.IsScalar())
    reject(Node, "expected a single value");
  return Node.Scalar();
}

std::vector<std::string> YamlFile::scalars(const YAML::Node &Node) const {
  if (isAbsent(Node))
    return {};
  if (!Node.IsSequence())
    return {scalar(Node)};
  std::vector<std::string> Values;
  for (const auto &Item : Node)
    Values.push_back(scalar(Item));
  return Values;
}

std::vector<std::pair<std::string, YAML::Node>> YamlFile::entries(const YAML::Node &Map) const {
  if (isAbsent(Map))
    return {};
  if (!Map.IsMap())
    reject(Map, "expected a mapping of names to values");
  std::vector<std::pair<std::string, YAML::Node>> Entries;
  std::set<std::string> Seen;
  for (const auto &Entry : Map) {
    Entries.emplace_back(scalar(Entry.first), Entry.second);
    if (!Seen.insert(Entries.back().first).second)
      reject(Entry.first, fmt::format("'{}' is given twice", Entries.back().first));
  }
  return Entries;
}

std::string YamlFile::resolve(StringRef Relative) const {
  return (std::filesystem::path(Path).parent_path() / Relative.str()).lexically_normal();
}

} // namespace hivec
