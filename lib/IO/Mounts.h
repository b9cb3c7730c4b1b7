// Maps a location, as a script writes it, to a local path.
#pragma once

#include "Basic/LLVM.h"

#include <optional>
#include <string>
#include <vector>

namespace hivec {

/// A location taken apart: "hdfs://nn:8020/a/b" has all three parts, "a/b" only a path.
struct Location {
  StringRef Scheme, Authority, Path;

  static Location parse(StringRef Text);
  /// No scheme, or file:.
  bool isLocal() const { return Scheme.empty() || Scheme.equals_insensitive("file"); }
};

class Mounts {
public:
  enum Access : uint8_t { Read, Write };

  /// --mount PREFIX=DIR. Prefix is a URI or an absolute path; the longest that matches wins.
  void add(StringRef Prefix, StringRef Directory);
  /// --sandbox: what no mount covers goes to Home/sandbox, and nothing outside Home is written.
  void enableSandbox(StringRef Home);
  /// A sandbox for a remote user, who may not read a LOCAL path outside it either, nor write among
  /// the metastore's files.
  void confine(StringRef Home);
  bool isSandbox() const { return !Home.empty(); }
  bool isConfined() const { return Confined; }
  /// Whether a directory in the sandbox stands in for this location, which no mount covers.
  bool hasStandIn(StringRef Text) const;

  /// The absolute local path of a location that is not marked LOCAL. Fails with UNMAPPED_LOCATION,
  /// or with SANDBOX_VIOLATION for a write that would leave the sandbox.
  std::string resolve(StringRef Text, Access Mode) const;
  /// As resolve() for reading, but gives nothing for a remote location that no mount covers.
  std::optional<std::string> tryResolve(StringRef Text) const;
  /// The absolute path of a LOCAL location, to which mounts do not apply.
  std::string resolveLocal(StringRef Text, Access Mode) const;
  /// Fails with SANDBOX_VIOLATION when the sandbox forbids changing this local path.
  void checkWritable(StringRef Path) const;

private:
  struct Mount {
    std::string Prefix, Directory;
  };
  std::vector<Mount> Table; ///< Longest prefix first.
  std::string Home;
  bool Confined = false;
};

} // namespace hivec
