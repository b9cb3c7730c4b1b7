#include "Project/Yaml/YamlFile.h"

#include "Basic/Error.h"
#include "Basic/Type.h"
#include "Project/TextFile.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/JSON.h>

#include <yaml-cpp/eventhandler.h>

#include <filesystem>
#include <map>
#include <set>
#include <sstream>

namespace hivec {

static bool isAbsent(const YAML::Node &Node) { return !Node.IsDefined() || Node.IsNull(); }

namespace {

/// Refuses what would take no end of time or stack: aliases that multiply or hold themselves, and a
/// stray comma, at which yaml-cpp finds empty documents without end.
class BoundsCheck final : public YAML::EventHandler {
public:
  void OnDocumentStart(const YAML::Mark &Start) override {
    if (std::exchange(Previous, Start.pos) == Start.pos)
      throw YAML::ParserException(Start, "this character cannot start a value");
    Anchored.clear();
  }
  void OnDocumentEnd() override {}
  void OnNull(const YAML::Mark &, YAML::anchor_t Anchor) override { add({.Anchor = Anchor}); }
  void OnAlias(const YAML::Mark &At, YAML::anchor_t Anchor) override {
    constexpr size_t MostRepeated = 2'000'000, MostDepth = 500;
    auto Target = Anchored.find(Anchor);
    if (Target == Anchored.end())
      throw YAML::ParserException(At, "this alias is inside the value that it stands for");
    if ((Repeated += Target->second.Size) > MostRepeated ||
        Open.size() + Target->second.Depth > MostDepth)
      throw YAML::ParserException(At, "the aliases stand for too much");
    add({Target->second.Size, Target->second.Depth});
  }
  void OnScalar(const YAML::Mark &, const std::string &, YAML::anchor_t Anchor,
                const std::string &Value) override {
    add({.Size = 1 + Value.size() / 64, .Anchor = Anchor});
  }
  void OnSequenceStart(const YAML::Mark &, const std::string &, YAML::anchor_t Anchor,
                       YAML::EmitterStyle::value) override {
    Open.push_back({.Anchor = Anchor});
  }
  void OnSequenceEnd() override { add(Open.pop_back_val()); }
  void OnMapStart(const YAML::Mark &, const std::string &, YAML::anchor_t Anchor,
                  YAML::EmitterStyle::value) override {
    Open.push_back({.Anchor = Anchor});
  }
  void OnMapEnd() override { add(Open.pop_back_val()); }

private:
  /// Of a node whose aliases are written out.
  struct Extent {
    size_t Size = 1, Depth = 1;
    YAML::anchor_t Anchor = YAML::NullAnchor;
  };

  void add(Extent Node) {
    if (Node.Anchor != YAML::NullAnchor)
      Anchored[Node.Anchor] = Node;
    if (Open.empty())
      return;
    Open.back().Size += Node.Size;
    Open.back().Depth = std::max(Open.back().Depth, Node.Depth + 1);
  }

  int Previous = -1;
  size_t Repeated = 0;
  SmallVector<Extent> Open;
  std::map<YAML::anchor_t, Extent> Anchored;
};

bool isMergeKey(const YAML::Node &Key) {
  return Key.IsScalar() && Key.Scalar() == "<<" && Key.Tag() != "!";
}

/// Puts the entries that a '<<' brings in its place. A mapping's own keys hold over merged ones,
/// and those of an earlier mapping over those of a later one.
void applyMerges(YAML::Node Node) {
  if (Node.IsSequence())
    for (const auto &Item : Node)
      applyMerges(Item);
  if (!Node.IsMap())
    return;
  bool Merges = false;
  for (const auto &Entry : Node) {
    applyMerges(Entry.second);
    Merges |= isMergeKey(Entry.first);
  }
  if (!Merges)
    return;

  std::vector<std::pair<YAML::Node, YAML::Node>> Written;
  std::set<std::string> Taken;
  for (const auto &Entry : Node) {
    Written.emplace_back(Entry.first, Entry.second);
    Taken.insert(Entry.first.Scalar());
  }
  auto Merge = [&](const YAML::Node &Key, const YAML::Node &Source) {
    if (!Source.IsMap())
      throw YAML::ParserException(Key.Mark(), "'<<' merges a mapping, or a list of mappings");
    for (const auto &Entry : Source)
      if (Taken.insert(Entry.first.Scalar()).second)
        Node.force_insert(Entry.first, Entry.second);
  };
  for (const auto &[Key, Value] : Written) {
    Node.remove(Key);
    if (!isMergeKey(Key))
      Node.force_insert(Key, Value);
    else if (!Value.IsSequence())
      Merge(Key, Value);
    else
      for (const auto &Source : Value)
        Merge(Key, Source);
  }
}

/// Such a key is a place for anchors.
bool isUsersOwnKey(StringRef Key) { return Key.starts_with("x-") || Key.starts_with("."); }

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
  for (BoundsCheck Check; Parser.HandleNextDocument(Check);)
    continue;
  // Erasing would assign nodes, which changes what they refer to.
  std::vector<YAML::Node> Documents;
  llvm::copy_if(YAML::LoadAll(Text), std::back_inserter(Documents), std::not_fn(isAbsent));
  llvm::for_each(Documents, applyMerges);
  return Documents;
}

YamlFile::YamlFile(StringRef Path) : YamlFile(Path, readTextFile(Path)) {}

YamlFile::YamlFile(StringRef Path, std::string Content) : Path(Path), Text(std::move(Content)) {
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
  for (YAML::Node &Document : Documents)
    for (const auto &[Key, Value] : entries(Document))
      if (isUsersOwnKey(Key))
        Document.remove(Key);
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
    if (llvm::is_contained(Known, Key) || isUsersOwnKey(Key))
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

bool YamlFile::flag(const YAML::Node &Node) const {
  bool Value = false;
  if (!YAML::convert<bool>::decode(Node, Value))
    reject(Node, "expected true or false");
  return Value;
}

const Type *YamlFile::type(const YAML::Node &At, StringRef Spelled) const {
  std::string Compact = Spelled.lower();
  llvm::erase_if(Compact, llvm::isSpace);
  for (StringRef Text : {Spelled, Compact == "integer" ? "int" : StringRef(Compact)})
    if (const Type *Ty = Type::parse(Text))
      return Ty;
  reject(At, fmt::format("'{}' is no type{}", Spelled,
                         Spelled.find_first_of("<(") == StringRef::npos
                             ? ""
                             : "; in braces or brackets, a type with a comma needs quotes"));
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
