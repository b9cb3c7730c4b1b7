#include "Project/YamlFile.h"

#include "Basic/Error.h"
#include "Project/TextFile.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/JSON.h>

#include <yaml-cpp/eventhandler.h>

#include <filesystem>
#include <set>
#include <sstream>

namespace hivec {

static bool isAbsent(const YAML::Node &Node) { return !Node.IsDefined() || Node.IsNull(); }

namespace {

/// At a stray comma, yaml-cpp finds empty documents without end. This fails there instead.
class ProgressCheck final : public YAML::EventHandler {
public:
  void OnDocumentStart(const YAML::Mark &Start) override {
    if (std::exchange(Previous, Start.pos) == Start.pos)
      throw YAML::ParserException(Start, "this character cannot start a value");
  }
  void OnDocumentEnd() override {}
  void OnNull(const YAML::Mark &, YAML::anchor_t) override {}
  void OnAlias(const YAML::Mark &, YAML::anchor_t) override {}
  void OnScalar(const YAML::Mark &, const std::string &, YAML::anchor_t,
                const std::string &) override {}
  void OnSequenceStart(const YAML::Mark &, const std::string &, YAML::anchor_t,
                       YAML::EmitterStyle::value) override {}
  void OnSequenceEnd() override {}
  void OnMapStart(const YAML::Mark &, const std::string &, YAML::anchor_t,
                  YAML::EmitterStyle::value) override {}
  void OnMapEnd() override {}

private:
  int Previous = -1;
};

/// Points at the first line with a slip that is hard to see, for a file that makes no sense as
/// YAML.
std::string findSlip(StringRef Text) {
  unsigned Number = 0;
  for (StringRef Whole : llvm::split(Text, '\n')) {
    ++Number;
    StringRef Line = Whole.ltrim(' '), Slip;
    if (Line.starts_with("\t") && !Line.trim().empty())
      Slip = "is indented with a tab; use spaces";
    else if (Line.starts_with("\u00A0") || Line.starts_with("-\u00A0") || Line.contains(":\u00A0"))
      Slip = "has a no-break space; use a plain one";
    else if (Line.starts_with("```"))
      Slip = "is a Markdown fence; remove it";
    if (!Slip.empty())
      return fmt::format(" (line {} {})", Number, Slip);
  }
  return "";
}

} // namespace

std::vector<YAML::Node> loadYamlDocuments(const std::string &Text) {
  std::istringstream Stream(Text);
  YAML::Parser Parser(Stream);
  for (ProgressCheck Check; Parser.HandleNextDocument(Check);)
    continue;
  // Erasing would assign nodes, which changes what they refer to.
  std::vector<YAML::Node> Documents;
  llvm::copy_if(YAML::LoadAll(Text), std::back_inserter(Documents), std::not_fn(isAbsent));
  return Documents;
}

YamlFile::YamlFile(StringRef Path) : Path(Path), Text(readTextFile(Path)) {
  // YAML ends a line at a lone CR too, which yaml-cpp does not know.
  for (size_t At = 0; (At = Text.find('\r', At)) != std::string::npos; ++At)
    if (Text[At + 1] != '\n')
      Text[At] = '\n';
  try {
    Documents = loadYamlDocuments(Text);
  } catch (const YAML::Exception &Failure) {
    fail(ErrorMsg::INVALID_SETTING, "{}:{}: {}", Path, Failure.mark.line + 1,
         Failure.msg + findSlip(Text));
  }
  if (Documents.empty())
    Documents.emplace_back(YAML::NodeType::Map);
  for (const YAML::Node &Document : Documents)
    entries(Document);
}

const YAML::Node &YamlFile::root() const {
  if (Documents.size() > 1)
    reject(Documents[1],
           "a second document starts here; remove the '---' to make it part of the first");
  return Documents[0];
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
  if (!llvm::json::isUTF8(Node.Scalar()))
    reject(Node, "the text is not UTF-8; save the file as UTF-8");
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
    reject(Map, "expected a mapping of names to values" + findSlip(Text));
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
