// A YAML file that a user wrote, whose mistakes are reported with file and line.
#pragma once

#include "Basic/LLVM.h"

#include <yaml-cpp/yaml.h>

namespace hivec {

class Type;

/// The documents in Text that are not empty, with their `<<` merges applied. Throws
/// YAML::Exception.
std::vector<YAML::Node> loadYamlDocuments(const std::string &Text);

class YamlFile {
public:
  /// Each document must be a mapping. A file without any counts as one empty mapping. A
  /// document's keys that start with "x-" or "." are there to hold anchors, and are left out.
  explicit YamlFile(StringRef Path);
  /// As if the file held Content.
  YamlFile(StringRef Path, std::string Content);

  const std::string &path() const { return Path; }
  const std::string &text() const { return Text; }
  ArrayRef<YAML::Node> documents() const { return Documents; }
  /// The document of a file that may have only one.
  const YAML::Node &root() const;

  [[noreturn]] void reject(const YAML::Node &At, StringRef Problem) const;
  /// Rejects a key of Map that is not among Known, or that is there twice.
  void checkKeys(const YAML::Node &Map, ArrayRef<std::string> Known) const;
  bool flag(const YAML::Node &Node) const;
  /// The type that is spelled in or near At, as DDL would spell it.
  const Type *type(const YAML::Node &At, StringRef Spelled) const;

  // A missing or null node counts as empty.
  std::string scalar(const YAML::Node &Node) const;
  /// A list of scalars, or a single one.
  std::vector<std::string> scalars(const YAML::Node &Node) const;
  std::vector<std::pair<std::string, YAML::Node>> entries(const YAML::Node &Map) const;
  /// A path that is relative to this file.
  std::string resolve(StringRef Relative) const;

private:
  std::string Path, Text;
  std::vector<YAML::Node> Documents;
};

} // namespace hivec
