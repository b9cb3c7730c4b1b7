// An XML document as XPath sees it: one array of nodes in document order, so that an axis is a
// range.
#pragma once

#include "Basic/LLVM.h"

#include <deque>
#include <memory>
#include <string>
#include <vector>

namespace pugi {
class xml_document;
class xml_node;
} // namespace pugi

namespace hivec::xpath {

enum class NodeKind : uint8_t { Root, Element, Attribute, Text, Comment, Instruction };

/// An element is followed by its attributes, and then by its children, each with what it holds.
struct Node {
  NodeKind Kind;
  uint32_t ToParent = 0; ///< How far back that is; 0 for the root.
  uint32_t Held = 0;     ///< The number of nodes that follow as part of this one.
  StringRef Name, Text;
  /// The size of the CDATA sections and further text that were joined to the first run of Text.
  uint32_t Joined = 0;

  const Node *parent() const { return ToParent ? this - ToParent : nullptr; }
  const Node *end() const { return this + Held + 1; }
  const Node *root() const;
  /// Hive's paths find a node by its name without the prefix.
  StringRef localName() const { return Name.substr(Name.find(':') + 1); }
  /// XPath's string-value: for an element, all the text in it.
  std::string value() const;
};

class Document {
public:
  Document();
  ~Document();

  /// Fails with FUNCTION_FAILED when Xml is not well formed.
  void load(StringRef Xml);
  const Node *root() const { return Nodes.data(); }

private:
  void add(const pugi::xml_node &Source, size_t Parent);

  std::unique_ptr<pugi::xml_document> Parsed;
  std::vector<Node> Nodes;
  std::deque<std::string> JoinedTexts;
};

} // namespace hivec::xpath
