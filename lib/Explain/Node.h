// What EXPLAIN says, as a tree that prints as indented text or as the JSON of EXPLAIN FORMATTED.
#pragma once

#include "Basic/LLVM.h"

#include <list>
#include <string>

namespace hivec {

class ExplainNode {
public:
  /// Adds the line Title. What is added to the result comes below it, Indent columns further in.
  /// In JSON it is an object under the key Title.
  ExplainNode &section(std::string Title, unsigned Indent = 2);
  /// As section(), but in JSON each child is an object of its own, in an array.
  ExplainNode &list(std::string Title, unsigned Indent = 2);
  /// Holds children Indent columns further in, with no line of its own. In JSON they go under Key;
  /// or, when that is empty, beside this node's other children.
  ExplainNode &group(unsigned Indent, std::string Key = {});
  /// Adds the line "Name: Value", and returns this node.
  ExplainNode &attribute(StringRef Name, std::string Value);
  /// Adds the line "Key Value", as an entry of a map prints, and returns this node.
  ExplainNode &entry(std::string Key, std::string Value);
  /// As attribute(), with the values joined by commas; in JSON they are an array.
  ExplainNode &attributes(StringRef Name, std::vector<std::string> Values);

  /// As attributes(), under a key that gets no colon.
  ExplainNode &array(std::string Key, std::vector<std::string> Values);

  bool empty() const { return Children.empty(); }
  /// The children, as lines.
  std::string text() const;
  /// The children, as one JSON object.
  std::string json() const;

private:
  enum Kind : uint8_t { Section, List, Group, Scalar, Array };
  friend class ExplainPrinter;
  ExplainNode &add(Kind K, std::string Label, unsigned Indent);

  Kind K = Group;
  unsigned Indent = 0;
  std::string Label;
  std::vector<std::string> Values;
  std::list<ExplainNode> Children;
};

} // namespace hivec
