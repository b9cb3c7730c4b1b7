#include "Explain/Node.h"

#include "Basic/Json.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/JSON.h>
#include <llvm/Support/raw_ostream.h>

namespace hivec {

ExplainNode &ExplainNode::add(Kind Which, std::string Text, unsigned Columns) {
  ExplainNode &Child = Children.emplace_back();
  Child.K = Which;
  Child.Label = std::move(Text);
  Child.Indent = Columns;
  return Child;
}

ExplainNode &ExplainNode::section(std::string Title, unsigned Columns) {
  return add(Section, std::move(Title), Columns);
}

ExplainNode &ExplainNode::list(std::string Title, unsigned Columns) {
  return add(List, std::move(Title), Columns);
}

ExplainNode &ExplainNode::group(unsigned Columns, std::string Key) {
  return add(Group, std::move(Key), Columns);
}

ExplainNode &ExplainNode::attribute(StringRef Name, std::string Value) {
  return entry(Name.str() + ":", std::move(Value));
}

ExplainNode &ExplainNode::entry(std::string Key, std::string Value) {
  add(Scalar, std::move(Key), 0).Values.push_back(std::move(Value));
  return *this;
}

ExplainNode &ExplainNode::attributes(StringRef Name, std::vector<std::string> Items) {
  return array(Name.str() + ":", std::move(Items));
}

ExplainNode &ExplainNode::array(std::string Key, std::vector<std::string> Items) {
  add(Array, std::move(Key), 0).Values = std::move(Items);
  return *this;
}

/// Prints a tree as text, where only the indents differ by kind; and as JSON, where a node with no
/// label gives its children to its parent.
class ExplainPrinter {
public:
  static void text(const ExplainNode &Parent, unsigned Column, std::string &Out) {
    for (const ExplainNode &Node : Parent.Children) {
      if (Node.K != ExplainNode::Group) {
        if (!Node.Label.empty() || Node.K == ExplainNode::Scalar)
          Out.append(Column, ' ').append(Node.Label);
        if (Node.K == ExplainNode::Scalar || Node.K == ExplainNode::Array)
          Out.append(" ").append(llvm::join(Node.Values, ", "));
        Out += '\n';
      }
      text(Node, Column + Node.Indent, Out);
    }
  }

  static void members(const ExplainNode &Parent, llvm::json::OStream &Out) {
    for (const ExplainNode &Node : Parent.Children)
      member(Node, Out);
  }

private:
  static void elements(const ExplainNode &Parent, llvm::json::OStream &Out) {
    for (const ExplainNode &Child : Parent.Children)
      Out.object([&] { member(Child, Out); });
  }

  static void member(const ExplainNode &Node, llvm::json::OStream &Out) {
    if (Node.Label.empty() && Node.K != ExplainNode::Scalar)
      return members(Node, Out);
    std::string Key = jsonText(Node.Label);
    switch (Node.K) {
    case ExplainNode::Scalar:
      return Out.attribute(Key, jsonText(Node.Values[0]));
    case ExplainNode::Array:
      return Out.attributeArray(Key, [&] {
        for (const std::string &Value : Node.Values)
          Out.value(jsonText(Value));
      });
    case ExplainNode::List:
      return Out.attributeArray(Key, [&] { elements(Node, Out); });
    case ExplainNode::Group:
      // An operator's consumers may share a name, which the keys of one object cannot.
      if (Node.Children.size() > 1)
        return Out.attributeArray(Key, [&] { elements(Node, Out); });
      [[fallthrough]];
    case ExplainNode::Section:
      return Out.attributeObject(Key, [&] { members(Node, Out); });
    }
  }
};

std::string ExplainNode::text() const {
  std::string Out;
  ExplainPrinter::text(*this, 0, Out);
  return Out;
}

std::string ExplainNode::json() const {
  std::string Text;
  llvm::raw_string_ostream Stream(Text);
  llvm::json::OStream Out(Stream);
  Out.object([&] { ExplainPrinter::members(*this, Out); });
  return Text;
}

} // namespace hivec
