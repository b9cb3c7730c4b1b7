// Puts places, findings and descriptions into the protocol's JSON.
#pragma once

#include "Assist/Statement/Descriptions.h"
#include "Assist/Workspace/Refactoring.h"
#include "LSP/Editor.h"

namespace hivec::lsp {

/// Counts the lines of each file once.
class Places {
public:
  Places(const Editor &Owner, const assist::Workspace &Files) : Owner(Owner), Files(Files) {}

  llvm::lsp::Range range(const SourcePlace &At);
  json::Value location(const SourcePlace &At);
  /// Where the file, as it is now, has the finding.
  SourcePlace placeOf(const Finding &Found) const;
  json::Value diagnostic(const Finding &Found);
  json::Value workspaceEdit(ArrayRef<assist::TextEdit> Edits);

private:
  const Editor &Owner;
  const assist::Workspace &Files;
  std::map<Script, LineTable> Lines;
};

/// In Markdown, the user's own names and comments stay text.
json::Value markup(const assist::Description &Text, bool AsMarkdown);

} // namespace hivec::lsp
