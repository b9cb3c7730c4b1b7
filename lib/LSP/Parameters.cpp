#include "LSP/Parameters.h"

#include "IO/Path.h"

#include <llvm/ADT/StringExtras.h>

namespace hivec::lsp {

const json::Value *findField(const json::Value &Parameters, StringRef Path) {
  const json::Value *Found = &Parameters;
  for (StringRef Key : llvm::split(Path, '.'))
    Found = Found && Found->getAsObject() ? Found->getAsObject()->get(Key) : nullptr;
  return Found && !Found->getAsNull() ? Found : nullptr;
}

bool isTrue(const json::Value &Parameters, StringRef Path) {
  const json::Value *Found = findField(Parameters, Path);
  return Found && Found->getAsBoolean() == true;
}

ArrayRef<json::Value> listField(const json::Value &Parameters, StringRef Path) {
  const json::Value *Found = findField(Parameters, Path);
  const json::Array *List = Found ? Found->getAsArray() : nullptr;
  return List ? ArrayRef(List->data(), List->size()) : ArrayRef<json::Value>();
}

template <typename T> static T orRefuse(llvm::Expected<T> Result) {
  if (!Result)
    throw Refusal(ErrorCode::InvalidParams, llvm::toString(Result.takeError()));
  return std::move(*Result);
}

std::string pathOfUri(StringRef Uri) {
  if (Uri.starts_with("file:") || !Uri.contains(':') || Uri.starts_with("/"))
    return path::absolute(orRefuse(llvm::lsp::URIForFile::fromURI(Uri)).file());
  return Uri.str();
}

std::string uriOfPath(StringRef Path) {
  return Path.starts_with("/") ? orRefuse(llvm::lsp::URIForFile::fromFile(Path)).uri().str()
                               : Path.str();
}

} // namespace hivec::lsp
