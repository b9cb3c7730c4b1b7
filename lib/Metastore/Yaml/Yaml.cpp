#include "Metastore/Yaml/Yaml.h"

#include "Basic/Error.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Base64.h>
#include <llvm/Support/ConvertUTF.h>
#include <llvm/Support/JSON.h>

#include <yaml-cpp/binary.h>
#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/parser.h>

#include <sstream>

namespace hivec::yaml {
namespace {

/// YAML reads a longer key only after a "?".
constexpr size_t MaxImplicitKeyLength = 1000;
constexpr size_t MaxFlowLength = 88;

struct Fault {
  int Line;
  std::string Message;
};

bool isPrintable(llvm::UTF32 C) {
  if (C < 0xA0)
    return C >= ' ' && C < 0x7F;
  return C != 0x2028 && C != 0x2029 && C != 0xFEFF && C != 0xFFFE && C != 0xFFFF &&
         (C < 0xFDD0 || C > 0xFDEF);
}

/// YAML strings are Unicode, so other bytes are written as !!binary.
std::string quote(StringRef Text) {
  if (!llvm::json::isUTF8(Text))
    return "!!binary \"" + llvm::encodeBase64(Text) + "\"";
  std::string Quoted = "\"";
  for (const llvm::UTF8 *Next = Text.bytes_begin(); Next != Text.bytes_end();) {
    const llvm::UTF8 *Start = Next;
    llvm::UTF32 C = 0;
    llvm::convertUTF8Sequence(&Next, Text.bytes_end(), &C, llvm::strictConversion);
    if (C == '"' || C == '\\')
      Quoted += {'\\', char(C)};
    else if (C == '\n' || C == '\t')
      Quoted += C == '\n' ? "\\n" : "\\t";
    else if (isPrintable(C))
      Quoted.append(Start, Next);
    else
      Quoted += fmt::format("\\u{:04X}", C);
  }
  return Quoted + '"';
}

std::string printFlow(const Node &N) {
  if (N.Kind == Node::Null)
    return "null";
  if (N.Kind == Node::Scalar)
    return N.Quoted ? quote(N.Text) : N.Text;
  bool IsMap = N.Kind == Node::Map;
  std::string Text;
  for (auto [Index, Item] : llvm::enumerate(N.Items)) {
    if (Index)
      Text += IsMap && Index % 2 ? ": " : ", ";
    Text += printFlow(Item);
  }
  return IsMap ? "{" + Text + "}" : "[" + Text + "]";
}

bool isFlat(const Node &N) {
  return llvm::all_of(N.Items, [](const Node &Item) { return Item.Kind <= Node::Scalar; });
}

/// The caller has written the first line's indentation.
void printBlock(const Node &N, size_t Indent, std::string &Out) {
  bool IsMap = N.Kind == Node::Map;
  for (size_t I = 0; I < N.Items.size(); ++I) {
    if (I)
      Out.append(Indent, ' ');
    if (IsMap) {
      const Node &Key = N.Items[I++];
      std::string Text = printFlow(Key);
      bool IsExplicit = Key.Kind != Node::Scalar || Text.size() > MaxImplicitKeyLength;
      Out += IsExplicit ? fmt::format("? {}\n{:{}}:", Text, "", Indent) : Text + ":";
    } else {
      Out += '-';
    }
    // Lists of names and short records take one line. Other maps have a line for each key, which
    // keeps diffs small.
    const Node &Value = N.Items[I];
    if (Value.Items.empty() || (isFlat(Value) && (!IsMap || Value.Kind == Node::Sequence))) {
      std::string Text = printFlow(Value);
      if (Value.Items.empty() || Text.size() <= MaxFlowLength) {
        Out += " " + Text + "\n";
        continue;
      }
    }
    Out += IsMap ? "\n" + std::string(Indent + 2, ' ') : " ";
    printBlock(Value, Indent + 2, Out);
  }
}

class TreeBuilder final : public YAML::EventHandler {
public:
  Node Root;

  void OnDocumentStart(const YAML::Mark &) override {}
  void OnDocumentEnd() override {}
  void OnNull(const YAML::Mark &Place, YAML::anchor_t) override { add(Node::Null, Place); }
  void OnAlias(const YAML::Mark &Place, YAML::anchor_t) override {
    throw Fault{Place.line + 1, "aliases are not allowed here"};
  }
  void OnScalar(const YAML::Mark &Place, const std::string &Tag, YAML::anchor_t,
                const std::string &Value) override {
    std::string &Text = add(Node::Scalar, Place).Text;
    Text = Tag.ends_with(":binary") ? llvm::toStringRef(YAML::DecodeBase64(Value)).str() : Value;
  }
  void OnSequenceStart(const YAML::Mark &Place, const std::string &, YAML::anchor_t,
                       YAML::EmitterStyle::value) override {
    Open.push_back(&add(Node::Sequence, Place));
  }
  void OnMapStart(const YAML::Mark &Place, const std::string &, YAML::anchor_t,
                  YAML::EmitterStyle::value) override {
    Open.push_back(&add(Node::Map, Place));
  }
  void OnSequenceEnd() override { Open.pop_back(); }
  void OnMapEnd() override { Open.pop_back(); }

private:
  Node &add(Node::KindType Kind, const YAML::Mark &Place) {
    Node &N = Open.empty() ? Root : Open.back()->Items.emplace_back();
    N.Kind = Kind;
    N.Line = Place.line + 1;
    return N;
  }

  std::vector<Node *> Open;
};

Node buildTree(StringRef Text) {
  try {
    std::istringstream Stream(Text.str());
    YAML::Parser Parser(Stream);
    TreeBuilder First, Second;
    Parser.HandleNextDocument(First);
    if (Parser.HandleNextDocument(Second))
      failAt(Second.Root, "the file has more than one document");
    return std::move(First.Root);
  } catch (const YAML::Exception &Failure) {
    throw Fault{std::max(Failure.mark.line, 0) + 1, Failure.msg};
  }
}

} // namespace

std::string print(const Node &Root) {
  std::string Out;
  printBlock(Root, 0, Out);
  return Out;
}

void parse(StringRef Text, StringRef Path, function_ref<void(const Node &)> Decode) {
  try {
    Decode(buildTree(Text));
  } catch (const Fault &F) {
    fail(ErrorMsg::CORRUPT_METADATA, "{}:{}: damaged metastore file: {}", Path, F.Line, F.Message);
  }
}

void failAt(const Node &Place, std::string Message) { throw Fault{Place.Line, std::move(Message)}; }

void expect(const Node &Found, Node::KindType Kind) {
  if (Found.Kind != Kind && Found.Kind != Node::Null)
    failAt(Found, Kind == Node::Map ? "expected keys with values" : "expected a list");
}

std::optional<bool> Scalar<bool>::parse(StringRef Text) {
  return Text == "true" || Text == "false" ? std::optional(Text == "true") : std::nullopt;
}

std::optional<double> Scalar<double>::parse(StringRef Text) {
  double Value = 0;
  return llvm::to_float(Text, Value) ? std::optional(Value) : std::nullopt;
}

Node Mapper::write(function_ref<void(Mapper &)> Map) {
  Mapper Fields;
  Map(Fields);
  return std::move(Fields.Output);
}

void Mapper::read(const Node &Source, function_ref<void(Mapper &)> Map) {
  expect(Source, Node::Map);
  Mapper Fields;
  Fields.Source = &Source;
  Map(Fields);
  for (size_t I = 0; I < Source.Items.size(); I += 2) {
    const Node &Key = Source.Items[I];
    if (!llvm::is_contained(Fields.Known, Key.Text)) {
      StringRef Near = closestName(Key.Text, Fields.Known);
      failAt(Key, fmt::format("unknown key '{}'{}", Key.Text,
                              Near.empty() ? "" : fmt::format("; did you mean '{}'?", Near)));
    }
    if (Fields.find(Key.Text) != &Source.Items[I + 1])
      failAt(Key, fmt::format("the key '{}' appears twice", Key.Text));
  }
}

void Mapper::group(StringRef Key, function_ref<void(Mapper &)> Map) {
  if (isReading()) {
    const Node *Found = find(Key);
    const Node Absent{.Line = Source->Line};
    read(Found ? *Found : Absent, Map);
  } else if (Node Group = write(Map); !Group.Items.empty()) {
    add(Key, std::move(Group));
  }
}

void Mapper::add(StringRef Key, Node Value) {
  Output.Items.push_back({Node::Scalar, Key.str()});
  Output.Items.push_back(std::move(Value));
}

const Node *Mapper::find(StringRef Key, bool Required) {
  Known.push_back(Key.str());
  for (size_t I = 0; I < Source->Items.size(); I += 2)
    if (Source->Items[I].Text == Key)
      return &Source->Items[I + 1];
  if (Required)
    failAt(*Source, fmt::format("the key '{}' is missing", Key));
  return nullptr;
}

} // namespace hivec::yaml
