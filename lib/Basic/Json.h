// What writing JSON needs beyond llvm::json.
#pragma once

#include "Basic/LLVM.h"

#include <llvm/Support/JSON.h>

namespace hivec {

/// Text as llvm::json takes it: bytes that are not UTF-8 become U+FFFD.
inline std::string jsonText(StringRef Text) {
  return llvm::json::isUTF8(Text) ? Text.str() : llvm::json::fixUTF8(Text);
}

/// On one line when Indent is 0.
inline std::string toJsonText(const llvm::json::Value &Value, unsigned Indent = 0) {
  std::string Text;
  llvm::raw_string_ostream OS(Text);
  llvm::json::OStream(OS, Indent).value(Value);
  return Text;
}

} // namespace hivec
