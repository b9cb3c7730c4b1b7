// `hivec lsp`: the Language Server Protocol over a pair of streams.
#pragma once

#include "Assist/Workspace/Workspace.h"

namespace hivec::lsp {

struct ServerOptions {
  /// Reads the configuration of the repository in a folder, or of a file that is in none.
  std::function<assist::Configuration(const std::string &Root)> Configure;
  /// Whether a file's repository is that of the nearest hivec.yaml, rather than the editor's
  /// folder.
  bool FindsProjects = true;
};

/// Serves until the client's exit, or the end of Input, a file descriptor. Whether the client had
/// asked for a shutdown.
bool serve(int Input, raw_ostream &Output, ServerOptions Options);

} // namespace hivec::lsp
