// Converts text between UTF-8 and the character sets that Java names. An object serves one thread.
#pragma once

#include "Basic/LLVM.h"

#include <memory>
#include <string>

namespace hivec {

class JavaCharset {
public:
  /// Fails with FUNCTION_FAILED when there is no such set.
  explicit JavaCharset(StringRef Name);

  // These fail at what the set cannot hold, unless they are given a replacement for it.
  std::string encode(StringRef Text, StringRef Replacement = "") const;
  std::string decode(StringRef Bytes, StringRef Replacement = "") const;

private:
  using Converter = std::unique_ptr<void, int (*)(void *)>;
  Converter open(const char *To, const char *From) const;
  std::string convert(const Converter &Through, StringRef In, StringRef Replacement) const;

  std::string Name;
  bool HasByteOrderMark;
  Converter Encoder, Decoder;
};

} // namespace hivec
