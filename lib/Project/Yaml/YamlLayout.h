// Where each value and comment of a YAML file is written. yaml-cpp keeps only where values start.
#pragma once

#include "Basic/ComposedText.h"
#include "Project/Yaml/YamlFile.h"

#include <deque>
#include <map>

namespace hivec {

/// A value as it is written, with offsets in the file's text. Aliases and merges are not followed.
struct YamlSpan {
  enum Kind : uint8_t { Null, Scalar, Alias, List, Map };
  static constexpr size_t None = StringRef::npos;

  Kind K = Null;
  bool IsFlow = false;     ///< In brackets or braces.
  size_t Indicator = None; ///< The '-' or ':' that introduces it.
  size_t Opened = 0;       ///< After that, its anchor and its tag.
  size_t Begin = 0;        ///< Of its anchor or tag, or else of its content.
  size_t Content = 0, End = 0;
  size_t Comma = None; ///< The one that follows it in a flow collection.
  size_t TagBegin = 0, TagEnd = 0;
  std::string Value, Anchor;
  const YamlSpan *Parent = nullptr;
  const YamlSpan *Target = nullptr;     ///< An alias's.
  const YamlSpan *FirstAlias = nullptr; ///< That stands for this value.
  std::vector<YamlSpan *> Items;        ///< A mapping's keys and values take turns.

  bool isBlock() const { return (K == List || K == Map) && !IsFlow; }
};

class YamlLayout {
public:
  explicit YamlLayout(const YamlFile &File);
  YamlLayout(const YamlLayout &) = delete;

  const Script &source() const { return Source; }
  /// Node is one of the file's. For an alias this is the value with the anchor.
  const YamlSpan &spanOf(const YAML::Node &Node) const;
  /// The comments that start in [Begin, End), each from its '#' to the end of its line.
  std::vector<StringRef> comments(size_t Begin = 0, size_t End = StringRef::npos) const;
  /// A scalar's value, of which each byte knows its place in the file.
  ComposedText textOf(const YAML::Node &Scalar) const;

private:
  class Scanner;

  Script Source;
  std::deque<YamlSpan> Spans;
  std::map<std::pair<int, YamlSpan::Kind>, const YamlSpan *> ByMark;
  std::map<size_t, StringRef> Comments;
};

} // namespace hivec
