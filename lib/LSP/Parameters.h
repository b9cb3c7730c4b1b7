// Reads a message's JSON. What is missing or of another type is refused as InvalidParams.
#pragma once

#include "LSP/Connection.h"

namespace hivec::lsp {

/// The value at a path such as "textDocument.uri"; null when there is none, or JSON's null.
const json::Value *findField(const json::Value &Parameters, StringRef Path);

template <typename T> T field(const json::Value &Parameters, StringRef Path) {
  T Result{};
  const json::Value *Found = findField(Parameters, Path);
  using json::fromJSON;
  if (json::Path::Root Root; !Found || !fromJSON(*Found, Result, Root))
    throw Refusal(ErrorCode::InvalidParams, fmt::format("'{}' is missing or malformed", Path));
  return Result;
}

bool isTrue(const json::Value &Parameters, StringRef Path);
/// None when it is missing.
ArrayRef<json::Value> listField(const json::Value &Parameters, StringRef Path);

/// The absolute path of a file: URI. Any other URI names itself.
std::string pathOfUri(StringRef Uri);
std::string uriOfPath(StringRef Path);

} // namespace hivec::lsp
