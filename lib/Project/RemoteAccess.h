// What a run may reach beyond this machine, as its flags and hivec.yaml say. With neither a catalog
// nor a remote place, it opens no connection.
#pragma once

#include "Basic/LLVM.h"

#include <optional>
#include <string>
#include <vector>

namespace hivec {

class OptionReader;
struct SessionOptions;

struct RemoteAccess {
  std::optional<std::string> Catalog; ///< Empty: --no-catalog.
  std::vector<std::string> Read, Written;

  /// Takes --catalog, --no-catalog or --remote, and with MayWrite, --remote-write.
  bool readFlag(OptionReader &Option, bool MayWrite);
  /// Adds what hivec.yaml says, under the flags.
  void addBeneath(const RemoteAccess &OfProject);
  /// Options has its home, its settings and its JARs already.
  void applyTo(SessionOptions &Options) const;
};

} // namespace hivec
